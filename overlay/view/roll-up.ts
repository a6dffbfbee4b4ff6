// The animation that slides the rows up when a new one comes.
import { LINE_SPACING_PX } from './rows';

const DURATION_MS = 400;
/** This makes 30 steps a second, the rate at which OBS reads a browser source by default. */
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
 * Slides rows that have just moved up by `distance`, on the compositor. The new words are readable from the
 * start: inside `stage`, or off the block below if `stage` is `null`. A slide replaces any that is under way,
 * so a fast speaker builds up no backlog.
 */
export function rollUp(rows: HTMLElement, distance: number, stage: HTMLElement | null) {
  if (distance < 2) return;
  for (const slide of rows.getAnimations()) slide.cancel();
  const fontSize = Number.parseFloat(getComputedStyle(rows).fontSize);
  const box = rows.getBoundingClientRect();
  const scale = box.height / rows.offsetHeight;
  // A row's box has empty space under its letters.
  const roomBelow = stage
    ? (stage.getBoundingClientRect().bottom - box.bottom) / scale + fontSize * 0.1
    : fontSize * 0.5;
  const oneRow = fontSize * 1.4 + LINE_SPACING_PX;
  const start = Math.min(distance, roomBelow, oneRow);
  rows.animate(listSteps(start), TIMING);
}
