// Brings the history's lines up to date with its file, where rows are added, corrected, deleted or dropped.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Reading, Row } from '../text/files/reading';
import {
  align,
  changesClosingNumber,
  countCommonWords,
  isRespelled,
  type Pair,
  startsWith,
  TELLING_WORDS,
} from './compare';
import { markExtensions } from './extensions';
import { joinDrafts } from './join';
import { findLastPlace, getFirstPlace, type Line, moveToRow, toSaidPart } from './line';
import { findOrigins } from './origins';
import { isAmong, type WorkingTracker } from './state';
import { makeLines } from './versions';
import { listAllKeys, listWordKeys } from './words';

/** How far back edited lines are looked for. */
const SEARCHED_ROWS = 4 * LIMITS.keptLines;
/** This many characters of a very long row are enough to find where it now starts in its former text. */
const PROBE_LENGTH = 40;
/**
 * The share of its words that a line must keep to count as corrected. It is highest in a history that may be
 * capped, where a similar line is more likely the next one.
 */
const SAME_WORDS = { amongOthers: 0.5, alone: 0.75, capped: 1 };

const isAtLengthLimit = ({ text }: Row) => text.length >= LIMITS.lineLength - PROBE_LENGTH;

/** Pairs the last line with `rows[end]`, and so on upwards to the start of either list. One mismatch gives no pairs. */
function pairBlock(known: Line[], rows: Row[], end: number): Pair[] {
  const pairs: Pair[] = [];
  for (let [from, to] = [known.length - 1, end]; from >= 0 && to >= 0; from--, to--) {
    if (known[from]?.text !== rows[to]?.text) return [];
    pairs.push([from, to]);
  }
  return pairs.reverse();
}

/** Pairs the known lines with the rows that still hold them. A position in the file tells one `Merci.` from the next. */
function pairRows(known: Line[], rows: Row[]): Pair[] {
  const lastKnownRow = findLastIndex(rows, ({ at }) => at === lastOf(known)?.at);
  let block = pairBlock(known, rows, lastKnownRow);
  if (block.length > 0) return block;
  // A capped history has moved up, or an editor has changed the line ends.
  for (let end = rows.length - 1; end >= block.length && block.length < known.length; end--) {
    const found = pairBlock(known, rows, end);
    if (found.length > block.length) block = found;
  }
  if (block.length === known.length) return block;
  const skippedCount = Math.max(0, rows.length - SEARCHED_ROWS);
  const oldTexts = known.map(({ text }) => text);
  const newTexts = rows.slice(skippedCount).map(({ text }) => text);
  const pairs = align(oldTexts, newTexts).map(([from, to]): Pair => [from, to + skippedCount]);
  // One `Merci.` in common does not make another file the same one.
  const isSameFile = pairs.length * 2 >= Math.min(known.length, rows.length);
  return isSameFile && pairs.length > block.length ? pairs : block;
}

/**
 * How many of a row's first characters come from a line that had no line end; 0 if the row does not go on from
 * it. Past the length limit, the row has lost the start of that line.
 */
function countKeptCharacters({ text, unfinished }: Line, row: Row): number {
  if (!unfinished) return 0;
  if (row.text.startsWith(text)) return text.length;
  if (!isAtLengthLimit(row)) return 0;
  const probe = row.text.slice(0, PROBE_LENGTH);
  for (let start = text.indexOf(probe); start >= 0; start = text.indexOf(probe, start + 1))
    if (row.text.startsWith(text.slice(start))) return text.length - start;
  return 0;
}

/** Whether a row is a line that a person has corrected. `share` of their words must be the same. */
function isCorrection(line: Line | undefined, row: Row | undefined, share: number): boolean {
  if (!line || !row) return false;
  const before = listWordKeys(line.text);
  const after = listWordKeys(row.text);
  if (before.length === after.length && before.every((key, index) => isRespelled(key, after[index])))
    return true;
  const isAlike = countCommonWords(before, after) >= share * Math.max(before.length, after.length);
  return isAlike && (share === SAME_WORDS.amongOthers || !changesClosingNumber(before, after));
}

/** How many of these rows a person has made of a line: one if it is corrected, more if it is split. */
function countRewrittenRows(line: Line, rows: Row[], share: number): number {
  const keys = listWordKeys(line.text);
  let parts = 0;
  while (parts < rows.length && startsWith(keys, listAllKeys(rows.slice(0, parts + 1)))) parts++;
  return parts > 1 ? parts : Number(isCorrection(line, rows[0], share));
}

/** The line that a person had deleted, if this row puts it back. Lines above `top` were only dropped. */
function findDeletedLine({ gone }: WorkingTracker, top: Line | undefined, row: Row): Line | undefined {
  if (!top) return undefined;
  const wasDeleted = (line: Line) => !line.open && getFirstPlace(line) > getFirstPlace(top);
  return gone.find(
    (line) => line.text === row.text && line.places.length >= TELLING_WORDS && wasDeleted(line),
  );
}

/** The deleted lines that the first of these rows put back, one for each row. */
function restoreDeletedLines(step: WorkingTracker, top: Line | undefined, rows: Row[]): Line[] {
  const lines: Line[] = [];
  for (const row of rows) {
    const deletedLine = findDeletedLine(step, top, row);
    if (!deletedLine) break;
    step.gone = step.gone.filter((line) => line !== deletedLine);
    lines.push(moveToRow(deletedLine, row));
  }
  return lines;
}

/**
 * Makes lines of the rows that a person has typed in place of `lines`. One that is inserted is dated like
 * the line `below`.
 */
