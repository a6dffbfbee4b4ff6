// What one step of a slider costs the dock, with and without a long glossary.
import { setTimeout as sleep } from 'node:timers/promises';
import { onAir } from './latency.js';
import { summary } from './timing.js';

const STEPS = 60;

/** Runs in the page: from a step to the end of the frame that shows it. */
function step(value) {
  const slider = document.querySelector('input[type=range][name=fontSize]');
  const began = performance.now();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, value);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  return new Promise((resolve) =>
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began))),
  );
}

/** The time to the frame, and all the main thread's work for a step, its save included. Both are in ms. */
export async function sliderStep(start, entries) {
  const glossary = Array.from({ length: entries }, (_, index) => ({
    from: `nom ${index}`,
    to: `Nom ${index}`,
  }));
  const { dock: open, browser } = await onAir(start, { settings: { show: { glossary } } });
  const dock = await open(1, { width: 1280, height: 900 });
  const session = await browser.context.newCDPSession(dock);
  await session.send('Performance.enable');
  const busyMs = async () =>
    1000 *
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  async function drag() {
    const times = [];
    for (let index = 0; index < STEPS; index++) {
      times.push(await dock.evaluate(step, (2 + (index % 20) / 10).toFixed(1)));
      await sleep(50);
    }
    return times;
  }
  await drag();
  const before = await busyMs();
  const { median } = summary(await drag());
  return { frame: median, work: ((await busyMs()) - before) / STEPS };
}
