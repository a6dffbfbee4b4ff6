/** Enough to hold one that came quickly, and few enough to follow a clock that is set back. */
const SAMPLES = 8;

/** A server's clock, from the times that it sends. Each is late by its journey, so the least late one counts. */
export function createServerClock() {
  let offsets: number[] = [];
  return {
    note(time: number) {
      offsets = [...offsets.slice(1 - SAMPLES), time - performance.now()];
    },
    now: () => (offsets.length > 0 ? Math.round(performance.now() + Math.max(...offsets)) : Date.now()),
  };
}
