// The picture: outline, whole rows, layers, scripts and roll-up.
import { expect, test } from 'vitest';
import { FULL_HD } from '../support/browser.js';
import { click, enter, expectStatus, expectText, slider, textField, unfold } from '../support/dock.js';
import { expectLines, expectNear, painted, pixelsOf, rowsOf, styleOf, white } from '../support/screen.js';
import { CURRENT, inObs, onServer } from '../support/setups.js';

const BARE = { backgroundColor: 'transparent' };
const words = (count, from = 0) =>
  Array.from({ length: count }, (_, index) => `m${'o'.repeat((from + index) % 7)}t${from + index}`).join(' ');
const textsOf = async (page) => (await rowsOf(page)).map(({ text }) => text.trim());
const areaOf = (page) => page.locator('[data-subtitles]').boundingBox();

/** An overlay whose `set` and `say` resolve once the change is on screen. */
async function stage(viewport = FULL_HD) {
  const setup = await onServer();
  const page = await setup.overlay('overlay1.html', viewport);
  let stamp = 0;
  return {
    ...setup,
    page,
    async set(settings) {
      // A font that no machine has changes nothing but tells when the settings have arrived.
      const fontFamily = `${settings.fontFamily ?? 'Arial'}, Stamp${++stamp}`;
      await setup.store({ ...BARE, ...settings, fontFamily });
      await expect.poll(() => styleOf(page, 'fontFamily', '[data-subtitles]')).toContain(`Stamp${stamp},`);
    },
    async say(text) {
      await setup.server.post('/text', { text, final: false });
      const end = text.split('\n').pop().slice(-30);
      await page.waitForFunction(
        (end) => document.querySelector('[data-line]:last-child')?.textContent.endsWith(end),
        end,
      );
    },
  };
}

test('the outline lies outside the letters, as thick as asked, and never covers any', async () => {
  const { page, set, say } = await stage({ width: 960, height: 540 });
  await say(`AVWM gjpqy ÉÀÇ ${words(30)}`);
  const look = { fontSize: '18px', bold: true, maxWidth: '100%', align: 'justify', extras: { margin: 0 } };
  await set({ ...look, strokeWidth: 0 });
  expect((await pixelsOf(page)).find((r, _g, _b, a) => a > 128 && r < 100).count).toBe(0);

  for (const strokeWidth of [0.5, 2, 5, 10]) {
    await set({ ...look, strokeWidth, strokeColor: 'transparent' });
    const bare = await pixelsOf(page);
    await set({ ...look, strokeWidth });
    const outlined = await pixelsOf(page);
    const solid = (r, _g, _b, a) => r === 255 && a === 255;
    expect(outlined.find(solid).count).toBeGreaterThanOrEqual(bare.find(solid).count);
    const [letters, whole] = [bare.find(painted), outlined.find(painted)];
    for (const side of ['left', 'right', 'top', 'bottom'])
      expectNear(Math.abs(whole[side] - letters[side]), strokeWidth, 1);
  }
});

test('the outline’s corners are round', async () => {
  const { page, set, say } = await stage({ width: 400, height: 300 });
  await say('I');
  await set({ fontSize: '120px', bold: true, strokeWidth: 10 });
  const pixels = await pixelsOf(page);
  const { left, top } = pixels.find(white);
  expect([
    pixels.at(left - 6, top - 6)[3],
    pixels.at(left - 9, top - 9)[3],
    pixels.at(left - 9, top + 9)[3],
  ]).toEqual([255, 0, 255]);
});

test('only whole rows show, the newest among them, at any size and after a resize', async () => {
  const { page, set, say } = await stage();
  await say(`${words(9)}\n${words(60, 10)}\n${'x'.repeat(300)} end`);
  for (const [settings, most, tallest] of [
    [{ lineClamp: 1 }, 1, () => Infinity],
    [{ lineClamp: 5, fontSize: '3.7vw', strokeWidth: 10 }, 5, () => Infinity],
    [{ lineClamp: 9, height: '13vw', backgroundEnabled: true }, 9, ({ width }) => width * 0.13],
    [
      {
        lineClamp: 99,
        fontSize: '5vw',
        height: '100vw',
        maxWidth: '140%',
        extras: { position: 'top', margin: 10 },
      },
      99,
      ({ height }) => height * 0.9,
    ],
  ]) {
    await set(settings);
    for (const viewport of [
      { width: 800, height: 600 },
      { width: 3840, height: 2160 },
      { width: 1080, height: 1920 },
      FULL_HD,
    ]) {
      await page.setViewportSize(viewport);
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      const [rows, area] = [await rowsOf(page), await areaOf(page)];
      expect(rows.at(-1).text).toMatch(/end$/);
      if (tallest(viewport) === Infinity) expect(rows).toHaveLength(most);
      expect(area.height).toBeLessThanOrEqual(tallest(viewport) + 1);
      if (most === 9) expect(area.height).toBeGreaterThan(tallest(viewport) - viewport.width * 0.035 - 6);
      for (const row of rows) {
        expect(row.top).toBeGreaterThanOrEqual(Math.max(0, area.y));
        expect(row.bottom).toBeLessThanOrEqual(Math.min(viewport.height, area.y + area.height));
        expect(row.left).toBeGreaterThanOrEqual(Math.max(0, area.x));
        expect(row.right).toBeLessThanOrEqual(Math.min(viewport.width, area.x + area.width));
      }
    }
    // Nothing of the rows that scrolled away is painted.
    expect((await pixelsOf(page)).find(painted).top).toBeGreaterThanOrEqual(
      Math.floor((await areaOf(page)).y),
    );
  }
  expectNear((await areaOf(page)).y, 108, 0.5);
});