function followRewrite(step: WorkingTracker, lines: Line[], rows: Row[], below?: Line): Line[] {
  if (lines.length + rows.length === 0) return [];
  const origins = findOrigins(lines, rows, () => true);
  const lastPlace = lines.length > 0 ? findLastPlace(lines) : Number.POSITIVE_INFINITY;
  step.gone = [...step.gone, ...lines.filter((line) => !isAmong(line, origins.flat()))];
  return makeLines(rows, origins, step, below).map((made) => {
    const places = made.places.map((place) => Math.min(place, lastPlace));
    const line = { ...made, open: false, slides: undefined, places };
    const { beganAt } = below ?? line;
    if (!isAmong(line, lines))
      return { ...line, beganAt, changedAt: beganAt, times: places.map(() => beganAt) };
    if (!isAtLengthLimit(line)) step.said = [...step.said, { ...toSaidPart(line), replaces: true }];
    return line;
  });
}

/** Makes the lines down to the last paired row. Above the first, rows are corrected, or too old to have been kept. */
function followPairedRows(step: WorkingTracker, known: Line[], rows: Row[], pairs: Pair[]): Line[] {
  let [from, to] = pairs[0] ?? [0, 0];
  while (isCorrection(known[from - 1], rows[to - 1], SAME_WORDS.amongOthers)) {
    from--;
    to--;
  }
  step.gone = [...step.gone, ...known.slice(0, from)];
  const olderRows = rows.slice(Math.max(0, rows.length - LIMITS.keptLines), to);
  const lines = followRewrite(step, [], olderRows, known[from]);
  for (const [lineIndex, rowIndex] of pairs) {
    const line = known[lineIndex];
    const row = rows[rowIndex];
    lines.push(...followRewrite(step, known.slice(from, lineIndex), rows.slice(to, rowIndex), line));
    if (line && row) lines.push(moveToRow(line, row));
    from = lineIndex + 1;
    to = rowIndex + 1;
  }
  return lines;
}

/** A line that has grown into `row`, given the line that its new words would make by themselves. */
function growLine(line: Line, row: Row, gained: Line): Line {
  const count = listWordKeys(row.text).length;
  const oldCount = Math.min(
    line.places.length,
    listWordKeys(row.text.slice(0, countKeptCharacters(line, row))).length,
  );
  // Both lists are read from their ends, since a row at the length limit has lost its start.
  const joinValues = (oldValues: number[], newValues: number[]) =>
    Array.from({ length: count }, (_, index) => {
      if (index < oldCount) return oldValues[oldValues.length - oldCount + index] ?? 0;
      return Math.max(lastOf(oldValues) ?? 0, newValues[Math.max(0, newValues.length - count + index)] ?? 0);
    });
  return {
    ...moveToRow(line, row),
    text: row.text,
    changedAt: gained.changedAt,
    wasDraft: gained.wasDraft,
    places: joinValues(line.places, gained.places),
    times: joinValues(line.times, gained.times),
  };
}

/** Adds the history's new rows. The first may go on from `growingLine`, which had no line end. */
function addRows(step: WorkingTracker, rows: Row[], growingLine: Line | undefined, above: Line | undefined) {
  const [first, ...others] = rows;
  if (!first) return;
  const start = growingLine ? countKeptCharacters(growingLine, first) : 0;
  const lines = joinDrafts(step, [{ ...first, text: first.text.slice(start).trim() }, ...others]);
  if (growingLine && lines[0]) lines[0] = growLine(growingLine, first, lines[0]);
  const finals = markExtensions(lines, above);
  step.history = [...(step.history ?? []), ...finals].slice(-LIMITS.keptLines);
  step.said = [
    ...step.said,
    ...finals.map((line, index) => ({ ...toSaidPart(line), start: index === 0 ? start : 0 })),
  ];
}

function chooseShare(step: WorkingTracker, known: Line[], rows: Row[], pairs: Pair[]): number {
  if (pairs.length > 0) return SAME_WORDS.amongOthers;
  // A history that has never lost a line is not known to be capped.
  const isAlone = known.length + rows.length === 2 && step.gone.every(({ open }) => open);
  return isAlone ? SAME_WORDS.alone : SAME_WORDS.capped;
}

/** Returns whether text was missed: only the end of a long history is read, and it may have gained more than that. */
export function followHistory(step: WorkingTracker, known: Line[], { rows, from }: Reading): boolean {
  const pairs = pairRows(known, rows);
  const share = chooseShare(step, known, rows, pairs);
  const lines = followPairedRows(step, known, rows, pairs);

  // Below the last pair, each known line has grown, been rewritten or been deleted. The rows that remain are new.
  const [lastLine, lastRow] = lastOf(pairs) ?? [-1, -1];
  const otherRows = rows.slice(lastRow + 1);
  let growingLine: Line | undefined;
  for (const line of known.slice(lastLine + 1)) {
    if (otherRows[0] && countKeptCharacters(line, otherRows[0]) > 0) growingLine = line;
    else
      lines.push(
        ...followRewrite(step, [line], otherRows.splice(0, countRewrittenRows(line, otherRows, share))),
      );
  }
  const restoredLines = restoreDeletedLines(step, lines[0], otherRows);
  lines.push(...restoredLines);
  step.history = lines;

  const newRows = otherRows.slice(restoredLines.length);
  // A history capped at one line has already lost the line above.
  addRows(step, newRows, growingLine, lastOf(lines) ?? lastOf(known));
  const hasSkippedRows = lines.length === 0 && !growingLine && from > 0 && newRows.length > 0;
  return hasSkippedRows || newRows.slice(growingLine ? 1 : 0).some(isAtLengthLimit);
}
