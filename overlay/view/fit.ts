// Fits the blocks of rows into the area: whole rows only, the newest first.
import type { ShownLine } from '../../shared/show/picture/selection';
import { extent } from './measure';
import { rollUp } from './roll-up';
import { type Slot, shareRows, slotsOf } from './room';
import type { Rows } from './rows';

export interface Layout {
  /** The lines of each block in use, in the order of `blocks`. */
  texts: ShownLine[][];
  maxRows: number;
  /** Whether a pace needs to know the room that it has. */
  paced: boolean;
  /** Whether the text is made smaller rather than cut. */
  whole: boolean;
  rollUp: boolean;
  fromTop: boolean;
}

export interface Frame {
  stage: HTMLElement;
  room: HTMLElement;
  area: HTMLElement;
  blocks: Rows[];
}

const SHRINKING = { step: 0.9, least: 0.2 };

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

/** A text that is taller than the page is set smaller. */
function shrink(blocks: Rows[], available: number) {
  const containers = blocks.map(({ container }) => container);
  const sizes = containers.map((each) => Number.parseFloat(getComputedStyle(each).fontSize));
  const height = () => containers.reduce((sum, each) => sum + each.offsetHeight, 0);
  for (let scale = 1; height() > available && scale > SHRINKING.least; ) {
    scale *= SHRINKING.step;
    for (const [index, { style }] of containers.entries())
      style.fontSize = `${(sizes[index] ?? 0) * scale}px`;
  }
}

/**
 * Two languages meet at a fixed height: the first grows up from it, and the second down. The block at
 * the page's edge is as tall as it may get, and the band is told how much of the area is blank.
 */
function keepPlaces(
  { area, blocks }: Frame,
  slots: Slot[],
  heights: number[],
  gap: number,
  fromTop: boolean,
) {
  const atEdge = slots.length < 2 ? -1 : fromTop ? 0 : 1;
  for (const [index, { container }] of blocks.entries()) {
    const height = heights[index] ?? 0;
    const reserved = index === atEdge ? (slots[index]?.height ?? 0) : height;
    container.style.height = index === atEdge ? `${reserved}px` : '';
    const blank = reserved - height + (height === 0 ? gap : 0);
    area.parentElement?.style.setProperty(index === 0 ? '--blank-above' : '--blank-below', `${blank}px`);
  }
}

/** Returns the blocks' slots, where a pace or a second language calls for them. */
export function fitRows(frame: Frame, layout: Layout, formerSlots: Slot[]): Slot[] {
  const { stage, room, area, blocks } = frame;
  const before = blocks.map((rows) => rows.height());
  for (const { container } of blocks) container.style.fontSize = '';

  const pixels = (element: HTMLElement, property: 'paddingTop' | 'marginTop') =>
    Number.parseFloat(getComputedStyle(element)[property]);
  const added = blocks.map((rows, index) => rows.write(layout.texts[index] ?? []));
  const gap = blocks.reduce((sum, { container }) => sum + pixels(container, 'marginTop'), 0);
  const available = room.offsetHeight - 2 * pixels(area, 'paddingTop') - gap;
  const slots =
    layout.paced || (layout.texts.length > 1 && !layout.whole)
      ? slotsOf(blocks.slice(0, layout.texts.length), layout.maxRows, available, formerSlots)
      : [];
  const counts =
    slots.length > 0
      ? slots.map(({ rows }) => rows)
      : shareRows(
          blocks.map((rows) => rows.heights(layout.maxRows)),
          layout.whole ? Number.POSITIVE_INFINITY : available,
        );
  for (const [index, rows] of blocks.entries()) rows.keep(counts[index] ?? 0);
  const heights = blocks.map((rows) => rows.height());
  keepPlaces(frame, slots, heights, gap, layout.fromTop);
  if (layout.whole) shrink(blocks, available);

  if (area.hasAttribute('data-backdrop')) hugRows(frame);
  for (const [index, { container }] of layout.rollUp ? blocks.entries() : []) {
    // Hung from its top, a block that is still growing pushes nothing up.
    const hangs = layout.texts.length > 1 ? index === 1 : layout.fromTop;
    const growth = hangs ? (heights[index] ?? 0) - (before[index] ?? 0) : 0;
    const below = blocks[index + 1]?.shown().length ? null : stage;
    rollUp(container, (added[index] ?? 0) - growth, below);
  }
  return slots;
}
