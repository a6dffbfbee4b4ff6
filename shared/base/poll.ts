import type { Stop } from './observable';

/** Asks now, and again `ms` after each answer. A failure is skipped, and nothing is received once it is stopped. */
export function pollEvery<T>(ms: number, ask: () => Promise<T>, receive?: (answer: T) => void): Stop {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;

  async function tick() {
    const [result] = await Promise.allSettled([ask()]);
    if (isStopped) return;
    timer = setTimeout(tick, ms);
    if (result.status === 'fulfilled') receive?.(result.value);
  }

  void tick();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
