import type { ScriptCue } from '../../shared/settings/script';
import { stripTags } from '../../shared/text/language/italics';

const fold = (text: string) =>
  stripTags(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('œ', 'oe')
    .replace(/[\s\p{P}]+/gu, ' ');

/** Gives a function that finds cues' indexes by their number, then by their words, whatever the case and accents. */
export function createSearch(cues: ScriptCue[]): (query: string) => number[] {
  let texts: string[] | undefined;
  return (query) => {
    texts ??= cues.map((cue) => fold([...cue.texts, cue.note, cue.heading].join(' ')));
    const words = fold(query).trim();
    const hasNumbers = cues.some(({ number }) => number);
    const isNumbered = (at: number) =>
      (hasNumbers ? fold(cues[at]?.number ?? '').trim() : `${at + 1}`) === words;
    const numbered = [...cues.keys()].filter(isNumbered);
    return [
      ...numbered,
      ...texts.flatMap((text, at) => (text.includes(words) && !numbered.includes(at) ? at : [])),
    ];
  };
}
