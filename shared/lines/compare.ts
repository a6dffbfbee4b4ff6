// The few ways in which two texts are compared. All of them take lists of word keys.
import { diffArrays } from 'diff/lib/diff/array.js';
import { lastOf } from '../base/lists';

/** Past this many differences, two texts have nothing in common that is worth the search. */
const MAX_EDITS = 1000;

/** It takes this many words to recognise a text. Fewer, such as `thank you`, may well be said twice. */
export const TELLING_WORDS = 3;

/** The indexes of one item in an older list and in a newer one. */
export type Pair = [before: number, after: number];

/** The longest common subsequence of two lists, as pairs of indexes. */
export function align(before: string[], after: string[]): Pair[] {
  if (before.length === 0 || after.length === 0) return [];
  const pairs: Pair[] = [];
  let from = 0;
  let to = 0;
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed) for (let step = 0; step < count; step++) pairs.push([from + step, to + step]);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return pairs;
}

export const countCommonWords = (a: string[], b: string[]) => align(a, b).length;

export const startsWith = (words: string[], start: string[]) =>
  start.length <= words.length && start.every((key, index) => key === words[index]);

export const sameWords = (a: string[], b: string[]) => a.length === b.length && startsWith(a, b);

export const hasDigit = (key = '') => /\d/.test(key);

/** Whether two words are the same but for their last two letters, as `Dupond` and `Dupont` are. */
export function isRespelled(before: string, after = ''): boolean {
  if (before === after) return true;
  const stem = Math.max(before.length, after.length) - 2;
  return stem >= 3 && !hasDigit(before) && before.slice(0, stem) === after.slice(0, stem);
}

/** Whether two texts end on different numbers. `Question 1` and `Question 2` are alike, but they are two lines. */
export function changesClosingNumber(before: string[], after: string[]): boolean {
  const closing = lastOf(before) ?? '';
  return hasDigit(closing) && hasDigit(lastOf(after)) && !after.slice(before.length - 1).includes(closing);
}

/** The index after the first run of figures at or past the word `from`: 3 in `we sold 250 hives`. */
export function findFiguresEnd(keys: string[], from: number): number | undefined {
  const last = keys.findIndex((key, at) => at >= from && hasDigit(key) && !hasDigit(keys[at + 1]));
  return last < 0 ? undefined : last + 1;
}

/** Whether most of `part` is found in `whole`, in order. */
export const isMostlyIn = (part: string[], whole: string[]) =>
  countCommonWords(part, whole) * 2 > part.length;

/**
 * Whether a text is plainly another version of an earlier one: one of them is mostly in the other. Figures
 * are left out, since `It costs $25` is what becomes of `it costs twenty five dollars`.
 */
export function linesUp(
  before: string[],
  after: string[],
  common = countCommonWords(before, after),
): boolean {
  if (common * 2 > before.length) return true;
  const spelledCount = after.filter((key) => !hasDigit(key)).length;
  const hasFigures = spelledCount < after.length;
  return hasFigures ? common * 2 >= spelledCount : common >= 2 && common * 2 > spelledCount;
}

/** How far a window of the same length has slid, word for word: 1 from `all no no no` to `no no no no`. */
function findExactShift(before: string[], after: string[]): number {
  if (after.length !== before.length || sameWords(after, before)) return 0;
  const isShift = (_: string, shift: number) => shift > 0 && startsWith(after, before.slice(shift));
  return Math.max(0, before.slice(0, -1).findIndex(isShift));
}

/** The shift under which the most words match, or 0 if too few do. */
function findLikeliestShift(before: string[], after: string[], slides: boolean): number {
  const countMatches = (shift: number) => after.filter((key, index) => key === before[shift + index]).length;
  let best = { shift: 0, matches: countMatches(0) };
  for (let shift = 1; shift < before.length - best.matches; shift++) {
    const kept = before.length - shift;
    // The first word may have been cut in two.
    if (before[shift] !== after[0] && before[shift + 1] !== after[1]) continue;
    if (after.length <= kept && !slides) continue;
    const matches = countMatches(shift);
    const isExact = matches === kept && after.length === before.length && kept >= (slides ? 1 : 2);
    const isTelling = matches >= TELLING_WORDS && matches * 2 > kept;
    if (matches > best.matches && (isExact || isTelling)) best = { shift, matches };
  }
  return best.shift;
}

/**
 * How many words a window has lost at its start: 2 from `a b c d e` to `c d e f g`. It takes less evidence
 * for a line that `slides`, that is, one that has been seen to slide before.
 */
export function countSlidWords(before: string[], after: string[], slides = false): number {
  if (slides) return findExactShift(before, after) || findLikeliestShift(before, after, true);
  const shift = findLikeliestShift(before, after, false);
  const lost = before.slice(0, shift);
  const gained = after.slice(before.length - shift);
  // `it will rain in the north` has not slid when it becomes `in the north it will rain`.
  const movedCount = gained.filter((key) => lost.includes(key)).length;
  const isReordered = movedCount * 2 > Math.max(gained.length, lost.length);
  return isReordered ? 0 : shift;
}
