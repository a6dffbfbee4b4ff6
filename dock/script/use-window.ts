// Which part of a long list is in the page, and where it is scrolled to.
import { type RefObject, useLayoutEffect, useState } from 'react';

/** So many cues are drawn on either side of the place. */
const REACH = 60;
/** The share of the list that shows the cues above the place. */
const ABOVE_SHARE = 0.2;

/** `place` is an index among `count` items. While `held`, the list stays as it is, unless its `name` changes. */
export function useWindow(
  list: RefObject<HTMLElement | null>,
  count: number,
  place: number,
  name: string,
  held: boolean,
) {
  const [shown, setShown] = useState({ place, name, above: REACH, below: REACH });
  if (shown.name !== name || (shown.place !== place && !held))
    setShown({ place, name, above: REACH, below: REACH });
  const [from, to] = [Math.max(0, shown.place - shown.above), Math.min(count, shown.place + shown.below)];

  // biome-ignore lint/correctness/useExhaustiveDependencies: another name gives other items at the same place.
  useLayoutEffect(() => {
    // Measuring now would lay the dock out before the cue has left for the overlay.
    const frame = requestAnimationFrame(() => {
      const element = list.current;
      const item = element?.querySelectorAll<HTMLElement>('[data-n]')[Math.min(shown.place, REACH)];
      if (element && item)
        element.scrollTop = shown.place > 0 ? item.offsetTop - ABOVE_SHARE * element.clientHeight : 0;
    });
    return () => cancelAnimationFrame(frame);
  }, [list, shown.place, shown.name]);

  return {
    from,
    to,
    showAbove: from > 0 ? () => setShown({ ...shown, above: shown.above + 2 * REACH }) : undefined,
    showBelow: to < count ? () => setShown({ ...shown, below: shown.below + 2 * REACH }) : undefined,
  };
}
