import type { Row } from '../text/files/reading';
import { align } from './compare';
import { inRow, type Line } from './line';

/** Lines of the current file and the rows that have replaced them, then a line that has not changed. */
export interface Stretch<T extends Line> {
  before: T[];
  rows: Row[];
  staying?: T;
}

/** Splits the current file at its unchanged rows. Of two equal lines, it is the first that leaves. */
export function stretchesOf<T extends Line>(lines: T[], rows: Row[]): Stretch<T>[] {
  const order = (list: Row[]) => (rows.length < lines.length ? [...list].reverse() : list);
  const [before = [], after = []] = [lines, rows].map((list) => order(list).map(({ text }) => text));
  const pairs = align(before, after);
  if (rows.length < lines.length) {
    pairs.reverse();
    for (const pair of pairs) [pair[0], pair[1]] = [lines.length - 1 - pair[0], rows.length - 1 - pair[1]];
  }
  let [from, to] = [0, 0];
  return [...pairs, [lines.length, rows.length] as const].map(([lineIndex, rowIndex]) => {
    const [line, row] = [lines[lineIndex], rows[rowIndex]];
    const stretch = { before: lines.slice(from, lineIndex), rows: rows.slice(to, rowIndex) };
    [from, to] = [lineIndex + 1, rowIndex + 1];
    return line && row ? { ...stretch, staying: inRow(line, row) } : stretch;
  });
}
