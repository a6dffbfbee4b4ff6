const DURATION_MS = 400;
const EASING = 'cubic-bezier(0.2, 0.7, 0.3, 1)';

/**
 * Slides rows that have just moved up by `distance`, on the compositor. The slide starts no lower than
 * leaves the new words readable: inside `stage`, or clear of the block below if that is `null`. It
 * replaces any slide under way, so a fast speaker builds up no backlog.
 */
export function rollUp(rows: HTMLElement, distance: number, stage: HTMLElement | null) {
  if (distance < 2) return;
  for (const slide of rows.getAnimations()) slide.cancel();
  const fontSize = Number.parseFloat(getComputedStyle(rows).fontSize);
  const box = rows.getBoundingClientRect();
  const scale = box.height / rows.offsetHeight;
  // A row's box has empty space under its letters.
  const free = stage
    ? (stage.getBoundingClientRect().bottom - box.bottom) / scale + fontSize * 0.1
    : fontSize * 0.5;
  const start = Math.min(distance, free, fontSize * 1.4 + 6);
  rows.animate([{ transform: `translateY(${start}px)` }, { transform: 'translateY(0)' }], {
    duration: DURATION_MS,
    easing: EASING,
  });
}
