// A page's prepared text, « Conduite »: a list of cues, kept apart from the settings.
import * as v from 'valibot';
import { Refusal } from '../base/failure';
import { LIMITS } from '../base/limits';
import { cueSchema, scriptLanguages } from './schema';

export const scriptSchema = v.object({
  /** New at each load. Mending a cue leaves it alone. */
  id: v.pipe(v.string(), v.maxLength(64)),
  languages: scriptLanguages,
  /** Timed ones are in the order of their starts. */
  cues: v.array(cueSchema),
});

export const mendSchema = v.object({
  script: v.string(),
  n: v.number(),
  column: v.number(),
  text: v.string(),
});

export type Script = v.InferOutput<typeof scriptSchema>;
export type Mend = v.InferOutput<typeof mendSchema>;

export const isTimed = ({ cues }: Pick<Script, 'cues'>) => cues[0]?.start !== undefined;

export const TOO_HEAVY = 'La conduite dépasse 2 Mio.';

function checkCues({ languages, cues }: Script) {
  for (const [index, { texts, start, end }] of cues.entries()) {
    const refuse = (problem: string, status = 400) =>
      new Refusal(status, `La réplique ${index + 1} ${problem}.`);
    if (texts.length !== languages.length) throw refuse('n’a pas un texte par langue');
    if (texts.some(({ length }) => length > LIMITS.lineLength)) throw refuse('dépasse 4 000 caractères', 413);
    const hasTimes = start !== undefined && end !== undefined && start <= end;
    const fits = isTimed({ cues }) ? hasTimes && start >= (cues[index - 1]?.start ?? 0) : start === undefined;
    if (!fits) throw refuse('a des temps absents ou dans le désordre');
  }
}

/** Gives back a script that may be stored, or refuses it. */
export function checkedScript(input: unknown): Script {
  const result = v.safeParse(scriptSchema, input, { abortEarly: true });
  if (!result.success) throw new Refusal(400, 'La conduite est mal formée.');
  const { languages, cues } = result.output;
  if (cues.length === 0 || languages.length === 0)
    throw new Refusal(400, 'La conduite ne contient aucun texte.');
  if (cues.length > LIMITS.scriptCues)
    throw new Refusal(413, `La conduite a ${cues.length} répliques, pour 5 000 au plus.`);
  if (languages.length > LIMITS.scriptLanguages || new Set(languages).size < languages.length)
    throw new Refusal(400, `La conduite peut avoir ${LIMITS.scriptLanguages} langues, chacune une fois.`);
  checkCues(result.output);
  if (new TextEncoder().encode(cues.flatMap(({ texts }) => texts).join('')).length > LIMITS.scriptBytes)
    throw new Refusal(413, TOO_HEAVY);
  return result.output;
}

export function mended(script: Script | null, { script: id, n, column, text }: Mend): Script {
  const cue = script?.cues[n - 1];
  if (script?.id !== id) throw new Refusal(409, 'La conduite a été remplacée entre-temps.');
  if (cue?.texts[column] === undefined) throw new Refusal(404, `La réplique ${n} n’a pas ce texte.`);
  const texts = cue.texts.map((each, at) => (at === column ? text : each));
  return checkedScript({
    ...script,
    cues: script.cues.map((each) => (each === cue ? { ...cue, texts } : each)),
  });
}
