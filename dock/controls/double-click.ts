// Guards against the second click of a double click.
import type { MouseEvent } from 'react';

const DOUBLE_CLICK_MS = 700;

/** Makes a double click count as one. On « Masquer », the second click would otherwise show the text again. */
export const ignoreDoubleClick = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail < 2) void action();
};

/** Call this when a click removes its own target: a second click would land on whatever comes under the pointer. */
export function dropSecondClick() {
  const events = ['mousedown', 'click'] as const;
  function stop() {
    for (const type of events) removeEventListener(type, drop, true);
  }
  function drop(event: globalThis.MouseEvent) {
    // After a new first click, the operator is aiming at what is there now.
    if (event.type === 'mousedown' && event.detail < 2) stop();
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of events) addEventListener(type, drop, true);
  setTimeout(stop, DOUBLE_CLICK_MS);
}
