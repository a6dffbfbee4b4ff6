// One language's lines in their container. This is plain DOM work, not React's, because what is shown
// depends on measuring what was just written, within the same frame.
import { LIMITS } from '../../shared/limits';
import { findLastIndex, lastOf } from '../../shared/lists';
import type { ShownLine } from '../../shared/show/picture';
import { createLine, type LineElement, writeLine } from './line';
import { rowAt, rowCount, rowHeight, rowStart } from './measure';

const GAP_PX = 6;
/** More text than any page can show: what is older is not even laid out. */
const LAID_OUT_CHARACTERS = 30_000;
const ANCHOR_LENGTH = 2000;

export type Rows = ReturnType<typeof createRows>;

function lastFitting(all: ShownLine[]): ShownLine[] {
  let characters = 0;
  let start = all.length;
  while (start > 0 && characters < LAID_OUT_CHARACTERS) characters += all[--start]?.text.length ?? 0;
  return all.slice(start);
}

export function createRows(container: HTMLElement) {
  let lines: LineElement[] = [];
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
    write(all: ShownLine[]): number {
      const shown = lastFitting(all);
      const former = { lines, counts };
      const elements = new Map(lines.map((line) => [line.id, line]));

      // A line keeps its element as it moves up, so only what has changed is written.
      lines = shown.map(({ id, text }) => {
        const line = elements.get(id) ?? createLine(id);
        elements.delete(id);
        writeLine(line, anchored(text), 0);
        return line;
      });
      for (const { element } of elements.values()) element.remove();
      for (const [index, { element }] of lines.entries())
        if (container.children[index] !== element)
          container.insertBefore(element, container.children[index] ?? null);
      const slid = lastOf(lines)?.text !== lastOf(shown)?.text;
      counts = lines.map(rowCount);
      noteAnchors(lastOf(lines));

      const [first] = lines;
      if (!first || former.lines.length === 0 || slid) return 0;
      const heightOf = (rows: number[]) =>
        rows.reduce((sum, count) => sum + count * rowHeight(first) + GAP_PX, 0);
      const kept = lines[findLastIndex(lines, (line) => former.lines.includes(line))];
      if (!kept) return heightOf(counts);
      return (
        heightOf(counts.slice(lines.indexOf(kept))) -
        heightOf(former.counts.slice(former.lines.indexOf(kept)))
      );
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
