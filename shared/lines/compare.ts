// The few ways in which two texts are compared. All of them take lists of word keys.
import { diffArrays } from 'diff/lib/diff/array.js';
import { lastOf } from '../base/lists';

/** Past this many differences, two texts have nothing in common that is worth the search. */
const MAX_EDITS = 1000;

export type Pair = [before: number, after: number];

/** The longest run of items that two lists have in the same order, as pairs of indexes. */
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

const hasDigit = (key = '') => /\d/.test(key);

/** `Dupond` and `Dupont`, or `mon` and `monde`: one word, corrected or finished. */
export function isRespelled(before: string, after = ''): boolean {
  if (after.startsWith(before)) return !hasDigit(before) || before === after;
  const stem = Math.max(before.length, after.length) - 2;
  return stem >= 3 && !hasDigit(before) && before.slice(0, stem) === after.slice(0, stem);
}

/** `Question 1`, then `Question 2`: alike as they are, these are two lines. */
export function changesClosingNumber(before: string[], after: string[]): boolean {
  const closing = lastOf(before) ?? '';
  return hasDigit(closing) && hasDigit(lastOf(after)) && !after.slice(before.length - 1).includes(closing);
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

/**
 * How many words a window has lost at its start: 2 from `a b c d e` to `c d e f g`, 0 if it has not
 * slid. Less is asked of a line that is known to slide.
 */
export function slidCount(before: string[], after: string[], slides = false): number {
  // In `all no no no`, then `no no no no`, most words seem to have stayed where they were.
  const moves = slides && after.length === before.length && !sameWords(after, before);
  for (let shift = 1; moves && shift <= before.length - 2; shift++)
    if (before[shift] === after[0] && startsWith(after, before.slice(shift))) return shift;
  const matchesAt = (shift: number) => after.filter((key, index) => key === before[shift + index]).length;
  let best = { shift: 0, matches: matchesAt(0) };
  for (let shift = 1; shift < before.length - best.matches; shift++) {
    const kept = before.length - shift;
    // The first word may have been cut in two.
    if (before[shift] !== after[0] && before[shift + 1] !== after[1]) continue;
    if (after.length <= kept && !slides) continue;
    const matches = matchesAt(shift);
    const sameSize = matches === kept && after.length === before.length && kept >= (slides ? 1 : 2);
    if (matches > best.matches && (sameSize || (matches >= 3 && matches * 2 > kept)))
      best = { shift, matches };
  }
  // `it will rain in the north`, then `in the north it will rain`: the same words in another order.
  const [lost, gained] = [before.slice(0, best.shift), after.slice(before.length - best.shift)];
  const moved = gained.filter((key) => lost.includes(key)).length;
  return !slides && moved * 2 > gained.length && moved * 2 > lost.length ? 0 : best.shift;
}
