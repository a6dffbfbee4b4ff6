// The keys only run a script while its list has the focus, so the mouse does not take it away.
import type { MouseEvent } from 'react';

const list = () => document.querySelector<HTMLElement>('.cues');

export const focusCues = () => list()?.focus({ preventScroll: true });

/** For the list's own buttons. */
export function giveFocusToCues(event: MouseEvent) {
  event.preventDefault();
  focusCues();
}

/** For the other controls of a show. */
export function leaveFocusOnCues(event: MouseEvent) {
  if (document.activeElement === list()) event.preventDefault();
}
