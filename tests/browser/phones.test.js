// reader.html, from the server and as a static file, and the dock's panel for it.
import { expect, test } from 'vitest';
import { button, click, correct, expectText, lineItem, openTab, unfold } from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { openPhone, setLocked } from '../support/phone.js';
import { expectLines, recordScreen, styleOf } from '../support/screen.js';
import { HISTORY, hosted, inObs, onServer } from '../support/setups.js';

const BOTH = [
  ['server', onServer],
  ['hosted', hosted],
];
const history = (lang) => `historical-subtitles-${lang}.txt`;
const numbered = (count, from = 1) => Array.from({ length: count }, (_, index) => `Line ${from + index}.`);
const asFile = (lines) => `${lines.join('\n')}\n`;
const options = (phone) => phone.locator('select[name=lang] option').allTextContents();
const control = (phone, name) => phone.locator(`[data-label=${name}]`);

const inView = (phone) =>
  phone.$$eval('[data-line]', (lines) => {
    const view = document.querySelector('main').getBoundingClientRect();
    const isIn = ({ top, bottom }) => top >= view.top && bottom <= view.bottom;
    return lines.filter((line) => isIn(line.getBoundingClientRect())).map((line) => line.textContent);
  });

test.each(BOTH)(
  '%s: it starts in the phone’s language, names each in itself, and remembers',
  async (_, start) => {
    const setup = await start();
    await setup.store({ currentLang: 'fr', show: { languages: ['ar'] } });
    for (const [lang, text] of Object.entries({ fr: 'Bonsoir.', es: '<b>Buenas</b>', ar: 'مساء الخير.' }))
      setup.write(history(lang), `${text}\n`);

    await expectLines(await openPhone(setup, '', ['ja']), ['Bonsoir.']);
    const phone = await openPhone(setup, '', ['es-MX', 'fr']);
    await expectLines(phone, ['<b>Buenas</b>']);
    await expect.poll(() => options(phone)).toEqual(['العربية', 'Español', 'Français']);
    await phone.selectOption('[name=lang]', 'ar');
    await expectLines(phone, ['مساء الخير.']);
    await control(phone, 'larger').click();
    await control(phone, 'theme').click();
    await phone.reload();
    await expectLines(phone, ['مساء الخير.']);
    expect([await styleOf(phone, 'direction'), await styleOf(phone, 'fontSize')]).toEqual(['rtl', '26px']);
    expect(await styleOf(phone, 'backgroundColor', 'body')).toBe('rgb(0, 0, 0)');
    await expectLines(await openPhone(setup, '?lang=fr'), ['Bonsoir.']);
  },
);

test('it follows the newest line unless the reader has scrolled up', async () => {
  const setup = await onServer();
  setup.write(HISTORY, asFile(numbered(230)));
  const phone = await openPhone(setup);
  await expectLines(phone, numbered(200, 31));
  expect((await inView(phone)).at(-1)).toBe('Line 230.');

  await phone.mouse.move(180, 300);
  await phone.mouse.wheel(0, -2000);
  await control(phone, 'newest').waitFor();
  await expect.poll(async () => (await inView(phone)).at(-1)).toMatch(/^Line 18\d/);
  const reading = await inView(phone);
  setup.append(HISTORY, asFile(numbered(5, 231)));
  await expectLines(phone, numbered(200, 36));
  expect(await inView(phone)).toEqual(reading);

  await control(phone, 'newest').click();
  setup.append(HISTORY, 'Last.\n');
  await expect.poll(async () => (await inView(phone)).at(-1)).toBe('Last.');
  expect(await control(phone, 'newest').isVisible()).toBe(false);
});

test.each(BOTH)('%s: it obeys the dock, in a language that is not on air too', async (_, start) => {
  const setup = await start();
  await setup.store({ show: { masked: ['caramba'] } });
  setup.write(history('es'), 'Hola, caramba.\nUn secreto.\nSeñor Dupond.\n');
  const [phone, dock] = [await openPhone(setup, '?lang=es'), await setup.dock()];
  await expectLines(phone, ['Hola, *******.', 'Un secreto.', 'Señor Dupond.']);

  await openTab(dock, 'Sorties');
  if (setup.server) await expectText(dock.locator('#telephones'), /1 lecteur connecté/);
  await unfold(dock, 'Relire une autre');
  await dock.selectOption('[name=alsoListed]', 'es');
  await dock.reload();
  await openTab(dock, 'Direct');
  const mended = ['Hola, *******.', 'Señora Dupont.'];
  async function expectAtNextPoll(lines) {
    if (setup.api) await setup.skip(5000);
    await expectLines(phone, lines);
  }
  await click(lineItem(dock, 'secreto'), 'Retirer');
  await correct(dock, 'Dupond', 'Señora Dupont.');
  await expectText(lineItem(dock, 'Dupont'), /corrigée/);
  await expectAtNextPoll(mended);
  await expectLines(await openPhone(setup, '?lang=es'), mended);
  for (const [name, lines] of [
    ['Masquer', []],
    ['Afficher', mended],
    ['Effacer', []],
  ]) {
    await Promise.all([dock.waitForResponse('**/save-*'), click(dock, name)]);
    await expectAtNextPoll(lines);
  }
  setup.append(history('es'), 'Seguimos.\n');
  await expectLines(phone, ['Seguimos.']);
});

test('only final lines are in the live region, and a line keeps its element', async () => {
  const setup = await onServer();
  await setup.server.post('/text', 'One.');
  const phone = await openPhone(setup);
  await setup.server.post('/text', { text: 'two and', final: false });
  await expectLines(phone, ['One.', 'two and']);
  const spoken = () => phone.locator('[aria-live=polite] [data-line]').allTextContents();
  expect(await spoken()).toEqual(['One.']);
  const draft = await phone.locator('[data-line]').last().elementHandle();
  await setup.server.post('/text', 'Two and three.');
  await expect.poll(spoken).toEqual(['One.', 'Two and three.']);
  expect(await draft.textContent()).toBe('Two and three.');
});

