// How many rows each block may take.
import { sameJson } from '../../shared/base/json';
import type { Ruler } from '../../shared/show/pace/ruler';
import type { Metrics } from './probe';
import { LINE_SPACING_PX, type RowBlock } from './rows';

/** Rounding must not cost a row that fits exactly. */
const TOLERANCE_PX = 0.5;

/**
 * Gives the blocks a row each in turn, while the room lasts, and returns their counts. Each block keeps its
 * newest row, even if it does not fit. `heights` has, for each block, the height of one row, of two, and so on.
 */
export function shareRows(heights: number[][], room: number): number[] {
  const counts = heights.map((block) => Math.min(1, block.length));
  const sumHeights = () =>
    heights.reduce((sum, block, index) => sum + (block[(counts[index] ?? 0) - 1] ?? 0), 0);
  let hasGrown = true;
  while (hasGrown) {
    hasGrown = false;
    for (const [index, block] of heights.entries()) {
      const count = counts[index] ?? 0;
      if (count === block.length) continue;
      counts[index] = count + 1;
      if (sumHeights() <= room + TOLERANCE_PX) hasGrown = true;
      else counts[index] = count;
    }
  }
  return counts;
}

/** The space that is reserved for one block, whatever text it and the other block have. */
export interface BlockSpace extends Metrics {
  rows: number;
  height: number;
  ruler: Ruler;
}

/** Returns the height of one row, of two, and so on, at worst: each row may be a line, with spacing above it. */
function listTallestHeights(rowHeight: number, maxRows: number, room: number): number[] {
  const step = rowHeight + LINE_SPACING_PX;
  const length = Math.max(1, Math.min(maxRows, Math.ceil(room / step) + 1));
  return Array.from({ length }, (_, index) => rowHeight + index * step);
}

/** A space that has not changed is returned as the same object, so that its ruler is not taken for a new one. */
export function reserveSpaces(
  blocks: RowBlock[],
  maxRows: number,
  room: number,
  formerSpaces: BlockSpace[],
): BlockSpace[] {
  const allMetrics = blocks.map(({ probe }) => probe.readMetrics());
  const heights = allMetrics.map(({ rowHeight }) => listTallestHeights(rowHeight, maxRows, room));
  const counts = shareRows(heights, room);
  return blocks.flatMap(({ probe }, index) => {
    const metrics = allMetrics[index];
    if (!metrics) return [];
    const rows = counts[index] ?? 1;
    const ruler = { width: metrics.width, rows, centred: metrics.centred, measure: probe.measure };
    const space = { ...metrics, rows, height: heights[index]?.[rows - 1] ?? 0, ruler };
    const formerSpace = formerSpaces[index];
    return formerSpace && sameJson(formerSpace, space) ? formerSpace : space;
  });
}
