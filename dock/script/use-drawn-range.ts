// Draws only the part of a long list that is around the current item, and scrolls to that item.
import { type RefObject, useLayoutEffect, useState } from 'react';

/** This many items are drawn on either side of the current one. */
const REACH = 60;
/** The current item is scrolled to this share of the list's height. */
const ABOVE_SHARE = 0.2;

interface Options {
  itemCount: number;
  /** The index of the item to scroll to. */
  current: number;
  /** When this changes, the list scrolls to `current` again, even if it is frozen. */
  resetKey: string;
  /** A frozen list does not follow `current`. */
  isFrozen: boolean;
}

export function useDrawnRange(list: RefObject<HTMLElement | null>, options: Options) {
  const { itemCount, current, resetKey, isFrozen } = options;
  const aroundCurrent = { centre: current, resetKey, above: REACH, below: REACH };
  const [range, setRange] = useState(aroundCurrent);
  if (range.resetKey !== resetKey || (range.centre !== current && !isFrozen)) setRange(aroundCurrent);
  const from = Math.max(0, range.centre - range.above);
  const to = Math.min(itemCount, range.centre + range.below);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another key means other items at the same index.
  useLayoutEffect(() => {
    // Measuring now would lay the dock out before the cue has left for the overlay.
    const frame = requestAnimationFrame(() => {
      const element = list.current;
      const item = element?.querySelectorAll<HTMLElement>('[data-n]')[Math.min(range.centre, REACH)];
      if (element && item)
        element.scrollTop = range.centre > 0 ? item.offsetTop - ABOVE_SHARE * element.clientHeight : 0;
    });
    return () => cancelAnimationFrame(frame);
  }, [list, range.centre, range.resetKey]);

  return {
    from,
    to,
    showAbove: from > 0 ? () => setRange({ ...range, above: range.above + 2 * REACH }) : undefined,
    showBelow: to < itemCount ? () => setRange({ ...range, below: range.below + 2 * REACH }) : undefined,
  };
}
