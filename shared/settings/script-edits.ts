// The changes made to a script since it was loaded. They are kept and sent apart from it, so that one costs
// the same in a list of any length.
import * as v from 'valibot';
import { Refusal } from '../base/failure';
import { LIMITS } from '../base/limits';
import { checkCue, nameEdition, rankAt, type Script, type ScriptCue, scriptCueSchema } from './script';

const MAX_EDITS = 5000;

/** To the cue of this rank: one of `insert` and `remove`, or the texts and the note that change. */
const cueEditSchema = v.object({
  rank: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  insert: v.optional(scriptCueSchema),
  remove: v.optional(v.literal(true)),
  texts: v.optional(v.array(v.nullable(v.string()))),
  note: v.optional(v.string()),
});

export const editRequestSchema = v.object({ edition: v.string(), edit: cueEditSchema });
export const editLogSchema = v.object({ edition: v.string(), edits: v.array(cueEditSchema) });

export type CueEdit = v.InferOutput<typeof cueEditSchema>;
export type EditRequest = v.InferOutput<typeof editRequestSchema>;
export type EditLog = v.InferOutput<typeof editLogSchema>;

const joinHeadings = (...headings: (string | undefined)[]) =>
  headings.filter(Boolean).join('\n') || undefined;

/** The index of the first cue at this rank or after it. */
function findIndex(cues: ScriptCue[], rank: number): number {
  const index = cues.findIndex((_, at) => rankAt(cues, at) >= rank);
  return index < 0 ? cues.length : index;
}

function correct(cue: ScriptCue, { texts = [], note = cue.note }: CueEdit): ScriptCue {
  return {
    ...cue,
    texts: cue.texts.map((text, at) => texts[at] ?? text),
    note: note || undefined,
    isEdited: true,
  };
}

/** Changes `cues`, which all have a rank. A heading stays where it is in the list. */
function apply(cues: ScriptCue[], removed: ScriptCue[], edit: CueEdit) {
  const { rank, insert, remove } = edit;
  const index = findIndex(cues, rank);
  const [cue, next] = [cues[index], cues[index + 1]];
  if (insert) {
    const heading = insert.heading;
    if (cue && heading && cue.heading?.startsWith(heading))
      cues[index] = { ...cue, heading: cue.heading.slice(heading.length + 1) || undefined };
    const wasRemoved = removed.findIndex((each) => each.rank === rank);
    if (wasRemoved >= 0) removed.splice(wasRemoved, 1);
    cues.splice(index, 0, { ...insert, rank, isEdited: wasRemoved < 0 || insert.isEdited });
  } else if (cue && remove) {
    if (next) cues[index + 1] = { ...next, heading: joinHeadings(cue.heading, next.heading) };
    removed.push(...cues.splice(index, 1));
  } else if (cue) cues[index] = correct(cue, edit);
}

const rankedCues = new WeakMap<Script, ScriptCue[]>();

const listEdits = (script: Script, log: EditLog | null) =>
  log?.edition === nameEdition(script) ? log.edits : [];

export function withCueEdits(script: Script | null, log: EditLog | null): Script | null {
  if (!script || listEdits(script, log).length === 0) return script;
  const ranked =
    rankedCues.get(script) ?? script.cues.map((cue, at, all) => ({ ...cue, rank: rankAt(all, at) }));
  rankedCues.set(script, ranked);
  const [cues, removed] = [[...ranked], [...(script.removed ?? [])]];
  for (const edit of listEdits(script, log)) apply(cues, removed, edit);
  return { ...script, cues, removed: removed.length > 0 ? removed : undefined };
}

/** The log with one more edit, or a refusal. `script` has the log's edits already. */
export function addCueEdit(
  script: Script | null,
  log: EditLog | null,
  { edition, edit }: EditRequest,
): EditLog {
  if (!script || nameEdition(script) !== edition)
    throw new Refusal(409, 'La conduite a été remplacée entre-temps.');
  const { cues } = script;
  const index = findIndex(cues, edit.rank);
  const known = rankAt(cues, index) === edit.rank ? cues[index] : undefined;
  const cue = edit.insert ?? (known && correct(known, edit));
  if (!cue) throw new Refusal(404, 'Cette réplique a été supprimée entre-temps.');
  if (edit.insert && known) throw new Refusal(409, 'Cette réplique est déjà dans la conduite.');
  if (edit.insert && cues.length >= LIMITS.scriptCues)
    throw new Refusal(413, 'La conduite a déjà 5 000 répliques.');
  if (edit.remove && cues.length === 1)
    throw new Refusal(409, 'C’est la dernière réplique : videz plutôt la conduite.');
  checkCue(script, cue, index);
  const edits = [...listEdits(script, log), edit];
  if (edits.length > MAX_EDITS)
    throw new Refusal(413, 'La conduite a été modifiée 5 000 fois : copiez son tableau, et chargez-le.');
  return { edition, edits };
}
