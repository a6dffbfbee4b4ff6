// What has become of a history between two reads: rows added, corrected, deleted or dropped.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, changesClosingNumber, commonCount, isRespelled, type Pair } from './compare';
import { type Counter, inRow, type Line, lastPlaceOf, type Said, saidWhole } from './line';
import { reword } from './reword';
import { keysOf } from './words';

/** How far back edited lines are looked for. */
const SEARCHED_ROWS = 4 * LIMITS.keptLines;
/** Enough of a very long row to find where it now starts. */
const PROBE_LENGTH = 40;

export const isAtLengthLimit = ({ text }: Row) => text.length >= LIMITS.lineLength - PROBE_LENGTH;

/** A last row that had no line end, and has gone on. Its first `kept` characters were there. */
export interface Growth {
  line: Line;
  row: Row;
  kept: number;
}

export interface HistoryChange {
  /** The lines that were there and still are, less the one that has grown. */
  lines: Line[];
  growth?: Growth;
  /** The new text: first what `growth` has gained, then the new rows. */
  added: Row[];
  corrected: Said[];
  gone: Line[];
  /** Whether the two reads have anything in common. */
  linked: boolean;
}

/** The lines that end at `rows[end]`, if they go back unbroken to the start of either list. */
function blockEndingAt(known: Line[], rows: Row[], end: number): Pair[] {
  const pairs: Pair[] = [];
  for (let [from, to] = [known.length - 1, end]; from >= 0 && to >= 0; from--, to--) {
    if (known[from]?.text !== rows[to]?.text) return [];
    pairs.push([from, to]);
  }
  return pairs.reverse();
}

/** Which rows are known lines. A position in the file tells one `Merci.` from the next. */
function pairRows(known: Line[], rows: Row[]): Pair[] {
  const inPlace = findLastIndex(rows, ({ at }) => at === lastOf(known)?.at);
  let block = blockEndingAt(known, rows, inPlace);
  if (block.length > 0) return block;
  // A capped history has moved up, or an editor has changed the line ends.
  for (let end = rows.length - 1; end >= block.length && block.length < known.length; end--) {
    const found = blockEndingAt(known, rows, end);
    if (found.length > block.length) block = found;
  }
  if (block.length === known.length) return block;
  const skipped = Math.max(0, rows.length - SEARCHED_ROWS);
  const [before = [], after = []] = [known, rows.slice(skipped)].map((list) => list.map(({ text }) => text));
  const edited = align(before, after).map(([from, to]): Pair => [from, to + skipped]);
  // One `Merci.` in common does not make another file the same one.
  const same = edited.length > block.length && edited.length * 2 >= Math.min(known.length, rows.length);
  return same ? edited : block;
}

/** How much of `row` is the end of `line`, if it goes on from it. Past the length limit it loses its start. */
function keptLength({ text, unfinished }: Line, row: Row): number {
  if (!unfinished) return 0;
  if (row.text.startsWith(text)) return text.length;
  if (!isAtLengthLimit(row)) return 0;
  const probe = row.text.slice(0, PROBE_LENGTH);
  for (let start = text.indexOf(probe); start >= 0; start = text.indexOf(probe, start + 1))
    if (row.text.startsWith(text.slice(start))) return text.length - start;
  return 0;
}

/** With no other line to go by, each new line of a history capped at one would pass for a correction. */
function isCorrection(line: Line, row: Row, hasNeighbours: boolean): boolean {
  const [before, after] = [keysOf(line.text), keysOf(row.text)];
  if (before.length === after.length && before.every((key, index) => isRespelled(key, after[index])))
    return true;
  const alike = commonCount(before, after) * 2 >= Math.max(before.length, after.length);
  return hasNeighbours && alike && !changesClosingNumber(before, after);
}

export function compareHistory(known: Line[], rows: Row[], counter: Counter): HistoryChange {
  const pairs = pairRows(known, rows);
  const change: HistoryChange = { lines: [], added: [], corrected: [], gone: [], linked: pairs.length > 0 };

  /** Whatever a person types among old lines is as old as they are. */
  function edit(lines: Line[], edited: Row[], following?: Line) {
    if (lines.length + edited.length === 0) return;
    const place = lines.length > 0 ? lastPlaceOf(lines) : (following?.places[0] ?? 1) - 1;
    const result = reword(lines, edited, false, counter);
    for (const { dropped: _dropped, ...reworded } of result.lines) {
      const line = { ...reworded, places: reworded.places.map((each) => Math.min(each, place)) };
      const corrects = lines.some(({ id }) => id === line.id);
      change.lines.push(corrects ? line : asOldAs(line, following));
      if (corrects && !isAtLengthLimit(line)) change.corrected.push({ ...saidWhole(line), replaces: true });
    }
    change.gone.push(...result.left);
  }

  let [from, to] = pairs[0] ?? [0, 0];
  if (change.linked) {
    // Before the first known line, rows are either corrected, or too old to have been kept.
    let corrections = 0;
    const corrects = (line?: Line, row?: Row) => line && row && isCorrection(line, row, true);
    while (corrects(known[from - corrections - 1], rows[to - corrections - 1])) corrections++;
    const [firstLine, firstRow] = [from - corrections, to - corrections];
    const firstKept = Math.min(firstRow, Math.max(0, rows.length - LIMITS.keptLines));
    change.gone.push(...known.slice(0, firstLine));
    edit([], rows.slice(firstKept, firstRow), known[firstLine]);
    edit(known.slice(firstLine, from), rows.slice(firstRow, to));
  }
  for (const [lineIndex, rowIndex] of pairs) {
    const [line, row] = [known[lineIndex], rows[rowIndex]];
    edit(known.slice(from, lineIndex), rows.slice(to, rowIndex), line);
    if (line && row) change.lines.push(inRow(line, row));
    [from, to] = [lineIndex + 1, rowIndex + 1];
  }

  for (const line of known.slice(from)) {
    const row = rows[to];
    const kept = row ? keptLength(line, row) : 0;
    if (row && kept > 0) {
      change.growth = { line, row, kept };
      change.added.push({ ...row, text: row.text.slice(kept).trim() });
    } else if (row && isCorrection(line, row, pairs.length > 0)) edit([line], [row]);
    else {
      change.gone.push(line);
      continue;
    }
    change.linked = true;
    to++;
  }
  return { ...change, added: [...change.added, ...rows.slice(to)] };
}

function asOldAs(line: Line, { beganAt }: Line = line): Line {
  return { ...line, beganAt, changedAt: beganAt, times: line.times.map(() => beganAt) };
}

/** A line that has grown, given the line that its new words would make by themselves. */
export function grown({ line, row, kept }: Growth, gained: Line): Line {
  const count = keysOf(row.text).length;
  const oldCount = Math.min(line.places.length, keysOf(row.text.slice(0, kept)).length);
  const join = (old: number[], more: number[]) =>
    Array.from({ length: count }, (_, index) =>
      index < oldCount
        ? (old[old.length - oldCount + index] ?? 0)
        : Math.max(lastOf(old) ?? 0, more[Math.max(0, more.length - count + index)] ?? 0),
    );
  return {
    ...inRow(line, row),
    text: row.text,
    changedAt: gained.changedAt,
    wasDraft: gained.wasDraft,
    places: join(line.places, gained.places),
    times: join(line.times, gained.times),
  };
}
