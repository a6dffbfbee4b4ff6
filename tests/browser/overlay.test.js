// The specification's overlays: fields, defaults and constants.

import { expect, test } from 'vitest';
import { FULL_HD } from '../support/browser.js';
import { expectLines, expectNear, painted, pixelsOf, rowsOf, styleOf, white } from '../support/screen.js';
import { CURRENT, onServer } from '../support/setups.js';
import { watch } from '../support/watch.js';

const AREA = '[data-subtitles]';
const EIGHT = ['1', '2', '3', '4', '5', '6', '7', '8'].map((number) => `Line ${number}`);
const boxOf = (page) => page.locator(AREA).boundingBox();

async function showing(settings, text = 'Hello world', viewport = FULL_HD) {
  const setup = await onServer();
  setup.write(CURRENT, text);
  if (settings) await setup.store(settings);
  const page = await setup.overlay('overlay1.html', viewport);
  await page.waitForSelector('[data-line]:not([hidden])');
  return { ...setup, page };
}

test('with nothing stored, an overlay has the defaults and constants of the specification', async () => {
  const { page } = await showing(null, EIGHT.join('\n'));
  await expectLines(page, EIGHT.slice(2));
  const line = {
    color: 'rgb(255, 255, 255)',
    fontSize: '48px',
    lineHeight: '67.2px',
    textAlign: 'center',
    fontWeight: '400',
    fontStyle: 'normal',
    pointerEvents: 'none',
  };
  for (const [property, value] of Object.entries(line)) expect(await styleOf(page, property)).toBe(value);
  expect(await styleOf(page, 'fontFamily')).toMatch(/^Arial,/);
  expect(await styleOf(page, 'textShadow')).toMatch(/^rgb\(0, 0, 0\) 2px 0px 0px,/);
  expect(await styleOf(page, 'zIndex', AREA)).toBe('9999');
  expect(await styleOf(page, 'overflow', 'html')).toBe('hidden');
  expect(await page.evaluate(() => document.elementFromPoint(960, 990).tagName)).toBe('HTML');

  const [first, second] = await Promise.all(
    [0, 1].map((index) => page.locator('[data-line]').nth(index).boundingBox()),
  );
  expectNear(second.y - first.y - first.height, 6, 0.1);
  const area = await boxOf(page);
  expect([area.x, area.width]).toEqual([192, 1536]);
  expectNear(area.y + area.height, 1026, 0.5);

  // Fond is a band across the page, behind the rows alone.
  const pixels = await pixelsOf(page);
  expect(pixels.at(2, 1000).slice(0, 3)).toEqual([0, 0, 0]);
  expectNear(pixels.at(1917, 1000)[3], 128, 1);
  expect(pixels.find(painted)).toMatchObject({ left: 0, right: 1920, top: Math.round(area.y), bottom: 1026 });
});

test('the default height is 56.25vw', async () => {
  const { page } = await showing({ lineClamp: 99 }, EIGHT.concat(EIGHT, EIGHT).join('\n'), {
    width: 600,
    height: 1200,
  });
  const { height } = await boxOf(page);
  expect(height).toBeLessThanOrEqual(337.5);
  expect(height).toBeGreaterThan(337.5 - 27);
});

test('the text fields apply, with values beyond the controls', async () => {
  const { page } = await showing({
    color: 'rgb(255 0 0)',
    fontSize: '6vw',
    fontFamily: 'Roboto',
    maxWidth: '1200px',
    bold: true,
    italic: true,
    align: 'left',
    strokeWidth: 3,
    strokeColor: 'navy',
  });
  const line = {
    color: 'rgb(255, 0, 0)',
    fontSize: '115.2px',
    textAlign: 'left',
    fontWeight: '700',
    fontStyle: 'italic',
  };
  for (const [property, value] of Object.entries(line)) expect(await styleOf(page, property)).toBe(value);
  expect(await styleOf(page, 'fontFamily')).toMatch(/^Roboto,/);
  expect(await styleOf(page, 'textShadow')).toMatch(/^rgb\(0, 0, 128\) 3px 0px/);
  expect((await boxOf(page)).width).toBe(1200);
});

test('justified rows reach both edges', async () => {
  const { page } = await showing(
    { align: 'justify' },
    'some words of uneven length to fill several rows '.repeat(5),
  );
  const rows = (await rowsOf(page)).slice(0, -1);
  expect(rows.length).toBeGreaterThan(1);
  for (const row of rows) expectNear(row.right - row.left, 1500, 16);
});

