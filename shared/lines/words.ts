// Splits a text into words, and finds where words and sentences end in it.
import { endsSentence, findSentenceEnds } from '../text/language/sentences';

/** Stored clears and edits count words by this list, so it cannot follow `UNSPACED_SCRIPTS`. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`;
/** `don't`, `peut-être` and `3,5` are one word each: the screen is never cut inside them. */
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|${LETTERS}(?:(?:['’-]|[.,:](?=\d))${LETTERS})*`, 'gu');
/** The spaces and the punctuation that close a word. */
const CLOSING = /^(?:\s*[.,;:!?…»”)\]%°。、，！？]|\s*€(?!\s?\d)|["’])*\s*/;

export interface Word {
  /** The word without case or accents, which a recogniser adds when it finishes a line: `ete` for `Été`. */
  key: string;
  start: number;
  end: number;
}

function makeKey(word: string): string {
  const lower = word.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('’', "'");
}

/** A text's words. Each sign of a script without spaces is one, and so is a line like `♪ ♪`. */
export function splitWords(text: string): Word[] {
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index = 0 }) => ({
    key: makeKey(word),
    start: index,
    end: index + word.length,
  }));
  return words.length > 0 ? words : [{ key: text, start: 0, end: text.length }];
}

export const listWordKeys = (text: string) => splitWords(text).map(({ key }) => key);

export const listAllKeys = (rows: { text: string }[]) => rows.flatMap(({ text }) => listWordKeys(text));

/** Whether punctuation stands between a word and the one before it, as in `yes, we can`. */
export const followsPause = (text: string, { start }: Word) =>
  /[^\p{L}\p{N}\p{M}\s]\s*$/u.test(text.slice(Math.max(0, start - 3), start));

/** Whether a row ends with the end of a sentence. Three dots do not count: they say that more is coming. */
export const isPunctuated = ({ text, trailsOff }: { text: string; trailsOff?: true }) =>
  !trailsOff && endsSentence(text);

/** The index of the word that follows each finished sentence: `[1, 3]` for `Oui. Bien sûr. Et`. */
export function listSentenceBreaks(text: string, lang?: string): number[] {
  const words = splitWords(text);
  let count = 0;
  return findSentenceEnds(text, lang).map((end) => {
    while ((words[count]?.start ?? end) < end) count++;
    return count;
  });
}

/** How many words a text has up to the end of the sentence that holds its first `count`, if that sentence ends. */
export const findSentenceBreak = (text: string, count: number) =>
  listSentenceBreaks(text).find((end) => end >= count);

/** The offset at which a text goes on after its first `count` words, whose punctuation stays with them. */
export function findOffsetAfter(text: string, count: number, words = splitWords(text)): number {
  if (count >= words.length) return text.length;
  const end = words[count - 1]?.end;
  return end === undefined ? 0 : end + (CLOSING.exec(text.slice(end))?.[0].length ?? 0);
}

/** A text from its word `start` up to its word `end`, with the punctuation and spaces that close the last one. */
export const sliceWords = (text: string, start: number, end: number, words = splitWords(text)) =>
  text.slice(findOffsetAfter(text, start, words), findOffsetAfter(text, end, words));
