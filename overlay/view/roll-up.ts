const DURATION_MS = 400;
/** 30 a second, the rate at which OBS reads a browser source by default. */
const STEPS = 12;
const TIMING = {
  duration: DURATION_MS,
  easing: `steps(${STEPS})`,
  // A step then changes halfway between two of OBS's frames, so that none is seen twice.
  delay: -DURATION_MS / STEPS / 2,
};

/**
 * A slide that starts fast and settles. Each step is a whole number of pixels: between two pixels the rows
 * would be resampled, which blurs them and costs several times a plain copy.
 */
function listSteps(distance: number): Keyframe[] {
  return Array.from({ length: STEPS + 1 }, (_, step) => ({
    transform: `translateY(${Math.round(distance * (1 - step / STEPS) ** 4)}px)`,
  }));
}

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
  rows.animate(listSteps(start), TIMING);
}
