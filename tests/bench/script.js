// How soon a cue is on screen, by hand and in a timed play.
import { setTimeout as sleep } from 'node:timers/promises';
import { click } from '../support/dock.js';
import { loadScript, subRip } from '../support/script.js';
import { onAir } from './latency.js';
import { now, summary, watchStamps } from './timing.js';

const STEPS = 60;
const EDITS = 24;
const WARM_UP = 6;
const CUE_MS = 500;

const textOf = (n) => `Le public lit maintenant cette phrase du discours, stamp${n}`;

/** Runs in the dock: acts, and gives the time. */
function act(what) {
  const began = performance.timeOrigin + performance.now();
  if (what === 'bold') document.querySelector('input[name=bold]').click();
  else
    [...document.querySelectorAll('.steps button, .correction button')]
      .find((button) => (button.ariaLabel ?? button.textContent) === what)
      .click();
  return began;
}

/** Runs in the overlay: the first frame after its next change. */
function awaitChange() {
  window.changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
    });
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  });
}

/** From a press in the dock to the overlay's frame, for a cue and for a setting, in the middle of `count` cues. */
export async function pressLatency(start, count) {
  const { page, dock: open } = await onAir(start);
  const dock = await open();
  await loadScript(dock, Array.from({ length: count }, (_, at) => textOf(at + 1)).join('\n'));
  await dock.getByLabel('Chercher une réplique').fill(String(Math.floor(count / 2)));
  await dock.locator('.cue').first().click();
  // Chromium draws a tab that is behind another once a second.
  await page.bringToFront();
  await sleep(1000);
  async function measure(whatAt) {
    const values = [];
    for (let step = 0; step < WARM_UP + STEPS; step++) {
      await page.evaluate(awaitChange);
      await sleep(150 + ((step * 0.618034) % 1) * 17);
      const began = await dock.evaluate(act, whatAt(step));
      values.push((await page.evaluate(() => window.changed)) - began);
    }
    return summary(values.slice(WARM_UP));
  }
  return {
    cue: await measure((step) => (step % 4 < 2 ? 'Suivant' : 'Précédent')),
    setting: await measure(() => 'bold'),
  };
}

/** From « Valider » on a correction of the cue on air, in the middle of `count` cues, to the overlay's frame. */
export async function editLatency(start, count) {
  const { page, dock: open } = await onAir(start);
  const dock = await open();
  await loadScript(dock, Array.from({ length: count }, (_, at) => textOf(at + 1)).join('\n'));
  await dock.getByLabel('Chercher une réplique').fill(String(count / 2));
  await dock.locator('.cue').first().click();
  const values = [];
  for (let step = 0; step < WARM_UP + EDITS; step++) {
    await click(dock.locator('[data-state=shown]'), 'Corriger');
    await dock.getByLabel('Correction').fill(`Correction ${step}`);
    await page.bringToFront();
    await page.evaluate(awaitChange);
    await sleep(150 + ((step * 0.618034) % 1) * 17);
    const began = await dock.evaluate(act, 'Valider');
    values.push((await page.evaluate(() => window.changed)) - began);
    await dock.bringToFront();
    await sleep(400);
  }
  return summary(values.slice(WARM_UP));
}

/** How far from their times 40 cues show, in a play whose start is moved an hour back, after a reload and with no dock. */
export async function playError(start) {
  const { page, dock: open, store } = await onAir(start);
  const dock = await open();
  const [hour, lead] = [3_600_000, 3000];
  const later = Array.from({ length: 40 }, (_, at) => hour + lead + at * CUE_MS);
  await loadScript(
    dock,
    subRip([[0, 1000, 'Début'], ...later.map((ms, at) => [ms, ms + CUE_MS, textOf(at)])]),
  );
  await click(dock, 'Lecture');
  await page.getByText('Début').waitFor();
  const settings = JSON.parse(await dock.locator('[data-json]').textContent());
  await dock.close();
  const zero = now() - hour;
  settings.show.cue.play.since = Date.now() - hour;
  await store(settings);
  await page.bringToFront();
  await page.reload();
  await page.evaluate(watchStamps);
  await sleep(lead + later.length * CUE_MS);
  const shownAt = await page.evaluate(() => window.shownAt);
  const errors = later.map((ms, at) =>
    Math.abs((shownAt[`stamp${at}`] ?? Number.POSITIVE_INFINITY) - zero - ms),
  );
  return { ...summary(errors), most: Math.max(...errors) };
}
