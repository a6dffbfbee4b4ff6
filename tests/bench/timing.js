// From a write to the first animation frame that has it.
import { setTimeout as sleep } from 'node:timers/promises';

export const now = () => performance.timeOrigin + performance.now();

export function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export const summary = (values) => ({ median: percentile(values, 0.5), p95: percentile(values, 0.95) });

/** Runs in the page: notes when each `stampN` first shows, in the text or in a style. */
export function watchStamps() {
  window.shownAt = {};
  new MutationObserver(() => {
    const styles = document.querySelector('.stage')?.getAttribute('style') ?? '';
    for (const [stamp] of `${document.body.textContent} ${styles}`.matchAll(/stamp\d+/g)) {
      if (stamp in window.shownAt) continue;
      window.shownAt[stamp] = null;
      requestAnimationFrame(() => {
        window.shownAt[stamp] = performance.timeOrigin + performance.now();
        window.onShown?.();
      });
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
}

let stamps = 0;
export const nextStamp = () => `stamp${++stamps}`;

const shownAt = (page, stamp) =>
  page.evaluate(
    (stamp) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${stamp} never showed`)), 60_000);
        window.onShown = () => window.shownAt[stamp] && resolve(window.shownAt[stamp]);
        window.onShown();
      }),
    stamp,
  );

/** Latencies in ms. The pauses sweep `period` evenly, so that writes fall at every phase of a poll. */
export async function latencies(page, write, { samples = 60, period = 100, pause = 40, warmUp = 3 } = {}) {
  await page.evaluate(watchStamps);
  const values = [];
  for (let index = 0; index < samples + warmUp; index++) {
    const stamp = nextStamp();
    const shown = shownAt(page, stamp);
    await sleep(pause + ((index * 0.618034) % 1) * period);
    const began = now();
    await write(stamp);
    values.push((await shown) - began);
  }
  return summary(values.slice(warmUp));
}
