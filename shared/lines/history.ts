// What has become of a history between two reads: rows added, corrected, deleted or dropped.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Reading, Row } from '../text/files/reading';
import {
  align,
  changesClosingNumber,
  commonCount,
  isRespelled,
  type Pair,
  startsWith,
  TELLING_WORDS,
} from './compare';
import { flagExtensions } from './extensions';
import { joinDrafts } from './join';
import { firstPlaceOf, inRow, type Line, lastPlaceOf, saidWhole } from './line';
import { findOrigins } from './origins';
import { isAmong, type Tracking } from './state';
import { makeLines } from './versions';
import { keysOf, keysOfAll } from './words';

/** How far back edited lines are looked for. */
const SEARCHED_ROWS = 4 * LIMITS.keptLines;
/** Enough of a very long row to find where it now starts. */
const PROBE_LENGTH = 40;
/** The share of its words that a corrected line keeps. In a history capped at one line, a like line is a new one. */
const SAME_WORDS = { amongOthers: 0.5, alone: 0.75, capped: 1 };

const isAtLengthLimit = ({ text }: Row) => text.length >= LIMITS.lineLength - PROBE_LENGTH;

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

/** Whether a row is a line that a person has corrected. `share` of their words must be the same. */
function isCorrection(line: Line | undefined, row: Row | undefined, share: number): boolean {
  if (!line || !row) return false;
  const before = keysOf(line.text);
  const after = keysOf(row.text);
  if (before.length === after.length && before.every((key, index) => isRespelled(key, after[index])))
    return true;
  const isAlike = commonCount(before, after) >= share * Math.max(before.length, after.length);
  return isAlike && (share === SAME_WORDS.amongOthers || !changesClosingNumber(before, after));
}

/** How many of these rows a person has made of a line: one if it is corrected, more if it is split. */
function countRewritten(line: Line, rows: Row[], share: number): number {
  const keys = keysOf(line.text);
  let parts = 0;
  while (parts < rows.length && startsWith(keys, keysOfAll(rows.slice(0, parts + 1)))) parts++;
  return parts > 1 ? parts : Number(isCorrection(line, rows[0], share));
}

/** The line that a person had deleted, if this row puts it back. Those above `first` were only dropped. */
function findDeleted({ gone }: Tracking, first: Line | undefined, row: Row | undefined): Line | undefined {
  const wasDeleted = (line: Line) => first && !line.open && firstPlaceOf(line) > firstPlaceOf(first);
  return gone.find(
    (line) => line.text === row?.text && line.places.length >= TELLING_WORDS && wasDeleted(line),
  );
}

/** The lines for rows by which a person has replaced old lines. Whatever is typed among them is as old as they are. */
function followEdit(step: Tracking, lines: Line[], rows: Row[], below?: Line): Line[] {
  if (lines.length + rows.length === 0) return [];
  const origins = findOrigins(lines, rows, () => true);
  const lastPlace = lines.length > 0 ? lastPlaceOf(lines) : Number.POSITIVE_INFINITY;
  step.gone = [...step.gone, ...lines.filter((line) => !isAmong(line, origins.flat()))];
  return makeLines(rows, origins, step, below).map((made) => {
    const places = made.places.map((place) => Math.min(place, lastPlace));
    const line = { ...made, open: false, slides: undefined, places };
    const { beganAt } = below ?? line;
    if (!isAmong(line, lines))
      return { ...line, beganAt, changedAt: beganAt, times: places.map(() => beganAt) };
    if (!isAtLengthLimit(line)) step.said = [...step.said, { ...saidWhole(line), replaces: true }];
    return line;
  });
}

