// A block: one language's lines in their container. This is plain DOM work, not React's, because what is
// shown depends on measuring what was just written, within the same frame.
import { LIMITS } from '../../shared/base/limits';
import { findLastIndex, lastOf } from '../../shared/base/lists';
import type { ShownLine } from '../../shared/show/picture/selection';
import { createLine, hasContent, type LineElement, writeLine } from './line';
import { countRows, findRowAt, findRowStart, measureRowHeight } from './measure';
import { createProbe } from './probe';

/** The space between two lines. It must match the `gap` of `.stage-rows` in `subtitles.css`. */
export const LINE_SPACING_PX = 6;
/** More text than any page can show: what is older is not even laid out. */
const LAID_OUT_CHARACTERS = 30_000;
/** A line this long may have lost its first words to the length limit. */
const FULL_LINE_LENGTH = LIMITS.lineLength - 20;
/** From this length on, a line's row openings are noted, so that they are known when it reaches the limit. */
const LONG_LINE_LENGTH = LIMITS.lineLength * 0.75;
const OPENING_LENGTH = 2000;
/** Enough of a line's end to tell whether it has grown. */
const END_LENGTH = 20;

export type RowBlock = ReturnType<typeof createRowBlock>;

interface MeasuredLine extends LineElement {
  /** How many rows the line has, the hidden ones included. */
  rowCount: number;
  hiddenRows: number;
}

/** What moves up in one piece: a line or, with a pace, one of its rows. */
interface Piece {
  key: string;
  height: number;
}

function dropOldestLines(all: ShownLine[]): ShownLine[] {
  let characters = 0;
  let start = all.length;
  while (start > 0 && characters < LAID_OUT_CHARACTERS) {
    start--;
    characters += all[start]?.text.length ?? 0;
  }
  return all.slice(start);
}

/** Returns a key that changes when a word is added to the text. */
function describeEnd(lines: LineElement[]): string {
  const last = lastOf(lines);
  return `${last?.id} ${last?.text.trim().slice(-END_LENGTH)}`;
}

/** An opening is the text from the start of a row on. These are of the first row, and of two a little further. */
function listRowOpenings(line: LineElement): string[] {
  const rows = new Set([findRowAt(line, 0), findRowAt(line, 200) + 1, findRowAt(line, 800) + 1]);
  return [...rows].map((row) => {
    const start = row === 0 ? 0 : findRowStart(line, row);
    return line.text.slice(start, start + OPENING_LENGTH);
  });
}

/**
 * A line at the length limit loses a word at its start for each one that it gains, which would
 * break all its rows anew. Starting it where one of its rows started keeps them as they were.
 */
function trimToRowOpening(text: string, openings: string[]): string {
  if (text.length < FULL_LINE_LENGTH) return text;
  const starts = openings.map((opening) => text.indexOf(opening));
  return text.slice(starts.find((start) => start >= 0) ?? 0);
}

function hideFirstRows(line: MeasuredLine, count: number) {
  if (line.hiddenRows === count) return;
  line.hiddenRows = count;
  if (count === line.rowCount) return writeLine(line, line, line.text.length);
  // The line is first shown whole, since its rows are counted from its start.
  writeLine(line, line, 0);
  if (count > 0) writeLine(line, line, findRowStart(line, count));
}

function listPieces(line: MeasuredLine): Piece[] {
  const rowHeight = measureRowHeight(line);
  if (!line.rows) return [{ key: line.id, height: line.rowCount * rowHeight + LINE_SPACING_PX }];
  return line.rows.map(({ number }, index) => ({
    key: `${number}`,
    height: rowHeight + (index === 0 ? LINE_SPACING_PX : 0),
  }));
}

const sumHeights = (pieces: Piece[]) => pieces.reduce((sum, { height }) => sum + height, 0);

/** Returns how much taller the text has become, counting from the last piece that both lists have. */
function findAddedHeight(former: Piece[], current: Piece[]): number {
  const lastCommon = current[findLastIndex(current, ({ key }) => former.some((each) => each.key === key))];
  if (!lastCommon) return sumHeights(current);
  const sumFromCommon = (pieces: Piece[]) =>
    sumHeights(pieces.slice(pieces.findIndex(({ key }) => key === lastCommon.key)));
  return sumFromCommon(current) - sumFromCommon(former);
}

