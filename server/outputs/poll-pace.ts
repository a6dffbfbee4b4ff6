/** What the server can answer without the air feeling it. */
const POLLS_A_SECOND = 400;
const WAIT_MS = { least: 1000, most: 15_000 };
const WINDOW_MS = 2000;

/** Gives a function to call at each poll. It says how long to wait before the next: the more phones, the longer. */
export function createPollPace(): () => number {
  let waitMs = WAIT_MS.least;
  let [count, since] = [0, performance.now()];
  return () => {
    const elapsed = performance.now() - since;
    if (elapsed >= WINDOW_MS) {
      const load = (count * 1000) / elapsed / POLLS_A_SECOND;
      // By halves, since phones only learn of it at their next poll.
      waitMs = Math.round(Math.min(WAIT_MS.most, Math.max(WAIT_MS.least, waitMs * Math.sqrt(load))));
      [count, since] = [0, performance.now()];
    }
    count++;
    return waitMs;
  };
}