/** The lines down to the last row that is known. Above the first, rows are corrected, or too old to have been kept. */
function followKnown(step: Tracking, known: Line[], rows: Row[], pairs: Pair[]): Line[] {
  let [from, to] = pairs[0] ?? [0, 0];
  while (isCorrection(known[from - 1], rows[to - 1], SAME_WORDS.amongOthers)) [from, to] = [from - 1, to - 1];
  step.gone = [...step.gone, ...known.slice(0, from)];
  const olderRows = rows.slice(Math.max(0, rows.length - LIMITS.keptLines), to);
  const lines = followEdit(step, [], olderRows, known[from]);
  for (const [lineIndex, rowIndex] of pairs) {
    const line = known[lineIndex];
    const row = rows[rowIndex];
    lines.push(...followEdit(step, known.slice(from, lineIndex), rows.slice(to, rowIndex), line));
    if (line && row) lines.push(inRow(line, row));
    [from, to] = [lineIndex + 1, rowIndex + 1];
  }
  return lines;
}

/** A line that has grown into `row`, given the line that its new words would make by themselves. */
function extendLine(line: Line, row: Row, gained: Line): Line {
  const count = keysOf(row.text).length;
  const oldCount = Math.min(line.places.length, keysOf(row.text.slice(0, keptLength(line, row))).length);
  const oldThenGained = (old: number[], more: number[]) =>
    Array.from({ length: count }, (_, index) =>
      index < oldCount
        ? (old[old.length - oldCount + index] ?? 0)
        : Math.max(lastOf(old) ?? 0, more[Math.max(0, more.length - count + index)] ?? 0),
    );
  const places = oldThenGained(line.places, gained.places);
  const times = oldThenGained(line.times, gained.times);
  return {
    ...inRow(line, row),
    text: row.text,
    changedAt: gained.changedAt,
    wasDraft: gained.wasDraft,
    places,
    times,
  };
}

/** Adds the history's new rows. The first may be `last`, a line that had no line end, and has gone on. */
function addRows(step: Tracking, rows: Row[], last: Line | undefined, above: Line | undefined) {
  const [first, ...others] = rows;
  if (!first) return;
  const start = last ? keptLength(last, first) : 0;
  const joined = joinDrafts(step, [{ ...first, text: first.text.slice(start).trim() }, ...others]);
  if (last && joined[0]) joined[0] = extendLine(last, first, joined[0]);
  const finals = flagExtensions(joined, above);
  step.history = [...(step.history ?? []), ...finals].slice(-LIMITS.keptLines);
  step.said = [
    ...step.said,
    ...finals.map((line, index) => ({ ...saidWhole(line), start: index ? 0 : start })),
  ];
}

/** Takes the history's lines to this reading. Returns whether it has gained more than a read of its end shows. */
export function followHistory(step: Tracking, known: Line[], { rows, from }: Reading): boolean {
  const pairs = pairRows(known, rows);
  // A history that has never lost a line is not known to be capped.
  const isAlone = known.length + rows.length === 2 && step.gone.every(({ open }) => open);
  const share = SAME_WORDS[pairs.length > 0 ? 'amongOthers' : isAlone ? 'alone' : 'capped'];
  const lines = followKnown(step, known, rows, pairs);
  step.history = lines;

  // Below the last row that is known, lines have grown, been rewritten or gone, and the other rows are new.
  const [lastLine, lastRow] = lastOf(pairs) ?? [-1, -1];
  const added = rows.slice(lastRow + 1);
  let growing: Line | undefined;
  for (const line of known.slice(lastLine + 1)) {
    if (added[0] && keptLength(line, added[0]) > 0) growing = line;
    else lines.push(...followEdit(step, [line], added.splice(0, countRewritten(line, added, share))));
  }
  for (let back = findDeleted(step, lines[0], added[0]); back; back = findDeleted(step, lines[0], added[0])) {
    step.gone = step.gone.filter((line) => line !== back);
    lines.push(inRow(back, added.shift() ?? back));
  }
  const hasSkippedRows = lines.length === 0 && !growing && from > 0 && added.length > 0;
  // A history capped at one line has already lost the line above.
  addRows(step, added, growing, lastOf(lines) ?? lastOf(known));
  return hasSkippedRows || added.slice(growing ? 1 : 0).some(isAtLengthLimit);
}
