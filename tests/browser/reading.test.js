// Subtitles that can be read: the pace and steady drafts on a real page, and words that hold still.
import { expect, test } from 'vitest';
import { expectText, jsonOf, slider, unfold } from '../support/dock.js';
import {
  expectLines,
  expectNear,
  painted,
  pixelsOf,
  readRows,
  recordScreen,
  rowsOf,
  styleOf,
  untilDrawn,
} from '../support/screen.js';
import { CURRENT, HISTORY, onServer } from '../support/setups.js';

const HD = { width: 1280, height: 720 };
const TWO_ROWS = { fontSize: '3.2vw', maxWidth: '68%', lineClamp: 2, backgroundColor: 'transparent' };
const PACED = { ...TWO_ROWS, extras: { pace: 30 } };
const BURST = [
  'The first sentence takes one row.',
  'A second one follows at once.',
  'Then comes the third.',
  'And this ends it.',
];
const textsOf = (rows) => rows.map(({ text }) => text.trim());
const expectRows = (page, texts) => expect.poll(async () => textsOf(await rowsOf(page))).toEqual(texts);

/** Resolves once the overlay shows what the files held before it. */
async function onAir(settings) {
  const setup = await onServer();
  await setup.store(settings);
  setup.write(HISTORY, 'Hello.\n');
  const page = await setup.overlay('overlay1.html', HD);
  await expectLines(page, ['Hello.']);
  return { ...setup, page };
}

/** From now on, notes the rows at each change. */
async function recordRows(page) {
  await page.evaluate(`window.frames_ = [];
    new MutationObserver(() => frames_.push((${readRows})())).observe(document.body, { subtree: true, childList: true });`);
  return () => page.evaluate('frames_');
}

test('every line of a burst shows, in order', async () => {
  const { page, append } = await onAir(PACED);
  const states = await recordScreen(page);
  append(HISTORY, `${BURST.join('\n')}\n`);
  await expectLines(page, BURST.slice(2));
  expect(await states()).toEqual([
    'Hello.',
    ...BURST.slice(1).map((line, index) => `${BURST[index]}|${line}`),
  ]);
});

test('a centred row grows from a fixed start, and a whole line is broken evenly and centred', async () => {
  const { page, server } = await onAir({ ...PACED, highlight: true });
  await server.post('/text', 'Bonsoir.');
  await expectLines(page, ['Hello.', 'Bonsoir.']);
  const frames = await recordRows(page);
  const words = 'merci à tous d’être venus si nombreux ce matin malgré la pluie'.split(' ');
  for (let count = 1; count <= words.length; count++) {
    await server.post('/text', { text: words.slice(0, count).join(' '), final: count === words.length });
    await expect
      .poll(async () => textsOf(await rowsOf(page)).at(-1))
      .toMatch(new RegExp(`${words[count - 1]}$`));
  }
  const rows = (await frames()).flat().filter(({ text }) => !/^[HB]/.test(text));
  expect(new Set(rows.map(({ left }) => left)).size).toBe(1);
  const area = await page.locator('[data-subtitles]').boundingBox();
  expect(Math.max(...rows.map(({ right }) => right))).toBeLessThan(area.x + area.width);

  await server.post('/text', 'Merci à tous d’être venus si nombreux ici ce matin.');
  await expectRows(page, ['Merci à tous d’être venus', 'si nombreux ici ce matin.']);
  const even = await rowsOf(page);
  for (const { left, right } of even) expectNear((left + right) / 2, HD.width / 2, 1);
  const yellow = (await pixelsOf(page)).find((r, g, b, a) => a > 0 && r > 200 && g > 200 && b < 50);
  expectNear(yellow.left, Math.min(...even.map(({ left }) => left)), 20);
  expectNear(yellow.right, Math.max(...even.map(({ right }) => right)), 20);
});

test('paced rows follow the user’s CSS and the page’s size', async () => {
  const { page, server } = await onAir({ ...PACED, fontSize: '30px', lineClamp: 9 });
  await server.post('/text', BURST.join(' '));
  await expectLines(page, ['Hello.', BURST.join(' ')]);
  async function expectInside(count) {
    await expect.poll(async () => (await rowsOf(page)).length).toBeGreaterThan(count);
    const [area, rows] = [await page.locator('[data-subtitles]').boundingBox(), await rowsOf(page)];
    expect(Math.max(...rows.map(({ right }) => right))).toBeLessThan(area.x + area.width);
    return rows.length;
  }
  const count = await expectInside(1);
  await page.addStyleTag({ content: '[data-line] { text-transform: uppercase; letter-spacing: 5px }' });
  const more = await expectInside(count);
  await page.setViewportSize({ width: 700, height: 720 });
  await expectInside(more);
});

