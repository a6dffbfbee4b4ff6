// The specification's editors, against an API written from the specification.

import { expect, test } from 'vitest';
import { stopClock } from '../support/browser.js';
import {
  button,
  click,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  openTab,
  optionsOf,
  slider,
  textField,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { expectLines, styleOf } from '../support/screen.js';
import { hosted, inObs } from '../support/setups.js';
import { EDITOR_DEFAULTS } from '../support/spec-api.js';

const expectStored = (api, fields, page = 1) => expect.poll(() => api.settings[page]).toMatchObject(fields);

test.each([
  [1, 'Zone', EDITOR_DEFAULTS, '/save-vmixsubtitle-settings1'],
  [2, "Zone d'affichage", { ...EDITOR_DEFAULTS, currentLang: 'fr' }, '/save-vmixsubtitle-settings'],
])(
  'editor %i loads, shows its fieldsets, and posts exactly the 22 fields',
  async (page, zone, defaults, path) => {
    const { dock: open, api } = await hosted();
    const dock = await open(page);
    const legends = await dock.locator('#style legend').allTextContents();
    expect(legends.slice(0, 9)).toEqual([
      'Texte',
      'Style',
      'Contour',
      zone,
      'Fond',
      'Fond global',
      'Surlignage',
      'Langue',
      'Affichage',
    ]);
    expect(await styleOf(dock, 'backgroundColor', '.dock')).toBe('rgb(29, 31, 38)');
    expect(await slider(dock, 'opacity').count()).toBe(page === 2 ? 1 : 0);
    expect(await jsonOf(dock)).toEqual(defaults);
    await expect.poll(api.calls).toContain('GET /list-vmixsubtitle-presets');
    expect(api.posts()).toEqual([]);
    const notice = dock.getByText('à la première modification');
    expect(await notice.count()).toBe(page === 2 ? 1 : 0);

    await dock.check('[name=bold]');
    await expect.poll(api.posts).toEqual([{ ...defaults, bold: true }]);
    expect(api.calls()).toContain(`POST ${path}`);
    expect(await notice.count()).toBe(0);
  },
);

test('every control has the specification’s range or choices, and sets its field', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open(2);
  for (const [name, expected] of Object.entries({
    fontSize: '1 5 0.1 2.5vw',
    strokeWidth: '0 10 0.5 2 px',
    maxWidth: '20 100 1 80%',
    height: '10 100 1 56.25vw',
    backgroundColorOpacity: '0.1 1 0.1 50 %',
    highlightOpacity: '0.1 1 0.1 100 %',
    backgroundColorsubstitleOpacity: '0 1 0.05 50 %',
    opacity: '0 1 0.05 100 %',
  })) {
    const read = ({ min, max, step, nextElementSibling: shown }) =>
      [min, max, step, shown.value ?? shown.textContent].join(' ');
    expect(await slider(dock, name).evaluate(read)).toBe(expected);
  }
  expect(await optionsOf(dock, 'fontFamily')).toEqual(['Arial', 'Georgia', 'Courier New', 'Verdana']);
  expect(await optionsOf(dock, 'align')).toEqual(['left', 'center', 'justify']);
  expect(await optionsOf(dock, 'currentLang')).toEqual(['fr', 'en', 'es', 'de', 'it']);

  const sliders = {
    fontSize: '3.1vw',
    strokeWidth: 4.5,
    maxWidth: '55%',
    height: '30vw',
    backgroundColorOpacity: 0.3,
    highlightOpacity: 0.7,
    backgroundColorsubstitleOpacity: 0.15,
    opacity: 0.85,
  };
  const colors = {
    color: '#112233',
    strokeColor: '#223344',
    backgroundColor: '#334455',
    highlightColor: '#445566',
    backgroundColorsubstitle: '#556677',
  };
  const choices = { fontFamily: 'Courier New', align: 'justify', currentLang: 'it' };
  const flags = { bold: true, italic: true, highlight: true, backgroundEnabled: true, hideSubtitles: true };
  for (const [name, value] of Object.entries(sliders))
    await slider(dock, name).fill(String(Number.parseFloat(value)));
  for (const [name, value] of Object.entries(colors)) await enter(textField(dock, name), value);
  for (const [name, value] of Object.entries(choices)) await dock.selectOption(`select[name=${name}]`, value);
  for (const name of Object.keys(flags)) await dock.check(`[name=${name}]`);
  await click(dock, 'Une ligne de plus');
  const expected = { ...sliders, ...colors, ...choices, ...flags, lineClamp: 7 };
  expect(await jsonOf(dock)).toEqual(expected);
  await expect.poll(() => api.settings[2]).toEqual(expected);
  expect(api.settings[1]).toBeNull();
});

test('the quick backgrounds, the picker and the line buttons', async () => {
  const { dock: open, api, store } = await hosted();
  await store({ lineClamp: 2 });
  const dock = await open();
  await click(dock, 'Transparent');
  await expectStored(api, { backgroundColor: 'transparent', backgroundColorOpacity: 0.5 });
  await click(dock, 'Vert');
  await expectStored(api, { backgroundColor: '#00ff00', backgroundColorOpacity: 1 });
  await click(dock, 'Bleu');
  await expectStored(api, { backgroundColor: '#0000ff' });

  await click(dock, 'Nuancier du texte');
  await dock.locator('.react-colorful__saturation [role=slider]').press('ArrowDown');
  await expectStored(api, { color: '#f2f2f2' });

  await click(dock, 'Une ligne de moins');
  await click(dock, 'Une ligne de moins');
  expect((await jsonOf(dock)).lineClamp).toBe(1);
  await expectStored(api, { lineClamp: 1 });
});

