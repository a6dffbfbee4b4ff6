/** This is enough to include a sample that came quickly, and few enough to follow a clock set back. */
const SAMPLES = 8;

/** Estimates a server's clock from the times it sends. Each arrives late, so the least late counts. */
export function createServerClock() {
  let offsets: number[] = [];
  return {
    note(time: number) {
      offsets = [...offsets.slice(1 - SAMPLES), time - performance.now()];
    },
    now: () => (offsets.length > 0 ? Math.round(performance.now() + Math.max(...offsets)) : Date.now()),
  };
}