test.each([
  ['bottom', {}],
  ['top', {}],
  ['bottom', { pace: 30 }],
])('at the %s with %j, each of two languages keeps its place', async (position, extras) => {
  const look = { ...TWO_ROWS, backgroundColor: '#000000', extras: { position, secondLang: 'fr', ...extras } };
  const { page, server, write } = await onAir(look);
  const topOf = async (start) => (await rowsOf(page)).find(({ text }) => text.startsWith(start))?.top;
  const first = await topOf('Hello');
  const band = async () => {
    const [rows, { top, bottom }] = [await rowsOf(page), (await pixelsOf(page)).find(painted)];
    expectNear(top, rows[0].top, 12);
    expectNear(bottom, rows.at(-1).bottom, 12);
  };
  await band();
  write('current-subtitle-fr.txt', 'Bonjour');
  await expectLines(page, ['Hello.', 'Bonjour']);
  const second = await topOf('Bonjour');
  expect(await topOf('Hello')).toBe(first);
  write('current-subtitle-fr.txt', 'Bonjour à toutes et à tous, et merci d’être venus si nombreux ce matin');
  await expect.poll(async () => (await rowsOf(page)).length).toBe(3);
  expect([await topOf('Hello'), await topOf('Bonjour')]).toEqual([first, second]);
  await server.post('/text', 'Welcome.');
  await expect.poll(() => topOf('Welcome')).toBe(first);
  expect(await topOf('Bonjour')).toBe(second);
  await band();
  write(HISTORY, '');
  await expect.poll(async () => (await rowsOf(page)).length).toBe(2);
  expect(await topOf('Bonjour')).toBe(second);
  await band();
});

test.each([{}, { pace: 30 }])(
  'with %j, a line runs the way of its language, else of its letters',
  async (extras) => {
    const look = { ...TWO_ROWS, align: 'left', extras };
    const { page, write, store } = await onAir(look);
    const area = await page.locator('[data-subtitles]').boundingBox();
    write(CURRENT, 'Zoom היא תוכנה לשיחות וידאו.');
    await expect.poll(() => styleOf(page, 'direction', '[data-line]:last-child')).toBe('rtl');
    const [latin, hebrew] = await rowsOf(page);
    expectNear(latin.left, area.x, 20);
    expectNear(hebrew.right, area.x + area.width, 20);

    write('current-subtitle-ar.txt', 'Microsoft Teams');
    write('current-subtitle-pt_BR.txt', 'Olá.');
    await store({ ...look, currentLang: 'ar', extras: { ...extras, secondLang: 'pt_BR' } });
    await expectLines(page, ['Microsoft Teams', 'Olá.']);
    const blocks = await page.$$eval('[data-line]', (lines) =>
      lines.map((line) => [line.parentElement.lang, line.dir]),
    );
    expect(blocks).toEqual([
      ['ar', 'rtl'],
      ['pt-BR', 'ltr'],
    ]);
  },
);

test('a message shows whole, past the height, and smaller if the page is too low', async () => {
  const { page, store } = await onAir({ height: '10vw' });
  for (const count of [4, 40]) {
    const lines = Array.from({ length: count }, (_, index) => `Ligne ${index + 1}`);
    await store({ height: '10vw', show: { message: lines.join('\n') } });
    await expectRows(page, lines);
    expect((await rowsOf(page))[0].top).toBeGreaterThanOrEqual(0);
    expect((await styleOf(page, 'fontSize')) === '32px').toBe(count === 4);
  }
  await store({ height: '10vw' });
  await expectLines(page, ['Hello.']);
  expect(await styleOf(page, 'fontSize')).toBe('32px');
});

test('a posted draft that is replaced never shows, even the first', async () => {
  const { overlay, store, server } = await onServer();
  await store({ extras: { drafts: 'none' } });
  const page = await overlay();
  await untilDrawn(page);
  const states = await recordScreen(page);
  for (const text of ['Wrong guess here', 'Something else entirely'])
    await server.post('/text', { text, final: false });
  await server.post('/text', 'Something else entirely.');
  await expectLines(page, ['Something else entirely.']);
  expect(await states()).toEqual(['', 'Something else entirely.']);
});

test('the dock sets the pace and the drafts, and shows the backlog', async () => {
  const { dock: openDock, append, write, page } = await onAir({ ...TWO_ROWS, extras: { pace: 20 } });
  const dock = await openDock();
  await unfold(dock, 'Rythme et silence');
  await slider(dock, 'extras.pace').press('Home');
  await dock.getByLabel('Texte provisoire').selectOption('none');
  expect((await jsonOf(dock)).extras).toEqual({ drafts: 'none' });
  await dock.getByLabel('Rythme de lecture').press('ArrowRight');
  expect((await jsonOf(dock)).extras).toEqual({ drafts: 'none', pace: 10 });
  await page.locator('[data-line] > span').waitFor();

  const states = await recordScreen(page);
  append(HISTORY, `${BURST.join('\n')}\n`);
  write(CURRENT, 'a draft');
  await expectText(dock.locator('.preview'), /Retard de lecture : environ \d+ s/);
  await expectLines(page, BURST.slice(2));
  await expect.poll(() => dock.locator('.preview').textContent()).not.toContain('Retard');
  expect((await states()).join()).not.toContain('draft');
});
