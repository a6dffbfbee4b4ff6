// One language's lines in their container. This is plain DOM work, not React's, because what is shown
// depends on measuring what was just written, within the same frame.
import { LIMITS } from '../../shared/base/limits';
import { findLastIndex, lastOf } from '../../shared/base/lists';
import type { ShownLine } from '../../shared/show/picture/selection';
import { createLine, hasContent, type LineElement, writeLine } from './line';
import { rowAt, rowCount, rowHeight, rowStart } from './measure';
import { createProbe } from './probe';

export const GAP_PX = 6;
/** More text than any page can show: what is older is not even laid out. */
const LAID_OUT_CHARACTERS = 30_000;
const ANCHOR_LENGTH = 2000;
/** Enough of a line's end to tell whether it has grown. */
const END_LENGTH = 20;

export type Rows = ReturnType<typeof createRows>;

function lastFitting(all: ShownLine[]): ShownLine[] {
  let characters = 0;
  let start = all.length;
  while (start > 0 && characters < LAID_OUT_CHARACTERS) characters += all[--start]?.text.length ?? 0;
  return all.slice(start);
}

function nameEnd(lines: LineElement[]): string {
  const last = lastOf(lines);
  return `${last?.id} ${last?.text.trim().slice(-END_LENGTH)}`;
}

interface MeasuredLine extends LineElement {
  /** Its rows, the hidden ones included. */
  rowCount: number;
  hiddenRows: number;
}

function hideFirstRows(line: MeasuredLine, count: number) {
  if (line.hiddenRows === count) return;
  line.hiddenRows = count;
  if (count === line.rowCount) return writeLine(line, line, line.text.length);
  writeLine(line, line, 0);
  if (count > 0) writeLine(line, line, rowStart(line, count));
}

export function createRows(container: HTMLElement) {
  const probe = createProbe(container);
  let lines: MeasuredLine[] = [];
  /** The look and the lines that were last measured. While they stay, only a line that changes is drawn again. */
  let measuredFor = '';
  /** What moves up as one, each with its height: the lines or, with a pace, their rows. */
  let parts: { key: string; height: number }[] = [];
  let keptHeight = 0;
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
    if (!line || line.hidden > 0 || line.text.length < LIMITS.lineLength * 0.75) return;
    const rows = new Set([0, 200, 800].map((offset) => rowAt(line, offset) + Math.sign(offset)));
    anchors = [...rows].map((row) => {
      const start = row === 0 ? 0 : rowStart(line, row);
      return line.text.slice(start, start + ANCHOR_LENGTH);
    });
  }

  function heights(maxRows: number): number[] {
    const all: number[] = [];
    for (const line of [...lines].reverse()) {
      if (all.length >= maxRows) break;
      const height = rowHeight(line);
      for (let row = 0; row < line.rowCount; row++)
        all.push((lastOf(all) ?? -GAP_PX) + height + (row === 0 ? GAP_PX : 0));
    }
    return all.slice(0, maxRows);
  }

  function partsOf(line: MeasuredLine) {
    const height = rowHeight(line);
    const rows = line.rows?.map(({ number }, at) => ({
      key: `${number}`,
      height: height + (at ? 0 : GAP_PX),
    }));
    return rows ?? { key: line.id, height: line.rowCount * height + GAP_PX };
  }

  return {
    container,
    probe,
    /** Of the rows that are kept. */
    height: () => keptHeight,
    shown: () => lines.filter(({ element }) => !element.hidden),

    /** Writes the lines. Returns the height that this adds below the former last row. */
    write(all: ShownLine[]): number {
      const shown = lastFitting(all);
      const former = parts;
      const formerEnd = nameEnd(lines);
      const elements = new Map(lines.map((line) => [line.id, line]));
      const measuring = shown.length > 0 ? JSON.stringify([probe.metrics(), shown.map(({ id }) => id)]) : '';
      const canKeepMeasures = measuring === measuredFor;
      measuredFor = measuring;

      // A line keeps its element as it moves up, so only what has changed is written.
      lines = shown.map(({ id, text, rightToLeft, rows, italics }) => {
        const line = elements.get(id) ?? { ...createLine(id), rowCount: 0, hiddenRows: 0 };
        elements.delete(id);
        const direction = rightToLeft ? 'rtl' : 'ltr';
        if (line.element.dir !== direction) line.element.dir = direction;
        const content = { text: anchored(text), rows, italics };
        if (canKeepMeasures && hasContent(line, content)) return line;
        writeLine(line, content, 0);
        line.hiddenRows = 0;
        return line;
      });
      for (const { element } of elements.values()) element.remove();
      for (const [index, { element }] of lines.entries())
        if (container.children[index] !== element)
          container.insertBefore(element, container.children[index] ?? null);
      const slid = lastOf(lines)?.text !== lastOf(shown)?.text;
      for (const line of lines) if (line.hiddenRows === 0) line.rowCount = rowCount(line);
      noteAnchors(lastOf(lines));

      parts = lines.flatMap(partsOf);
      // A new look moves the rows too, but brings no word.
      if (former.length === 0 || slid || nameEnd(lines) === formerEnd) return 0;
      const kept = parts[findLastIndex(parts, ({ key }) => former.some((each) => each.key === key))];
      const heightFrom = (list: typeof parts) =>
        list
          .slice(kept ? list.findIndex(({ key }) => key === kept.key) : 0)
          .reduce((sum, { height }) => sum + height, 0);
      return heightFrom(parts) - (kept ? heightFrom(former) : 0);
    },

    /** The height of the last row, of the last two, and so on. */
    heights,

    /** Hides all but the last `rows` rows. */
    keep(rows: number) {
      keptHeight = lastOf(heights(rows)) ?? 0;
      let left = rows;
      for (const line of [...lines].reverse()) {
        const kept = Math.min(left, line.rowCount);
        // A pace has chosen its rows already.
        if (!line.rows) hideFirstRows(line, line.rowCount - kept);
        left -= kept;
      }
    },
  };
}
