import type { Cue } from '../../shared/settings/schema';

const folded = (text: string) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('œ', 'oe')
    .replace(/[\s\p{P}]+/gu, ' ');

/** Gives a function that finds cues' numbers by their words, whatever the case and accents, or by number. */
export function createSearch(cues: Cue[]): (query: string) => number[] {
  let texts: string[] | undefined;
  return (query) => {
    texts ??= cues.map((cue) => folded(cue.texts.join(' ')));
    const [words, number] = [folded(query).trim(), Number(query)];
    const found = texts.flatMap((text, index) =>
      text.includes(words) && index + 1 !== number ? index + 1 : [],
    );
    return cues[number - 1] ? [number, ...found] : found;
  };
}
