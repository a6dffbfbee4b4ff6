/** The server can answer this many polls without delaying the overlays. */
const POLLS_PER_SECOND = 400;
const WAIT_MS = { least: 1000, most: 15_000 };
const WINDOW_MS = 2000;

/** Gives a function to call at each poll. It says how long to wait before the next: the more phones, the longer. */
export function createPollPace(): () => number {
  let waitMs = WAIT_MS.least;
  let count = 0;
  let windowStart = performance.now();
  return () => {
    const elapsed = performance.now() - windowStart;
    if (elapsed >= WINDOW_MS) {
      const load = (count * 1000) / elapsed / POLLS_PER_SECOND;
      // The square root corrects only part of the way, since phones only learn of the wait at their next poll.
      waitMs = Math.round(Math.min(WAIT_MS.most, Math.max(WAIT_MS.least, waitMs * Math.sqrt(load))));
      count = 0;
      windowStart = performance.now();
    }
    count++;
    return waitMs;
  };
}
