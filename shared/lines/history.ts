// What has become of a history between two reads: rows added, corrected, deleted or dropped.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, changesClosingNumber, commonCount, isRespelled, type Pair } from './compare';
import { isAmong } from './drafts';
import { type Counter, inRow, type Line, lastPlaceOf, type Said, saidWhole } from './line';
import { findOrigins } from './origins';
import { makeLines } from './versions';
import { keysOf } from './words';

/** How far back edited lines are looked for. */
const SEARCHED_ROWS = 4 * LIMITS.keptLines;
/** Enough of a very long row to find where it now starts. */
const PROBE_LENGTH = 40;
/** The share of its words that a corrected line keeps. In a history capped at one line, a like line is a new one. */
const SAME_WORDS = { amongOthers: 0.5, alone: 0.75, capped: 1 };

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

/** Whether a row is a line that a person has corrected. `share` of their words must be the same. */
function isCorrection(line: Line | undefined, row: Row | undefined, share: number): boolean {
  if (!line || !row) return false;
  const before = keysOf(line.text);
  const after = keysOf(row.text);
  if (before.length === after.length && before.every((key, index) => isRespelled(key, after[index])))
    return true;
  const isAlike = commonCount(before, after) >= share * Math.max(before.length, after.length);
  return isAlike && !changesClosingNumber(before, after);
}

/** Notes that a person has replaced old lines by these rows. Whatever is typed among them is as old as they are. */
function noteEdit(change: HistoryChange, lines: Line[], rows: Row[], counter: Counter, below?: Line) {
  if (lines.length + rows.length === 0) return;
  const origins = findOrigins(lines, rows, () => true);
  const lastPlace = lines.length > 0 ? lastPlaceOf(lines) : Number.POSITIVE_INFINITY;
  for (const made of makeLines(rows, origins, counter, below)) {
    const places = made.places.map((place) => Math.min(place, lastPlace));
    const line = { ...made, open: false, slides: undefined, places };
    const corrects = isAmong(line, lines);
    change.lines.push(corrects ? line : asOldAs(line, below));
    if (corrects && !isAtLengthLimit(line)) change.corrected.push({ ...saidWhole(line), replaces: true });
  }
  change.gone.push(...lines.filter((line) => !isAmong(line, origins.flat())));
}

/** Above the first row that is known, rows are either corrected, or too old to have been kept. */
function noteStart(change: HistoryChange, known: Line[], rows: Row[], [from, to]: Pair, counter: Counter) {
  let count = 0;
  while (isCorrection(known[from - count - 1], rows[to - count - 1], SAME_WORDS.amongOthers)) count++;
  const firstKept = Math.min(to - count, Math.max(0, rows.length - LIMITS.keptLines));
  change.gone.push(...known.slice(0, from - count));
  noteEdit(change, [], rows.slice(firstKept, to - count), counter, known[from - count]);
  noteEdit(change, known.slice(from - count, from), rows.slice(to - count, to), counter);
}

/** Below the last row that is known, lines have grown, been corrected or gone, and the other rows are new. */
function noteEnd(change: HistoryChange, lines: Line[], rows: Row[], share: number, counter: Counter) {
  let used = 0;
  for (const line of lines) {
    const row = rows[used];
    const kept = row ? keptLength(line, row) : 0;
    if (row && kept > 0) {
      change.growth = { line, row, kept };
      change.added.push({ ...row, text: row.text.slice(kept).trim() });
    } else if (row && isCorrection(line, row, share)) noteEdit(change, [line], [row], counter);
    else {
      change.gone.push(line);
      continue;
    }
    change.linked = true;
    used++;
  }
  change.added = [...change.added, ...rows.slice(used)];
}

/** `dropsLines` says that this history has been seen to lose lines, as a capped one does. */
export function compareHistory(
  known: Line[],
  rows: Row[],
  dropsLines: boolean,
  counter: Counter,
): HistoryChange {
  const pairs = pairRows(known, rows);
  const change: HistoryChange = { lines: [], added: [], corrected: [], gone: [], linked: pairs.length > 0 };
  if (pairs[0]) noteStart(change, known, rows, pairs[0], counter);
  let [from, to] = pairs[0] ?? [0, 0];
  for (const [lineIndex, rowIndex] of pairs) {
    const line = known[lineIndex];
    const row = rows[rowIndex];
    noteEdit(change, known.slice(from, lineIndex), rows.slice(to, rowIndex), counter, line);
    if (line && row) change.lines.push(inRow(line, row));
    from = lineIndex + 1;
    to = rowIndex + 1;
  }
  const alone = known.length + rows.length === 2 && !dropsLines ? SAME_WORDS.alone : SAME_WORDS.capped;
  noteEnd(change, known.slice(from), rows.slice(to), change.linked ? SAME_WORDS.amongOthers : alone, counter);
  return change;
}

function asOldAs(line: Line, { beganAt }: Line = line): Line {
  return { ...line, beganAt, changedAt: beganAt, times: line.times.map(() => beganAt) };
}

/** A line that has grown, given the line that its new words would make by themselves. */
export function grown({ line, row, kept }: Growth, gained: Line): Line {
  const count = keysOf(row.text).length;
  const oldCount = Math.min(line.places.length, keysOf(row.text.slice(0, kept)).length);
  const oldThenGained = (old: number[], more: number[]) =>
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
    places: oldThenGained(line.places, gained.places),
    times: oldThenGained(line.times, gained.times),
  };
}