test('highlights hug each row with no darker overlap, and the backdrop is padded evenly', async () => {
  const { page, set, say } = await stage();
  await say(`${words(40)}\nShort`);
  await set({ color: 'transparent', strokeWidth: 0, highlight: true, lineClamp: 3 });
  const [pixels, rows] = [await pixelsOf(page), await rowsOf(page)];
  expect(pixels.find((_r, _g, _b, a) => a > 129).count).toBe(0);
  for (const { left, right, top } of rows) {
    expect([left - 30, left - 3, right + 3, right + 30].map((x) => pixels.at(x, top + 25)[3] > 100)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  }

  for (const align of ['center', 'left']) {
    await set({ align, backgroundEnabled: true, lineClamp: 2 });
    const [box, shown] = [(await pixelsOf(page)).find(painted), await rowsOf(page)];
    const gaps = [
      shown[0].top - box.top,
      box.bottom - shown[1].bottom,
      shown[0].left - box.left,
      box.right - shown[0].right,
    ];
    expect(Math.min(...gaps)).toBeGreaterThan(10);
    expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(3);
  }
});

test('each line has its direction, CJK wraps, and the language is set', async () => {
  const { page, set, write } = await stage();
  await set({ currentLang: 'de', fontFamily: 'Georgia' });
  const lines = ['مرحبا بالعالم!', 'שלום עולם', 'Hallo', '字幕'.repeat(30)];
  write('current-subtitle-de.txt', lines.join('\n'));
  await expectLines(page, lines);
  expect(
    await page.$$eval('[data-line]', (all) => all.map((line) => getComputedStyle(line).direction)),
  ).toEqual(['rtl', 'rtl', 'ltr', 'ltr']);
  expect((await rowsOf(page)).length).toBeGreaterThan(4);
  expect(await page.getAttribute('[data-subtitles]', 'lang')).toBe('de');
  expect(await styleOf(page, 'fontFamily')).toMatch(/, serif$/);
});

test('French punctuation never starts a row, at any width', async () => {
  const { page, set, say } = await stage();
  const text = 'Il dit : « Vraiment ? » Oui ! Bien ; alors : « Non ! » Et vous ? Moi : 5 % ; rien !';
  await say(text);
  for (let width = 20; width < 50; width++) {
    await set({ maxWidth: `${width}%`, lineClamp: 20 });
    for (const row of await textsOf(page)) expect(row).not.toMatch(/^[?!:;»%]|«$/);
  }
  await expectLines(page, [text]);
});

/** Grows a line from `start` words on. */
async function expectSteadyRows(start) {
  const { page, set, say } = await stage();
  await set({ lineClamp: 4 });
  let before = [];
  for (let count = start; count < start + 70; count++) {
    await say(words(count));
    const rows = await textsOf(page);
    expect(rows.join('|')).toContain(before.slice(1).join('|'));
    before = rows;
  }
  expect(before).toHaveLength(4);
  expect((await page.textContent('[data-line]')).length).toBeLessThanOrEqual(4000);
}

test('as a line grows, rows already read do not break anew', () => expectSteadyRows(1));
test('nor do they in a line past 4,000 characters', { tags: 'long' }, () => expectSteadyRows(470));

test('a word that is added draws its own line again, and no other', async () => {
  const { page, set, say } = await stage();
  await set({ lineClamp: 2 });
  await say(`${words(60)}\nIt`);
  await page.evaluate(() => {
    window.rewritten = 0;
    new MutationObserver(() => window.rewritten++).observe(document.querySelector('[data-line]'), {
      childList: true,
    });
  });
  await say(`${words(60)}\nIt grows`);
  expect(await page.evaluate(() => window.rewritten)).toBe(0);
  await set({ lineClamp: 3 });
  await expect.poll(() => page.evaluate(() => window.rewritten)).toBe(1);
});

test('roll-up is one 0.4 s transform, with the new words on the page from its start', async () => {
  const { page, set, say } = await stage();
  await say('One\nTwo');
  await page.evaluate(() => {
    window.slides = [];
    new MutationObserver(() => {
      const bottom = document.querySelector('[data-line]:last-child').getBoundingClientRect().bottom;
      const running = document
        .getAnimations()
        .map(
          ({ effect }) =>
            `${Object.keys(effect.getKeyframes()[0]).filter((key) => !/offset|easing|composite/i.test(key))} ${effect.getTiming().duration}`,
        );
      window.slides.push({ running, bottom });
    }).observe(document.body, { subtree: true, childList: true });
  });
  const lastSlide = () => page.evaluate(() => window.slides.at(-1));
  await say('One\nTwo\nThree');
  expect((await lastSlide()).running).toEqual([]);

  await set({ lineClamp: 2, extras: { rollUp: true } });
  await say('One\nTwo\nThree grows');
  expect((await lastSlide()).running).toEqual([]);
  for (let line = 4; line < 12; line++) {
    await say(`${line === 4 ? 'Three grows' : `Line ${line - 1}`}\nLine ${line}`);
    const { running, bottom } = await lastSlide();
    expect(running).toEqual(['transform 400']);
    expect(bottom).toBeGreaterThan(1050);
    expect(bottom).toBeLessThan(1086);
  }
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);

  await page.evaluate(() => (window.slides = []));
  await set({ lineClamp: 2, fontSize: '5vw', extras: { rollUp: true, pace: 20 } });
  await expect.poll(lastSlide).toBeDefined();
  expect(await page.evaluate(() => window.slides.flatMap(({ running }) => running))).toEqual([]);
});

