// Which part of a long list is in the page, and where it is scrolled to.
import { type RefObject, useLayoutEffect, useState } from 'react';

/** So many cues are drawn on either side of the place. */
const REACH = 60;
/** What stays in view of the cue above the place. */
const ABOVE_PX = 22;

/** `place` is an index among `count` items. While `held`, the list stays as it is. */
export function useWindow(
  list: RefObject<HTMLElement | null>,
  count: number,
  place: number,
  query: string,
  held: boolean,
) {
  const [view, setView] = useState({ place, query, above: REACH, below: REACH });
  if (view.query !== query || (view.place !== place && !held))
    setView({ place, query, above: REACH, below: REACH });
  const [from, to] = [Math.max(0, view.place - view.above), Math.min(count, view.place + view.below)];

  // biome-ignore lint/correctness/useExhaustiveDependencies: another query gives other items at the same place.
  useLayoutEffect(() => {
    // Measuring now would lay the dock out before the cue has left for the overlay.
    const frame = requestAnimationFrame(() => {
      const element = list.current;
      const item = element?.querySelectorAll<HTMLElement>('[data-n]')[Math.min(view.place, REACH)];
      if (element && item) element.scrollTop = view.place > 0 ? item.offsetTop - ABOVE_PX : 0;
    });
    return () => cancelAnimationFrame(frame);
  }, [list, view.place, view.query]);

  return {
    from,
    to,
    showAbove: from > 0 ? () => setView({ ...view, above: view.above + 2 * REACH }) : undefined,
    showBelow: to < count ? () => setView({ ...view, below: view.below + 2 * REACH }) : undefined,
  };
}
