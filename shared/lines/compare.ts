// The few ways in which two texts are compared. All of them take lists of word keys.
import { diffArrays } from 'diff/lib/diff/array.js';
import { lastOf } from '../base/lists';

/** Past this many differences, two texts have nothing in common that is worth the search. */
const MAX_EDITS = 1000;

/** Fewer words may well be said twice, so they are not taken for the same ones. */
export const TELLING_WORDS = 3;

export type Pair = [before: number, after: number];

/** The longest common subsequence of two lists, as pairs of indexes. */
export function align(before: string[], after: string[]): Pair[] {
  if (before.length === 0 || after.length === 0) return [];
  const pairs: Pair[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed) for (let step = 0; step < count; step++) pairs.push([from + step, to + step]);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return pairs;
}

export const commonCount = (a: string[], b: string[]) => align(a, b).length;

export const startsWith = (words: string[], start: string[]) =>
  start.length <= words.length && start.every((key, index) => key === words[index]);

export const sameWords = (a: string[], b: string[]) => a.length === b.length && startsWith(a, b);

export const hasDigit = (key = '') => /\d/.test(key);

/** `Dupond` and `Dupont`: one word, whose last letters may have been corrected. */
export function isRespelled(before: string, after = ''): boolean {
  if (before === after) return true;
  const stem = Math.max(before.length, after.length) - 2;
  return stem >= 3 && !hasDigit(before) && before.slice(0, stem) === after.slice(0, stem);
}

/** `Question 1`, then `Question 2`: alike as they are, these are two lines. */
export function changesClosingNumber(before: string[], after: string[]): boolean {
  const closing = lastOf(before) ?? '';
  return hasDigit(closing) && hasDigit(lastOf(after)) && !after.slice(before.length - 1).includes(closing);
}

/** Where the first figures from the word `from` on end: 3 in `we sold 250 hives`. -1 if there are none. */
export function findFiguresEnd(keys: string[], from: number): number {
  return keys.findIndex((key, at) => at >= from && hasDigit(key) && !hasDigit(keys[at + 1])) + 1 || -1;
}

/** Whether most of `part` is found in `whole`, in order. */
export const mostlyIn = (part: string[], whole: string[]) => commonCount(part, whole) * 2 > part.length;

/**
 * Whether a text is plainly another version of an earlier one: one of them is mostly in the other. Figures
 * are left out, since `It costs $25` is what becomes of `it costs twenty five dollars`.
 */
export function linesUp(before: string[], after: string[], common = commonCount(before, after)): boolean {
  if (common * 2 > before.length) return true;
  const spelled = after.filter((key) => !hasDigit(key)).length;
  return spelled < after.length ? common * 2 >= spelled : common >= 2 && common * 2 > spelled;
}

/** How far a window of the same length has slid, word for word: 1 from `all no no no` to `no no no no`. */
function findExactShift(before: string[], after: string[]): number {
  if (after.length !== before.length || sameWords(after, before)) return 0;
  const isShift = (_: string, shift: number) => shift > 0 && startsWith(after, before.slice(shift));
  return Math.max(0, before.slice(0, -1).findIndex(isShift));
}

/** The shift that leaves most words where they are, if that is enough of them. */
function findLikeliestShift(before: string[], after: string[], slides: boolean): number {
  const matchesAt = (shift: number) => after.filter((key, index) => key === before[shift + index]).length;
  let best = { shift: 0, matches: matchesAt(0) };
  for (let shift = 1; shift < before.length - best.matches; shift++) {
    const kept = before.length - shift;
    // The first word may have been cut in two.
    if (before[shift] !== after[0] && before[shift + 1] !== after[1]) continue;
    if (after.length <= kept && !slides) continue;
    const matches = matchesAt(shift);
    const isExact = matches === kept && after.length === before.length && kept >= (slides ? 1 : 2);
    const isTelling = matches >= TELLING_WORDS && matches * 2 > kept;
    if (matches > best.matches && (isExact || isTelling)) best = { shift, matches };
  }
  return best.shift;
}

/** How many words a window has lost at its start: 2 from `a b c d e` to `c d e f g`. Less is asked of one that `slides`. */
export function slidCount(before: string[], after: string[], slides = false): number {
  if (slides) return findExactShift(before, after) || findLikeliestShift(before, after, true);
  const shift = findLikeliestShift(before, after, false);
  // `it will rain in the north`, then `in the north it will rain`: the same words in another order.
  const [lost, gained] = [before.slice(0, shift), after.slice(before.length - shift)];
  const moved = gained.filter((key) => lost.includes(key)).length;
  return moved * 2 > Math.max(gained.length, lost.length) ? 0 : shift;
}