test('the user’s CSS, injected late, applies to the outline too and the rows are fitted again', async () => {
  const { page, set, say } = await stage();
  await set({ lineClamp: 2, strokeWidth: 4 });
  await say(words(14));
  await page.addStyleTag({ content: '[data-line] { text-transform: uppercase; font-size: 90px; }' });
  await expect.poll(async () => (await rowsOf(page)).length).toBe(2);
  const pixels = await pixelsOf(page);
  expectNear(pixels.find(white).left - pixels.find(painted).left, 4, 2);
});

test('the dock sets position, margin, fill and roll-up, and warns of a spoiled key', async () => {
  const { dock: open, server, write } = await onServer();
  write(CURRENT, 'Hello');
  const dock = await open();
  await unfold(dock, 'Position et défilement');
  await dock.selectOption('[name="extras.position"]', 'top');
  await slider(dock, 'extras.margin').fill('12');
  await dock.check('[name="extras.fillPage"]');
  await dock.check('[name="extras.rollUp"]');
  await expect
    .poll(async () => (await server.settings()).extras)
    .toEqual({ position: 'top', margin: 12, fillPage: true, rollUp: true });

  await dock.check('[name=backgroundEnabled]');
  expect(await dock.getByText('translucide').count()).toBe(0);
  await click(dock, 'Vert');
  await expectText(dock.getByText('translucide'), /: fond global\.$/);
  await slider(dock, 'backgroundColorsubstitleOpacity').fill('1');
  expect(await dock.getByText('translucide').count()).toBe(0);
});

test('whether the background fills the page outlives a key’s shade, and no other colour', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  const expectCorner = (pixel) => expect.poll(async () => (await pixelsOf(page)).at(2, 2)).toEqual(pixel);
  const fill = dock.locator('[name="extras.fillPage"]');
  await click(dock, 'Bleu');
  await fill.uncheck();
  await click(dock, 'Vert');
  await expectCorner([0, 255, 0, 255]);
  await enter(textField(dock, 'backgroundColor'), '#00b140');
  await expectCorner([0, 177, 64, 255]);
  await enter(textField(dock, 'backgroundColor'), '#202020');
  await expectCorner([0, 0, 0, 0]);
  await click(dock, 'Salle');
  await expectCorner([0, 0, 0, 255]);
  await enter(textField(dock, 'backgroundColor'), '#800000');
  await expectCorner([0, 0, 0, 0]);
  await expectStatus(dock, /ne couvre plus/);
  await fill.check();
  await enter(textField(dock, 'backgroundColor'), '#000080');
  await expectCorner([0, 0, 128, 255]);
});