export function createRowBlock(container: HTMLElement) {
  const probe = createProbe(container);
  let lines: MeasuredLine[] = [];
  /** The look and the ids that were last measured. While they stay, only a line that changes is drawn again. */
  let lastLayoutKey = '';
  let pieces: Piece[] = [];
  let keptHeight = 0;
  let rowOpenings: string[] = [];

  function updateLine(line: MeasuredLine, wanted: ShownLine, isSameLayout: boolean) {
    const { text, rightToLeft, rows, italics } = wanted;
    const direction = rightToLeft ? 'rtl' : 'ltr';
    if (line.element.dir !== direction) line.element.dir = direction;
    const content = { text: trimToRowOpening(text, rowOpenings), rows, italics };
    if (isSameLayout && hasContent(line, content)) return;
    writeLine(line, content, 0);
    line.hiddenRows = 0;
  }

  /** A line keeps its element as it moves up, so only what has changed is written. */
  function updateElements(wanted: ShownLine[], isSameLayout: boolean) {
    const unusedLines = new Map(lines.map((line) => [line.id, line]));
    lines = wanted.map((each) => {
      const line = unusedLines.get(each.id) ?? { ...createLine(each.id), rowCount: 0, hiddenRows: 0 };
      unusedLines.delete(each.id);
      updateLine(line, each, isSameLayout);
      return line;
    });
    for (const { element } of unusedLines.values()) element.remove();
    for (const [index, { element }] of lines.entries())
      if (container.children[index] !== element)
        container.insertBefore(element, container.children[index] ?? null);
  }

  function measureLines() {
    for (const line of lines) if (line.hiddenRows === 0) line.rowCount = countRows(line);
    const last = lastOf(lines);
    if (last?.hiddenCharacters === 0 && last.text.length >= LONG_LINE_LENGTH)
      rowOpenings = listRowOpenings(last);
    pieces = lines.flatMap(listPieces);
  }

  /** Writes the lines. Returns the height that this adds below the former last row. */
  function write(all: ShownLine[]): number {
    const wanted = dropOldestLines(all);
    const formerPieces = pieces;
    const formerEnd = describeEnd(lines);
    const layoutKey =
      wanted.length > 0 ? JSON.stringify([probe.readMetrics(), wanted.map(({ id }) => id)]) : '';
    const isSameLayout = layoutKey === lastLayoutKey;
    lastLayoutKey = layoutKey;

    // All the writing comes before all the measuring, so that the browser lays the lines out once.
    updateElements(wanted, isSameLayout);
    measureLines();

    const wasTrimmed = lastOf(lines)?.text !== lastOf(wanted)?.text;
    // A new look moves the rows too, but brings no word.
    const hasSameEnd = describeEnd(lines) === formerEnd;
    if (formerPieces.length === 0 || wasTrimmed || hasSameEnd) return 0;
    return findAddedHeight(formerPieces, pieces);
  }

  /** Returns the height of the last row, of the last two, and so on. */
  function listHeights(maxRows: number): number[] {
    const heights: number[] = [];
    for (const line of [...lines].reverse()) {
      if (heights.length >= maxRows) break;
      const rowHeight = measureRowHeight(line);
      for (let row = 0; row < line.rowCount; row++) {
        const spacing = row === 0 ? LINE_SPACING_PX : 0;
        // The last line has no spacing below it, so the sum starts that much short.
        heights.push((lastOf(heights) ?? -LINE_SPACING_PX) + rowHeight + spacing);
      }
    }
    return heights.slice(0, maxRows);
  }

  function keepLastRows(count: number) {
    keptHeight = lastOf(listHeights(count)) ?? 0;
    let rowsToKeep = count;
    for (const line of [...lines].reverse()) {
      const keptRows = Math.min(rowsToKeep, line.rowCount);
      // A pace has chosen its rows already.
      if (!line.rows) hideFirstRows(line, line.rowCount - keptRows);
      rowsToKeep -= keptRows;
    }
  }

  return {
    container,
    probe,
    write,
    listHeights,
    keepLastRows,
    getKeptHeight: () => keptHeight,
    listVisibleLines: () => lines.filter(({ element }) => !element.hidden),
  };
}
