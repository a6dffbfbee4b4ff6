// The changes made to a script since it was loaded. They are kept and sent apart from it, so that one costs
// the same in a list of any length.
import * as v from 'valibot';
import { Refusal } from '../base/failure';
import { LIMITS } from '../base/limits';
import {
  checkCue,
  countBeforeRank,
  nameEdition,
  rankAt,
  type Script,
  type ScriptCue,
  scriptCueSchema,
} from './script';

const MAX_EDITS = 5000;

/**
 * A change to the cue of this rank: `insert`, or `remove`, or new texts and a note. A `null` text is
 * unchanged.
 */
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

function correctCue(cue: ScriptCue, { texts = [], note = cue.note }: CueEdit): ScriptCue {
  return {
    ...cue,
    texts: cue.texts.map((text, at) => texts[at] ?? text),
    note: note || undefined,
    isEdited: true,
  };
}

/** A script's two lists, which the edits change in place. Every cue has its rank. */
interface CueLists {
  cues: ScriptCue[];
  removed: ScriptCue[];
}

/** A removed cue that is put back takes back the heading that it had passed to the next one. */
function insertCue({ cues, removed }: CueLists, index: number, cue: ScriptCue) {
  const next = cues[index];
  if (cue.heading && next?.heading?.startsWith(cue.heading))
    cues[index] = { ...next, heading: next.heading.slice(cue.heading.length + 1) || undefined };
  const removedIndex = removed.findIndex(({ rank }) => rank === cue.rank);
  const isNew = removedIndex < 0;
  if (!isNew) removed.splice(removedIndex, 1);
  cues.splice(index, 0, { ...cue, isEdited: isNew || cue.isEdited });
}

/** The cue's heading passes to the next cue, so that « ACTE II » stays where it is in the list. */
function removeCue({ cues, removed }: CueLists, index: number) {
  const next = cues[index + 1];
  if (next) cues[index + 1] = { ...next, heading: joinHeadings(cues[index]?.heading, next.heading) };
  removed.push(...cues.splice(index, 1));
}

function applyCueEdit(lists: CueLists, edit: CueEdit) {
  const index = countBeforeRank(lists.cues, edit.rank);
  const cue = lists.cues[index];
  if (edit.insert) return insertCue(lists, index, { ...edit.insert, rank: edit.rank });
  // Two docks may have removed it at the same instant.
  if (cue?.rank !== edit.rank) return;
  if (edit.remove) removeCue(lists, index);
  else lists.cues[index] = correctCue(cue, edit);
}

/** Each script's cues with their ranks filled in, kept so that an edit does not copy every cue again. */
const rankedCues = new WeakMap<Script, ScriptCue[]>();

const listEdits = (script: Script, log: EditLog | null) =>
  log?.edition === nameEdition(script) ? log.edits : [];

export function withCueEdits(script: Script | null, log: EditLog | null): Script | null {
  if (!script || listEdits(script, log).length === 0) return script;
  const ranked =
    rankedCues.get(script) ?? script.cues.map((cue, at, all) => ({ ...cue, rank: rankAt(all, at) }));
  rankedCues.set(script, ranked);
  const cues = [...ranked];
  const removed = [...(script.removed ?? [])];
  for (const edit of listEdits(script, log)) applyCueEdit({ cues, removed }, edit);
  return { ...script, cues, removed: removed.length > 0 ? removed : undefined };
}

/** Returns the log with one more edit, or throws a refusal. `script` must have the log's edits already. */
export function addCueEdit(
  script: Script | null,
  log: EditLog | null,
  { edition, edit }: EditRequest,
): EditLog {
  if (!script || nameEdition(script) !== edition)
    throw new Refusal(409, 'La conduite a été remplacée entre-temps.');
  const { cues } = script;
  const index = countBeforeRank(cues, edit.rank);
  const existing = rankAt(cues, index) === edit.rank ? cues[index] : undefined;
  const cue = edit.insert ?? (existing && correctCue(existing, edit));
  if (!cue) throw new Refusal(404, 'Cette réplique a été supprimée entre-temps.');
  if (edit.insert && existing) throw new Refusal(409, 'Cette réplique est déjà dans la conduite.');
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
