import { endsSentence, sentenceEnds } from '../text/language/sentences';

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`;
/** `don't`, `peut-être` and `3,5` are one word each: the screen is never cut inside them. */
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|${LETTERS}(?:(?:['’-]|[.,:](?=\d))${LETTERS})*`, 'gu');
/** The spaces and the punctuation that close a word. */
const CLOSING = /^(?:\s*[.,;:!?…»”)\]%°。、，！？]|\s*€(?!\s?\d)|["’])*\s*/;

export interface Word {
  /** Without case or accents: a recogniser adds those when it finishes a line. */
  key: string;
  start: number;
  end: number;
}

function keyOf(word: string): string {
  const lower = word.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('’', "'");
}

/** A text's words. Each sign of a script without spaces is one, and so is a line like `♪ ♪`. */
export function wordsOf(text: string): Word[] {
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index = 0 }) => ({
    key: keyOf(word),
    start: index,
    end: index + word.length,
  }));
  return words.length > 0 ? words : [{ key: text, start: 0, end: text.length }];
}

export const keysOf = (text: string) => wordsOf(text).map(({ key }) => key);

export const keysOfAll = (rows: { text: string }[]) => rows.flatMap(({ text }) => keysOf(text));

/** Whether punctuation stands between a word and the one before it, as in `yes, we can`. */
export const followsPause = (text: string, { start }: Word) =>
  /[^\p{L}\p{N}\p{M}\s]\s*$/u.test(text.slice(Math.max(0, start - 3), start));

/** Whether a row ends as a finished one does. Three dots say that it is not. */
export const isPunctuated = ({ text, trailsOff }: { text: string; trailsOff?: true }) =>
  !trailsOff && endsSentence(text);

/** How many words a text has had at the end of each finished sentence: `[1, 3]` for `Oui. Bien sûr. Et`. */
export function wordsToSentenceEnds(text: string, lang?: string): number[] {
  const words = wordsOf(text);
  let count = 0;
  return sentenceEnds(text, lang).map((end) => {
    while ((words[count]?.start ?? end) < end) count++;
    return count;
  });
}

/** Where a text goes on after its first `count` words, whose punctuation stays with them. */
export function offsetAfter(text: string, count: number, words = wordsOf(text)): number {
  if (count >= words.length) return text.length;
  const end = words[count - 1]?.end;
  return end === undefined ? 0 : end + (CLOSING.exec(text.slice(end))?.[0].length ?? 0);
}

/** A text from its word `start` up to its word `end`, with what closes the last one. */
export const wordsBetween = (text: string, start: number, end: number, words = wordsOf(text)) =>
  text.slice(offsetAfter(text, start, words), offsetAfter(text, end, words));
