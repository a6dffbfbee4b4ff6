// A hosted overlay. The polls and their faults are tested in shared/store/ and shared/sources/.
import { expect, test } from 'vitest';
import { stopClock } from '../support/browser.js';
import { FAULTS } from '../support/hosts.js';
import { expectLines, painted, pixelsOf, recordScreen, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted } from '../support/setups.js';

test('neither an unchanged poll nor an outage touches the page, and it recovers', async () => {
  const { overlay, write, store, api, texts, skip } = await hosted();
  const long = 'A long line that wraps. '.repeat(20);
  await store({ color: 'red', lineClamp: 2, backgroundEnabled: true });
  write(CURRENT, long);
  const page = await overlay();
  await page.waitForSelector('[data-line]');
  async function poll() {
    const before = api.requests.length;
    await skip(5000);
    await expect.poll(() => api.requests[before]?.answered).toBe(true);
  }
  await poll();
  await recordScreen(page);
  await poll();
  api.fault = texts.fault = FAULTS.down;
  await poll();
  await expect
    .poll(() => page.errors.map((error) => error.split(/\s:/)[0]).sort())
    .toEqual(['Erreur chargement des réglages', 'Erreur chargement sous-titres']);
  expect(await page.evaluate(() => window.mutations)).toBe(0);

  api.fault = texts.fault = null;
  write(CURRENT, 'Après');
  await store({ color: 'blue' });
  await poll();
  await expectLines(page, ['Après']);
  await expect.poll(() => styleOf(page, 'color')).toBe('rgb(0, 0, 255)');
  expect(new Set(api.calls())).toEqual(new Set(['GET /get-vmixsubtitle-settings1']));
});

test('nothing is painted before the settings arrive; a silent API gives the defaults', async () => {
  const { overlay, write, api } = await hosted();
  write(CURRENT, 'Hello');
  api.fault = FAULTS.hang;
  const page = await overlay('overlay1.html', undefined, stopClock);
  await expect.poll(() => api.requests.length).toBe(1);
  await page.clock.runFor(950);
  expect((await pixelsOf(page)).find(painted).count).toBe(0);
  await page.clock.runFor(1100);
  await expectLines(page, ['Hello']);
});

test('the query beats config.js, key by key', async () => {
  const { overlay, write, api } = await hosted();
  write('live en #1.txt', 'Renamed');
  write(HISTORY, 'Not read');
  const page = await overlay(
    `overlay1.html?${new URLSearchParams({ current1: 'live {lang} #1.txt', history1: '' })}`,
  );
  await expectLines(page, ['Renamed']);
  expect(api.requests).not.toHaveLength(0);
});
