import type { MouseEvent } from 'react';

/** For a button that does something else at its next press: a double click must only count once. */
export const once = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail < 2) void action();
};

/** For something that has just left from under the pointer: that second half would land on what was behind. */
export function dropSecondClick() {
  const events = ['mousedown', 'click'] as const;
  function stop() {
    for (const type of events) removeEventListener(type, drop, true);
  }
  function drop(event: globalThis.MouseEvent) {
    // A new first click: what follows is meant for what is there now.
    if (event.type === 'mousedown' && event.detail < 2) stop();
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of events) addEventListener(type, drop, true);
  setTimeout(stop, 700);
}