test('Fond global and Surlignage have their defaults, and take their colours', async () => {
  const clear = { backgroundColor: 'transparent' };
  const { page, store } = await showing({ ...clear, highlight: true });
  const [row] = await rowsOf(page);
  const beside = async () => (await pixelsOf(page)).at(row.left - 8, row.top + 20);
  const expectColor = (rgba) =>
    expect
      .poll(async () => (await beside()).every((value, at) => Math.abs(value - rgba[at]) <= 2))
      .toBe(true);
  await expectColor([255, 255, 0, 128]);
  await store({ ...clear, highlight: true, highlightColor: '#ff0000', highlightOpacity: 1 });
  await expectColor([255, 0, 0, 255]);
  await store({ ...clear, backgroundEnabled: true });
  await expectColor([0, 0, 0, 128]);
  await store({
    ...clear,
    backgroundEnabled: true,
    backgroundColorsubstitle: '#ff00ff',
    backgroundColorsubstitleOpacity: 0.8,
  });
  await expectColor([255, 0, 255, 204]);
  await store({ backgroundColor: '#00ffff', backgroundColorOpacity: 0.2 });
  await expectColor([0, 255, 255, 51]);
  await store(clear);
  await expectColor([0, 0, 0, 0]);
});

test('an idle or hidden overlay paints nothing, but a key colour stays', async () => {
  const layers = { highlight: true, backgroundEnabled: true };
  const { page, store, write } = await showing(layers, 'Hello', { width: 640, height: 360 });
  const count = async (test) => (await pixelsOf(page)).find(test).count;
  await store({ ...layers, hideSubtitles: true });
  await expect.poll(() => count(painted)).toBe(0);
  await store({ hideSubtitles: true, backgroundColor: 'lime', backgroundColorOpacity: 1 });
  await expect.poll(() => count((r, g, b, a) => [r, g, b, a].join() === '0,255,0,255')).toBe(640 * 360);
  write(CURRENT, '');
  await store({ backgroundColor: '#0000ff', backgroundColorOpacity: 1 });
  await expect.poll(() => count((r, g, b, a) => [r, g, b, a].join() === '0,0,255,255')).toBe(640 * 360);
  await store(layers);
  await expect.poll(() => count(painted)).toBe(0);
  await store({ backgroundColor: 'red', extras: { fillPage: true } });
  await expect.poll(() => count(painted)).toBe(640 * 360);
  await store({ backgroundColor: 'green', extras: { fillPage: false } });
  await expect.poll(() => count(painted)).toBe(0);
});

test('opacity applies to all of overlay 2, and not to overlay 1', async () => {
  const { page, store, write, overlay } = await showing({ opacity: 0.4 });
  expect((await pixelsOf(page)).find(white).count).toBeGreaterThan(500);
  await store({ opacity: 0.4, backgroundColorOpacity: 1 }, 2);
  write('current-subtitle-page2.txt', 'Second');
  const second = await overlay('overlay2.html');
  await expectLines(second, ['Second']);
  const pixels = await pixelsOf(second);
  expectNear(pixels.at(3, 500)[3], 102, 1);
  expect(pixels.find((_r, _g, _b, a) => a > 104).count).toBe(0);
});

test('the test overlay shows the last two sentences, and fades as the pair moves on', async () => {
  const { write, overlay } = await onServer();
  write(CURRENT, 'Only one here.');
  const { page, expectKeptOff, untilReceived } = await watch({ overlay }, 'overlay-test.html');
  await expectKeptOff(['Only one here.']);
  await page.evaluate(() => {
    window.fades = [];
    addEventListener('transitionrun', ({ target, propertyName }) =>
      window.fades.push(`${propertyName} ${getComputedStyle(target).transitionDuration}`),
    );
  });
  const fades = () => page.evaluate(() => window.fades);

  const long = `Is this ${'a very long question '.repeat(12)}wrapped?`;
  write(CURRENT, `First!\n${long} And\nthen`);
  await expectLines(page, [long, 'And then']);
  expect((await rowsOf(page)).length).toBeGreaterThan(3);
  await expect.poll(fades).toEqual(['opacity 0.4s']);

  write(CURRENT, `First!\n${long}\nAnd then it grows.`);
  await expectLines(page, [long, 'And then it grows.']);
  write(CURRENT, 'Alone.');
  await untilReceived('Alone.');
  await expectLines(page, [long, 'And then it grows.']);
  expect(await fades()).toHaveLength(1);

  write(CURRENT, 'Alone. No more');
  await expectLines(page, ['Alone.', 'No more']);
  await expect.poll(fades).toHaveLength(2);
});

test('the test overlay obeys hiding, a message and clearing', async () => {
  const { write, overlay, store, server } = await onServer();
  write(CURRENT, 'One. Two. Three.');
  const page = await overlay('overlay-test.html');
  await expectLines(page, ['Two.', 'Three.']);
  await store({ hideSubtitles: true });
  await expectLines(page, []);
  await store({ show: { message: 'Pause' } });
  await expectLines(page, ['Pause']);
  await store({ lineClamp: 1 });
  await expectLines(page, ['Three.']);
  await server.post('/control/1/clear');
  await expectLines(page, []);
});
