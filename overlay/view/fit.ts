// Fits the blocks of rows into the area: whole rows only, the newest first.
import type { ShownLine } from '../../shared/show/picture';
import { extent } from './measure';
import { rollUp } from './roll-up';
import type { Rows } from './rows';

export interface Layout {
  /** Each block's lines, in the order of `blocks`. */
  texts: ShownLine[][];
  maxRows: number;
  rollUp: boolean;
  fromTop: boolean;
}

export interface Frame {
  stage: HTMLElement;
  room: HTMLElement;
  area: HTMLElement;
  blocks: Rows[];
}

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

/** Tells the backdrop where the rows end, so that it is padded as much at the sides as above. */
function hugRows({ area, blocks }: Frame) {
  const box = area.getBoundingClientRect();
  const { left, right } = extent(blocks.flatMap((rows) => rows.shown()));
  if (!(left < right)) return;
  // A preview is scaled down.
  const scale = box.width / area.offsetWidth;
  const padding = Number.parseFloat(getComputedStyle(area).paddingLeft);
  area.style.setProperty('--rows-left', `${Math.max(0, (left - box.left) / scale - padding)}px`);
  area.style.setProperty('--rows-right', `${Math.max(0, (box.right - right) / scale - padding)}px`);
}

export function fitRows(frame: Frame, layout: Layout) {
  const { stage, room, area, blocks } = frame;
  const before = blocks.map(({ container }) => container.offsetHeight);
  const added = blocks.map((rows, index) => rows.write(layout.texts[index] ?? []));

  const pixels = (element: HTMLElement, property: 'paddingTop' | 'marginTop') =>
    Number.parseFloat(getComputedStyle(element)[property]);
  const margins = blocks.reduce((sum, { container }) => sum + pixels(container, 'marginTop'), 0);
  const available = room.offsetHeight - 2 * pixels(area, 'paddingTop') - margins;
  const counts = shareRows(
    blocks.map((rows) => rows.heights(layout.maxRows)),
    available,
  );
  for (const [index, rows] of blocks.entries()) rows.keep(counts[index] ?? 0);

  if (area.hasAttribute('data-backdrop')) hugRows(frame);
  if (!layout.rollUp) return;
  for (const [index, { container }] of blocks.entries()) {
    // Hung from the top, a block that is still growing pushes nothing up.
    const growth = layout.fromTop ? container.offsetHeight - (before[index] ?? 0) : 0;
    const below = blocks[index + 1]?.shown().length ? null : stage;
    rollUp(container, (added[index] ?? 0) - growth, below);
  }
}
