// How many rows each block may take.
import { sameJson } from '../../shared/base/json';
import type { Ruler } from '../../shared/show/pace/ruler';
import type { Metrics } from './probe';
import { GAP_PX, type Rows } from './rows';

/** Rounding must not cost a row that fits exactly. */
const TOLERANCE_PX = 0.5;

/** Shares the room between the blocks, a row each in turn. Each keeps its newest row, come what may. */
export function shareRows(heights: number[][], room: number): number[] {
  const counts = heights.map((block) => Math.min(1, block.length));
  const total = () => heights.reduce((sum, block, index) => sum + (block[(counts[index] ?? 0) - 1] ?? 0), 0);
  for (let grown = true; grown; ) {
    grown = false;
    for (const [index, block] of heights.entries()) {
      const count = counts[index] ?? 0;
      if (count === block.length) continue;
      counts[index] = count + 1;
      if (total() <= room + TOLERANCE_PX) grown = true;
      else counts[index] = count;
    }
  }
  return counts;
}

/** A block's own room, whatever text the others have. */
export interface Slot extends Metrics {
  rows: number;
  height: number;
  ruler: Ruler;
}

/** A slot that has not changed since `former` is the same object. */
export function slotsOf(blocks: Rows[], maxRows: number, room: number, former: Slot[]): Slot[] {
  const metrics = blocks.map(({ probe }) => probe.metrics());
  // Each row may be a line of its own, with a gap above it.
  const heights = metrics.map(({ rowHeight }) =>
    Array.from(
      { length: Math.max(1, Math.min(maxRows, Math.ceil(room / (rowHeight + GAP_PX)) + 1)) },
      (_, index) => rowHeight + index * (rowHeight + GAP_PX),
    ),
  );
  const counts = shareRows(heights, room);
  return blocks.flatMap(({ probe }, index) => {
    const [own, rows = 1, before] = [metrics[index], counts[index], former[index]];
    if (!own) return [];
    const ruler = { width: own.width, rows, centred: own.centred, measure: probe.measure };
    const slot = { ...own, rows, height: heights[index]?.[rows - 1] ?? 0, ruler };
    return before && sameJson(before, slot) ? before : slot;
  });
}
