// Whether a row is a given line in another state. Only ever asked of two snapshots that follow each other.
import type { Row } from '../text/files/reading';
import { commonCount, isReordered, linesUp, mostlyIn, sameWords, slidCount, startsWith } from './compare';
import type { Line } from './line';
import { isPunctuated, keysOf } from './words';

/** Whether a row is plainly a later state of a line: longer, a little reworded, or slid. */
export function resembles(line: Line, row: Row): boolean {
  const [before, after] = [keysOf(line.text), keysOf(row.text)];
  return (
    row.text.startsWith(line.text) ||
    mostlyIn(before, after) ||
    isReordered(before, after) ||
    slidCount(before, after, line.slides) > 0
  );
}

/** Whether a line goes on in one of these rows, or is split over several. */
export const isAmong = (line: Line, rows: Row[]) =>
  rows.some((row) => resembles(line, row)) ||
  (rows.length > 1 &&
    mostlyIn(
      keysOf(line.text),
      rows.flatMap(({ text }) => keysOf(text)),
    ));

/** Whether a row holds the words of a line that went earlier, or a part of them. */
export function repeats(earlier: Line, row: Row): boolean {
  const [before, after] = [keysOf(earlier.text), keysOf(row.text)];
  if (before.length === 1) return startsWith(after, before);
  return mostlyIn(before, after) || (commonCount(before, after) >= 3 && mostlyIn(after, before));
}

/** Whether a row is a final line as it was before it got its punctuation, or a word corrected. */
export function isDraftOf(final: string, row: Row): boolean {
  const [before, after] = [keysOf(row.text), keysOf(final)];
  return (
    sameWords(before, after) ||
    (isPunctuated({ text: final }) && !isPunctuated(row) && linesUp(before, after))
  );
}

/** Whether a draft that has joined is only being brought closer to its final form, in its own file. */
export function catchesUp(draft: Line, final: string, row: Row): boolean {
  const [target, before, after] = [keysOf(final), keysOf(draft.text), keysOf(row.text)];
  const distance = (keys: string[]) => keys.length + target.length - 2 * commonCount(keys, target);
  return isDraftOf(final, row) || (linesUp(target, after) && distance(after) < distance(before));
}

/** Whether a row goes on, word for word, from a draft that has joined, as a window does. */
export function outgrows(draft: Line, row: Row): boolean {
  const [before, after] = [keysOf(draft.text), keysOf(row.text)];
  return (before.length >= 3 && startsWith(after, before)) || slidCount(before, after, draft.slides) > 0;
}
