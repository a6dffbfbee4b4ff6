/** Takes the keyboard out of any field, so that it runs the list. */
export const focusCues = () => document.querySelector<HTMLElement>('.cues')?.focus({ preventScroll: true });
