/** Moves the focus to the list of cues, so that the keys step through it instead of typing in a field. */
export const focusCues = () => document.querySelector<HTMLElement>('.cues')?.focus({ preventScroll: true });
