// A page's prepared text, « Conduite »: a list of cues, kept apart from the settings.
import * as v from 'valibot';
import { Refusal } from '../base/failure';
import { LIMITS } from '../base/limits';
import { cueSchema, scriptLanguages } from './schema';

const optionalText = v.optional(v.string());

/** All but a cue's texts and times is for the operator alone, and never enters the settings. */
export const scriptCueSchema = v.object({
  ...cueSchema.entries,
  /**
   * The rank grows along the list, and stays as other cues come and go. By default it is the position, from
   * 1.
   */
  rank: v.optional(v.pipe(v.number(), v.finite())),
  /** The number that the cue sheet gives this cue. */
  number: optionalText,
  note: optionalText,
  /** The acts or scenes that start here, one a line. */
  heading: optionalText,
  isEdited: v.optional(v.boolean()),
});

export const scriptSchema = v.object({
  /** `show.cue` names its script by this id. A list that replaces another at the same cue takes over its id. */
  id: v.pipe(v.string(), v.maxLength(64)),
  /** The edition is new at each load. An edit only applies to the edition that it was made on. */
  edition: v.optional(v.pipe(v.string(), v.maxLength(64))),
  languages: scriptLanguages,
  /** Timed cues are in the order of their starts. */
  cues: v.array(scriptCueSchema),
  /** The cues that have been deleted since it was loaded. */
  removed: v.optional(v.array(scriptCueSchema)),
});

export type Script = v.InferOutput<typeof scriptSchema>;
export type ScriptCue = v.InferOutput<typeof scriptCueSchema>;

export const nameEdition = ({ id, edition }: Script) => edition ?? id;
export const rankAt = (cues: ScriptCue[], index: number) => cues[index]?.rank ?? index + 1;

/** How many cues come before the first whose rank passes `test`. */
function countUntil(cues: ScriptCue[], test: (rank: number) => boolean): number {
  const index = cues.findIndex((_, at) => test(rankAt(cues, at)));
  return index < 0 ? cues.length : index;
}

/** How many cues are before this rank, which is also the index that a cue of this rank has, or would have. */
export const countBeforeRank = (cues: ScriptCue[], rank: number) => countUntil(cues, (each) => each >= rank);

/** How many cues are at this rank or before it. */
export const countUpToRank = (cues: ScriptCue[], rank: number) => countUntil(cues, (each) => each > rank);

export function findCue({ cues }: Script, rank: number): ScriptCue | undefined {
  const index = countUpToRank(cues, rank) - 1;
  return rankAt(cues, index) === rank ? cues[index] : undefined;
}

/** A cue's number in its sheet, else its position. */
export const labelCue = (script: Script, rank: number) =>
  findCue(script, rank)?.number ?? String(countUpToRank(script.cues, rank));

export const isTimed = ({ cues }: Pick<Script, 'cues'>) => cues[0]?.start !== undefined;

export const SCRIPT_TOO_LARGE = 'La conduite dépasse 2 Mio.';

/** Refuses a cue that cannot stand at this index. */
export function checkCue({ languages, cues }: Script, cue: ScriptCue, index: number) {
  const { texts, start, end, number = '', note = '', heading = '' } = cue;
  const refuse = (problem: string, status = 400) =>
    new Refusal(status, `La réplique ${index + 1} ${problem}.`);
  if (texts.length !== languages.length) throw refuse('n’a pas un texte par langue');
  if ([...texts, number, note, heading].some(({ length }) => length > LIMITS.lineLength))
    throw refuse('dépasse 4 000 caractères', 413);
  const hasTimes = start !== undefined && end !== undefined && start <= end;
  const isInOrder = hasTimes && start >= (cues[index - 1]?.start ?? 0);
  const fitsList = isTimed({ cues }) ? isInOrder : start === undefined;
  if (!fitsList) throw refuse('a des temps absents ou dans le désordre');
}

/** Gives back a script that may be stored, or refuses it. */
export function parseScriptOrRefuse(input: unknown): Script {
  const result = v.safeParse(scriptSchema, input, { abortEarly: true });
  if (!result.success) throw new Refusal(400, 'La conduite est mal formée.');
  const { languages, cues } = result.output;
  if (cues.length === 0 || languages.length === 0)
    throw new Refusal(400, 'La conduite ne contient aucun texte.');
  if (cues.length > LIMITS.scriptCues)
    throw new Refusal(413, `La conduite a ${cues.length} répliques, pour 5 000 au plus.`);
  if (languages.length > LIMITS.scriptLanguages || new Set(languages).size < languages.length)
    throw new Refusal(400, `La conduite peut avoir ${LIMITS.scriptLanguages} langues, chacune une fois.`);
  if (cues.some((_, at) => rankAt(cues, at) <= rankAt(cues, at - 1)))
    throw new Refusal(400, 'La conduite est mal formée.');
  for (const [index, cue] of cues.entries()) checkCue(result.output, cue, index);
  const allText = cues.flatMap(({ texts, note }) => [...texts, note]).join('');
  if (new TextEncoder().encode(allText).length > LIMITS.scriptBytes) throw new Refusal(413, SCRIPT_TOO_LARGE);
  return result.output;
}
