// Fits the blocks of rows into the area: whole rows only, the newest first.
import type { ShownLine } from '../../shared/show/picture/selection';
import { measureRowEnds } from './measure';
import { rollUp } from './roll-up';
import { type BlockSpace, reserveSpaces, shareRows } from './room';
import type { RowBlock } from './rows';

export interface Layout {
  /** The lines of each block in use, in the order of `Frame.blocks`. */
  texts: ShownLine[][];
  maxRows: number;
  /** Whether a pace needs to know the room that it has. */
  isPaced: boolean;
  /** Whether the text is made smaller rather than cut. */
  showsWhole: boolean;
  rollsUp: boolean;
  isAtTop: boolean;
}

/** The elements that React has drawn, into which the rows are fitted. */
export interface Frame {
  /** The whole page. */
  stage: HTMLElement;
  /** An invisible element, as tall as the rows may get. */
  room: HTMLElement;
  /** The parent of the blocks. */
  area: HTMLElement;
  /** There are always two blocks. The second is empty without a second language. */
  blocks: RowBlock[];
}

const SHRINK_STEP = 0.9;
const MIN_SCALE = 0.2;

const readPixels = (
  element: HTMLElement,
  property: 'paddingTop' | 'paddingLeft' | 'marginTop' | 'fontSize',
) => Number.parseFloat(getComputedStyle(element)[property]);

/** Tells the backdrop where the rows end, so that it is padded as much at the sides as above. */
function fitBackdrop({ area, blocks }: Frame) {
  const box = area.getBoundingClientRect();
  const { left, right } = measureRowEnds(blocks.flatMap((block) => block.listVisibleLines()));
  const hasText = left < right;
  if (!hasText) return;
  // A preview is scaled down.
  const scale = box.width / area.offsetWidth;
  const padding = readPixels(area, 'paddingLeft');
  area.style.setProperty('--rows-left', `${Math.max(0, (left - box.left) / scale - padding)}px`);
  area.style.setProperty('--rows-right', `${Math.max(0, (box.right - right) / scale - padding)}px`);
}

function shrinkToFit(blocks: RowBlock[], availableHeight: number) {
  const containers = blocks.map(({ container }) => container);
  const fontSizes = containers.map((each) => readPixels(each, 'fontSize'));
  const measureHeight = () => containers.reduce((sum, each) => sum + each.offsetHeight, 0);
  let scale = 1;
  while (measureHeight() > availableHeight && scale > MIN_SCALE) {
    scale *= SHRINK_STEP;
    for (const [index, { style }] of containers.entries())
      style.fontSize = `${(fontSizes[index] ?? 0) * scale}px`;
  }
}

/**
 * Two languages meet at a fixed height: the first grows up from it, and the second down. The block at
 * the page's edge is as tall as it may get, and the band is told how much of the area is blank.
 */
function pinBlocks({ area, blocks }: Frame, spaces: BlockSpace[], spacing: number, isAtTop: boolean) {
  const edgeIndex = isAtTop ? 0 : 1;
  for (const [index, { container, getKeptHeight }] of blocks.entries()) {
    const isPinned = spaces.length > 1 && index === edgeIndex;
    const height = getKeptHeight();
    const reservedHeight = isPinned ? (spaces[index]?.height ?? 0) : height;
    container.style.height = isPinned ? `${reservedHeight}px` : '';
    const blank = reservedHeight - height + (height === 0 ? spacing : 0);
    area.parentElement?.style.setProperty(index === 0 ? '--blank-above' : '--blank-below', `${blank}px`);
  }
}

function countRowsToKeep(blocks: RowBlock[], layout: Layout, spaces: BlockSpace[], availableHeight: number) {
  if (spaces.length > 0) return spaces.map(({ rows }) => rows);
  const heights = blocks.map((block) => block.listHeights(layout.maxRows));
  return shareRows(heights, layout.showsWhole ? Number.POSITIVE_INFINITY : availableHeight);
}

function rollBlocksUp(
  { stage, blocks }: Frame,
  layout: Layout,
  formerHeights: number[],
  addedHeights: number[],
) {
  for (const [index, { container, getKeptHeight }] of blocks.entries()) {
    // A block that hangs from its top grows downwards, and pushes no row up until it is full.
    const hangsFromTop = layout.texts.length > 1 ? index === 1 : layout.isAtTop;
    const growth = hangsFromTop ? getKeptHeight() - (formerHeights[index] ?? 0) : 0;
    const hasTextBelow = Boolean(blocks[index + 1]?.listVisibleLines().length);
    rollUp(container, (addedHeights[index] ?? 0) - growth, hasTextBelow ? null : stage);
  }
}

/**
 * Returns the blocks' spaces, where a pace or a second language calls for them. The order of the steps matters
 * for speed: each measurement that follows a write makes the browser lay the page out again.
 */
export function fitRows(frame: Frame, layout: Layout, formerSpaces: BlockSpace[]): BlockSpace[] {
  const { room, area, blocks } = frame;
  const { texts, maxRows, showsWhole } = layout;
  const formerHeights = blocks.map((block) => block.getKeptHeight());
  for (const { container } of blocks) container.style.fontSize = '';
  const addedHeights = blocks.map((block, index) => block.write(texts[index] ?? []));

  const spacing = blocks.reduce((sum, { container }) => sum + readPixels(container, 'marginTop'), 0);
  const availableHeight = room.offsetHeight - 2 * readPixels(area, 'paddingTop') - spacing;
  const needsSpaces = layout.isPaced || (texts.length > 1 && !showsWhole);
  const spaces = needsSpaces
    ? reserveSpaces(blocks.slice(0, texts.length), maxRows, availableHeight, formerSpaces)
    : [];
  const counts = countRowsToKeep(blocks, layout, spaces, availableHeight);

  for (const [index, block] of blocks.entries()) block.keepLastRows(counts[index] ?? 0);
  pinBlocks(frame, spaces, spacing, layout.isAtTop);
  if (showsWhole) shrinkToFit(blocks, availableHeight);
  if (area.hasAttribute('data-backdrop')) fitBackdrop(frame);
  if (layout.rollsUp) rollBlocksUp(frame, layout, formerHeights, addedHeights);
  return spaces;
}
