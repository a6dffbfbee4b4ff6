// One language's lines in their container. This is plain DOM work, not React's, because what is shown
// depends on measuring what was just written, within the same frame.
import { LIMITS } from '../../shared/limits';
import { lastOf } from '../../shared/text/feed';
import { createLine, type LineElement, writeLine } from './line';
import { rowAt, rowCount, rowHeight, rowStart } from './measure';

const GAP_PX = 6;
/** More text than any page can show: what is older is not even laid out. */
const LAID_OUT_CHARACTERS = 30_000;
const ANCHOR_LENGTH = 2000;

export type Rows = ReturnType<typeof createRows>;

function lastFitting(texts: string[]): string[] {
  let characters = 0;
  let start = texts.length;
  while (start > 0 && characters < LAID_OUT_CHARACTERS) characters += texts[--start]?.length ?? 0;
  return texts.slice(start);
}

/** Where the last of `before` is in `after`, going by the lines that led up to it; -1 if it is gone. */
function findLast(before: string[], after: string[]): number {
  const last = lastOf(before);
  if (last === undefined) return -1;
  for (let index = Math.min(before.length, after.length) - 1; index > 0; index--) {
    if (after.slice(0, index).every((text, at) => text === before[before.length - 1 - index + at]))
      return index;
  }
  const first = after[0] ?? '';
  return first.startsWith(last.slice(0, last.length >> 1)) || first.includes(last.slice(-40)) ? 0 : -1;
}

export function createRows(container: HTMLElement) {
  let lines: LineElement[] = [];
  let written: string[] = [];
  /** Each line's rows, before any is hidden. */
  let counts: number[] = [];
  /** Text that starts one of a very long line's first rows. */
  let anchors: string[] = [];

  /**
   * A line at the length limit loses a word at its start for each one that it gains, which would
   * break all its rows anew. Starting it where one of its rows started keeps them as they were.
   */
  function anchored(text: string): string {
    if (text.length < LIMITS.lineLength - 20) return text;
    const starts = anchors.map((anchor) => text.indexOf(anchor));
    return text.slice(starts.find((start) => start >= 0) ?? 0);
  }

  function noteAnchors(line: LineElement | undefined) {
    if (!line || line.text.length < LIMITS.lineLength * 0.75) return;
    const rows = new Set([0, 200, 800].map((offset) => rowAt(line, offset) + Math.sign(offset)));
    anchors = [...rows].map((row) => {
      const start = row === 0 ? 0 : rowStart(line, row);
      return line.text.slice(start, start + ANCHOR_LENGTH);
    });
  }

  return {
    container,
    shown: () => lines.filter(({ element }) => !element.hidden),

    /** Writes every line whole. Returns the height that this adds below the former last row. */
    write(all: string[]): number {
      const texts = lastFitting(all);
      const kept = findLast(written, texts);
      const formerRows = lastOf(counts) ?? 0;
      const wasEmpty = written.length === 0;

      // A line keeps its element as it moves up, so only what has changed is written.
      const reused = kept < 0 ? lines : lines.slice(lines.length - 1 - kept);
      const next = texts.map((text, index) => {
        const line = reused[index] ?? createLine();
        writeLine(line, anchored(text), 0);
        return line;
      });
      for (const line of lines) if (!next.includes(line)) line.element.remove();
      for (const line of next) if (!line.element.isConnected) container.append(line.element);
      lines = next;
      written = texts;
      const slid = lastOf(lines)?.text !== lastOf(texts);
      counts = lines.map(rowCount);
      noteAnchors(lastOf(lines));

      const [first] = lines;
      if (!first || wasEmpty || slid) return 0;
      const rows = counts
        .slice(Math.max(0, kept))
        .reduce((sum, count) => sum + count, kept < 0 ? 0 : -formerRows);
      return rows * rowHeight(first) + (lines.length - 1 - kept) * GAP_PX;
    },

    /** The height of the last row, of the last two, and so on. */
    heights(maxRows: number): number[] {
      const heights: number[] = [];
      for (let index = lines.length - 1; index >= 0 && heights.length < maxRows; index--) {
        const line = lines[index];
        const height = line ? rowHeight(line) : 0;
        for (let row = 0; row < (counts[index] ?? 0); row++) {
          heights.push((lastOf(heights) ?? -GAP_PX) + height + (row === 0 ? GAP_PX : 0));
        }
      }
      return heights.slice(0, maxRows);
    },

    /** Hides all but the last `rows` rows. */
    keep(rows: number) {
      let left = rows;
      for (let index = lines.length - 1; index >= 0; index--) {
        const [line, count = 0] = [lines[index], counts[index]];
        if (line && left < count)
          writeLine(line, line.text, left > 0 ? rowStart(line, count - left) : line.text.length);
        left -= count;
      }
    },
  };
}
