import type { ScriptCue } from '../../shared/settings/script';
import { stripItalicTags } from '../../shared/text/language/italics';

const simplify = (text: string) =>
  stripItalicTags(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('œ', 'oe')
    .replace(/[\s\p{P}]+/gu, ' ');

/** Gives a function that finds cues' indexes by their number, then by their words, whatever the case and accents. */
export function createSearch(cues: ScriptCue[]): (query: string) => number[] {
  let texts: string[] | undefined;
  return (query) => {
    texts ??= cues.map((cue) => simplify([...cue.texts, cue.note, cue.heading].join(' ')));
    const words = simplify(query).trim();
    const hasNumbers = cues.some(({ number }) => number);
    const getLabel = (at: number) => (hasNumbers ? simplify(cues[at]?.number ?? '').trim() : `${at + 1}`);
    const byNumber = [...cues.keys()].filter((at) => getLabel(at) === words);
    const byWords = texts.flatMap((text, at) => (text.includes(words) ? at : []));
    return [...new Set([...byNumber, ...byWords])];
  };
}