test('a text field applies when valid and paused, or on Enter; half a value never goes out', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open(1, undefined, stopClock);
  async function typeSlowly(field, text) {
    await field.fill('');
    for (const key of text) {
      await field.pressSequentially(key);
      await dock.clock.runFor(1000);
    }
  }
  const [width, color] = [textField(dock, 'maxWidth'), textField(dock, 'color')];
  await typeSlowly(width, '60%');
  await expectStored(api, { maxWidth: '60%' });
  await enter(width, 'large');
  await expectText(dock.locator('main'), /Longueur attendue/);
  await enter(width, '62,5 %');
  await expectStored(api, { maxWidth: '62.5%' });
  await enter(textField(dock, 'height'), '40');
  await expectStored(api, { height: '40vw' });
  await width.fill('1200px');
  await width.blur();
  await expectStored(api, { maxWidth: '1200px' });
  await typeSlowly(color, '#ff0000');
  await expectStored(api, { color: '#ff0000' });
  await color.fill('#00f0');
  await color.blur();
  await enter(color, '#ff0');
  await expectStored(api, { color: '#ff0' });
  const posted = (name) => [...new Set(api.posts().map((settings) => settings[name]))];
  expect(posted('maxWidth')).toEqual(['60%', '62.5%', '1200px']);
  expect(posted('color')).toEqual(['#ffffff', '#ff0000', '#ff0']);
});

test('an editor’s controls wait for its settings, then show a font that it does not offer', async () => {
  const { overlay, api, store, skip } = await hosted();
  await store({ color: '#123456', fontFamily: 'Roboto' });
  api.fault = FAULTS.down;
  const dock = await overlay('dock.html');
  await expectStatus(dock, /Réglages non chargés/);
  expect(await dock.isDisabled('[name=bold]')).toBe(true);
  expect(await button(dock, 'Masquer').isDisabled()).toBe(true);
  expect(dock.errors.join()).toMatch(/Erreur chargement des réglages/);
  api.fault = null;
  await skip(5000);
  await dock.check('[name=bold]');
  await expectStored(api, { color: '#123456', bold: true });
  expect(await dock.inputValue('select[name=fontFamily]')).toBe('Roboto');
});

test('the top bar switches page, tells each page’s state and hides the subtitles', async () => {
  const { dock: open, api, store } = await hosted();
  await store({ currentLang: 'de' }, 2);
  const dock = await open();
  await dock.locator('[data-json]').scrollIntoViewIfNeeded();
  expect((await button(dock, 'Masquer').boundingBox()).y).toBeGreaterThanOrEqual(0);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await click(dock, 'Masquer');
  await expectStored(api, { hideSubtitles: true }, 2);
  await expectText(dock.locator('nav'), 'Page 1 EN aucun fichier Page 2 DE masqué');
  await click(dock, 'Afficher');
  await expectStored(api, { hideSubtitles: false }, 2);
});

test('the dock never scrolls sideways at 280 px, and has columns when wide', async () => {
  const { dock: open, api, store } = await hosted();
  const long = 'W'.repeat(120);
  api.presets.set(long, {});
  await store({
    fontFamily: long,
    fontSize: 'calc(1vw + 12.345px)',
    show: { message: long, glossary: [{ from: long, to: long }] },
  });
  const dock = await open(1, { width: 280, height: 700 });
  await dock.$$eval('details', (all) => all.map((details) => details.setAttribute('open', '')));
  for (const tab of ['Direct', 'Conduite', 'Glossaire', 'Sorties', 'Connexion', 'Style']) {
    await openTab(dock, tab);
    const widths = await dock.$$eval('html, .dock, .tab-panel', (all) =>
      all.map((each) => each.scrollWidth - each.clientWidth),
    );
    expect(Math.max(...widths), tab).toBe(0);
  }
  await dock.setViewportSize({ width: 1280, height: 800 });
  const lefts = await dock.$$eval('#style legend', (all) =>
    all.map((legend) => Math.round(legend.getBoundingClientRect().left)),
  );
  expect(new Set(lefts).size).toBe(2);
});

test('Tab reaches every control, and the keys work them', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open(2);
  const reached = new Set();
  for (let step = 0; step < 70; step++) {
    await dock.keyboard.press('Tab');
    const name = await dock.evaluate(() => document.activeElement.name || document.activeElement.ariaLabel);
    reached.add(name);
    if (name === 'strokeWidth') await dock.keyboard.press('ArrowRight');
    if (name === 'italic') await dock.keyboard.press('Space');
    if (name === 'Une ligne de plus') await dock.keyboard.press('Enter');
    if (name === 'preset') break;
  }
  expect(Object.keys(EDITOR_DEFAULTS).filter((name) => !reached.has(name))).toEqual(['lineClamp']);
  await expectStored(api, { strokeWidth: 2.5, italic: true, lineClamp: 7 }, 2);
});

test('a fresh page 2 stays in English while only that has text, and else says that it will switch', async () => {
  const { overlay, dock: open, write } = await inObs();
  write('current-subtitle-page2.txt', 'Hello');
  const [page, dock] = [await overlay('overlay2.html'), await open(2)];
  await expect.poll(() => jsonOf(dock)).toMatchObject({ currentLang: 'en' });
  write('current-subtitle-page2-fr.txt', 'Bonjour');
  for (const tab of ['Direct', 'Sorties']) {
    await openTab(dock, tab);
    await dock.getByText('passera en français').waitFor();
  }
  await click(dock, 'Garder cette langue');
  await expect.poll(() => jsonOf(dock)).toMatchObject({ currentLang: 'en' });
  await expectLines(page, ['Hello']);
});