test('it shows that the server is gone, keeps its lines, and catches up', async () => {
  const setup = await onServer();
  await setup.server.post('/text?lang=es', 'Uno.');
  const phone = await openPhone(setup, '?lang=es');
  await expectLines(phone, ['Uno.']);
  const states = await recordScreen(phone);
  await setup.server.stop('SIGKILL');
  await expectText(phone.getByRole('status'), /Sin conexión/);
  setup.append(history('es'), 'Dos.\n');
  await setup.server.again();
  await expectLines(phone, ['Uno.', 'Dos.']);
  expect(await phone.locator('.cut-off').isVisible()).toBe(false);
  expect(await states()).not.toContain('');
});

test('past the server’s limit, a phone polls and an overlay is still pushed to', async () => {
  const setup = await onServer({ args: ['--max-readers', '1'] });
  await setup.server.post('/text', 'One.');
  await expectLines(await openPhone(setup), ['One.']);
  const polls = [];
  const noting = (page) => page.on('request', (request) => polls.push(new URL(request.url()).pathname));
  const [phone, overlay] = [
    await openPhone(setup, '', ['en'], noting),
    await setup.overlay(undefined, undefined, noting),
  ];
  await setup.server.post('/text', 'Two.');
  for (const page of [phone, overlay]) await expectLines(page, ['One.', 'Two.']);
  expect(polls).toContain('/audience');
  expect(polls).not.toContain('/lines');
});

test('hosted: every phone makes the same few reads, and says when they fail', async () => {
  const setup = await hosted();
  setup.write(HISTORY, 'One.\n');
  const phone = await openPhone(setup);
  await expectLines(phone, ['One.']);
  for (const host of [setup.api, setup.texts]) host.fault = FAULTS.down;
  await expectText(phone.getByRole('status'), /No connection/);
  setup.append(HISTORY, 'Two.\n');
  for (const host of [setup.api, setup.texts]) host.fault = null;
  await expectLines(phone, ['One.', 'Two.']);
  await phone.locator('.cut-off').waitFor({ state: 'hidden' });

  const requests = [...setup.api.requests, ...setup.texts.requests];
  const kinds = requests.map(({ method, url, headers }) => [
    method,
    url.search,
    headers.pragma,
    headers.cookie,
  ]);
  expect(new Set(kinds.map(String))).toEqual(new Set(['GET,,,']));
});

test('hosted: what was hidden while the screen was locked does not show at the unlocking', async () => {
  const setup = await hosted();
  setup.write(HISTORY, 'One.\n');
  const phone = await openPhone(setup);
  await expectLines(phone, ['One.']);
  const states = await recordScreen(phone);
  await setLocked(phone, true);
  await setup.store({ show: { masked: ['secret'] } });
  setup.append(HISTORY, 'A secret.\n');
  setup.api.delay = 1500;
  await setLocked(phone, false);
  await expectLines(phone, ['One.', 'A ******.']);
  expect((await states()).join()).not.toContain('secret');
});

test('the dock says what an open main port exposes, and gives the audience’s port with no token', async () => {
  const setup = await onServer({
    args: ['--host', '0.0.0.0', '--token', 'jeton-secret', '--audience-port', '0'],
  });
  const dock = await setup.browser.open(`${setup.base}dock.html?token=jeton-secret#/substitlesetting2`);
  await openTab(dock, 'Sorties');
  const panel = dock.locator('#telephones');
  const printed = /Téléphones.*(http:\S+)/.exec(setup.server.stdout)[1];
  // A machine with no network has no such address.
  if (printed.includes('127.0.0.1')) return expectText(panel, /sur aucun réseau/);
  await expectText(panel, /Le port principal est ouvert au réseau.*non masqués/);
  expect(await dock.getByLabel('Adresse pour le public').inputValue()).toBe(`${printed}?page=2`);
  await click(dock, 'Agrandir, pour projeter ou imprimer');
  await dock.getByRole('dialog').getByRole('img', { name: 'QR code' }).waitFor();
  expect(await panel.innerHTML()).not.toContain('jeton-secret');
});

test('the dock closes and opens the audience’s port, where a phone stays awake after a tap', async () => {
  const setup = await onServer({ args: ['--audience-port', '0'] });
  const dock = await openTab(await setup.dock(), 'Sorties');
  for (const name of ['Fermer le port des téléphones', 'Valider']) await click(dock, name);
  await expectText(dock.locator('#telephones'), /Ouvrez-leur un port/);
  expect(await dock.locator('.qr').count()).toBe(0);
  await click(dock, 'Ouvrir aux téléphones');
  await button(dock, 'Fermer le port des téléphones').waitFor();

  await setup.server.post('/text', 'One.');
  // As on a hall's plain http:// address.
  const phone = await openPhone(setup, '', ['en'], (page) =>
    page.addInitScript(() => delete Navigator.prototype.wakeLock),
  );
  await phone.getByText('One.').click();
  const readVideo = () =>
    phone.locator('video').evaluate(({ paused, muted, currentTime }) => [paused, muted, currentTime > 0]);
  await expect.poll(readVideo).toEqual([false, true, true]);
});

test('in OBS alone, the dock says what to do instead of giving a code', async () => {
  const dock = await openTab(await (await inObs()).dock(), 'Sorties');
  await expectText(dock.locator('#telephones'), /Il faut le serveur/);
  expect(await dock.locator('.qr').count()).toBe(0);
});
