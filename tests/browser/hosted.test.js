// The hosted set-up makes the specification's calls, and no others.
import { expect, test } from 'vitest';
import { expectLines, linesOf, painted, pixelsOf, sleep, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted } from '../support/setups.js';

const stopClock = (page) => page.clock.pauseAt(Date.now() + 60_000);
const namesAsked = (texts) =>
  [...new Set(texts.requests.map(({ path }) => path.replace('/theme/', '')))].sort();

test('settings are polled every 5 s and text every 1 s, by plain requests with a time stamp', async () => {
  const { overlay, write, api, texts } = await hosted();
  write(CURRENT, 'Hello');
  const page = await overlay('overlay1.html', undefined, stopClock);
  await expectLines(page, ['Hello']);
  // The page's clock is ours, so the counts are exact however slow this machine is.
  for (let second = 1; second <= 10; second++) {
    await sleep(150);
    await page.clock.runFor(second === 1 ? 1100 : 1000);
    await expect.poll(() => texts.requests.length).toBe(2 * (second + 1));
    await expect.poll(() => api.requests.length).toBe(1 + Math.floor(second / 5));
  }
  expect(new Set(api.calls())).toEqual(new Set(['GET /get-vmixsubtitle-settings1']));
  expect(namesAsked(texts)).toEqual([CURRENT, HISTORY]);
  const stamps = texts.requests
    .filter(({ path }) => path.endsWith(CURRENT))
    .map(({ url }) => url.searchParams.get('t'));
  expect(new Set(stamps).size).toBe(11);
  expect(api.requests.some(({ headers }) => headers['content-type'] || headers.authorization)).toBe(false);
});

test.each([
  ['overlay1.html', 1, 'de', 'settings1', ['current-subtitle-de.txt', 'historical-subtitles-de.txt']],
  ['overlay-test.html', 1, 'it', 'settings1', ['current-subtitle-it.txt', 'historical-subtitles-it.txt']],
  [
    'overlay2.html',
    2,
    undefined,
    'settings',
    ['current-subtitle-page2.txt', 'historical-subtitles-page2.txt'],
  ],
  [
    'overlay2.html',
    2,
    'fr',
    'settings',
    ['current-subtitle-page2-fr.txt', 'historical-subtitles-page2-fr.txt'],
  ],
])('%s reads set %i and, in %s, its own files', async (file, page, currentLang, call, names) => {
  const { overlay, store, api, texts } = await hosted();
  await store({ currentLang }, page);
  await overlay(file);
  await expect.poll(() => namesAsked(texts)).toEqual(names);
  expect(api.calls()[0]).toBe(`GET /get-vmixsubtitle-${call}`);
});

test('polled settings are merged over the defaults, and an error answer is ignored', async () => {
  const { overlay, store, write, api } = await hosted();
  write(CURRENT, 'Hello');
  await store({ color: 'red', bold: true });
  const page = await overlay();
  await expect.poll(() => styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
  await store({ error: 'database', color: 'blue' });
  await expect.poll(() => api.requests.length).toBe(2);
  await sleep(300);
  expect(await styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
  // An unusable field falls back alone, and a wrong language takes no text off the screen.
  await store({ color: 'blue', fontSize: {}, lineClamp: 'many', currentLang: '../x', hideSubtitles: 'yes' });
  await expect.poll(() => styleOf(page, 'color')).toBe('rgb(0, 0, 255)');
  expect([await styleOf(page, 'fontWeight'), await styleOf(page, 'fontSize')]).toEqual(['400', '24px']);
  expect(await linesOf(page)).toEqual(['Hello']);
});

test('a non-OK text answer counts as empty', async () => {
  const { overlay, write, texts } = await hosted();
  write(CURRENT, 'Hello');
  const page = await overlay();
  await expectLines(page, ['Hello']);
  texts.fault = (response) => response.writeHead(500).end('Internal error');
  await expectLines(page, []);
});

test('nothing is painted before the settings arrive; a silent API gives the defaults', async () => {
  const { overlay, write, api } = await hosted();
  write(CURRENT, 'Hello');
  api.fault = () => {};
  const page = await overlay('overlay1.html', undefined, stopClock);
  await expect.poll(() => api.requests.length).toBe(1);
  await page.clock.runFor(950);
  await sleep(300);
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
