// The top bar's acts, the lists of languages and fonts, and Home.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  button,
  chooseInMenu,
  click,
  enter,
  expectCheck,
  expectStatus,
  expectText,
  jsonOf,
  openTab,
  optionsOf,
  textField,
  UNDO,
  unfold,
} from '../support/dock.js';
import { expectLines, expectNear, rowsOf } from '../support/screen.js';
import { CURRENT, inObs, onServer } from '../support/setups.js';

test('« Relever » lifts the text or says why not, and a double click on a switch only acts once', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Hello']);
  const bottom = async () => (await rowsOf(page))[0].bottom;
  const low = await bottom();
  await button(dock, 'Relever').dblclick({ delay: 80 });
  await expect.poll(bottom).toBeLessThan(low);
  expectNear(low - (await bottom()), 0.2 * 540, 1);
  await click(dock, 'Rabaisser');
  await expect.poll(bottom).toBe(low);
  await click(dock, 'Vertical');
  await expect.poll(bottom).toBeLessThan(low);
  await button(dock, 'Relever').press('Enter');
  const warning = dock.getByText('déjà assez haut');
  await warning.waitFor();
  await click(dock, 'Cinéma');
  await expectStatus(dock, /Cinéma/);
  await warning.waitFor({ state: 'detached' });
  await click(dock, 'Vertical');
  await warning.waitFor();
  await click(dock, 'Rabaisser');
  await warning.waitFor({ state: 'detached' });
  await button(dock, 'Masquer').dblclick({ delay: 80 });
  expect(await jsonOf(dock)).toMatchObject({ hideSubtitles: true });
});

test('languages and fonts can be added, and the server offers those of its folder', async () => {
  const { overlay, dock: open, write, server } = await onServer();
  write('current-subtitle-uk.txt', 'Привіт');
  const [page, dock] = [await overlay(), await open()];
  await expectCheck(dock, /texte (arrive )?en ukrainien \(uk\)/);
  await click(dock, 'Passer en ukrainien');
  await openTab(dock, 'Style');

  await expectLines(page, ['Привіт']);
  await click(dock, 'Ajouter une langue');
  await enter(dock.locator('dialog input'), '../x');
  await expectText(dock.getByRole('alert'), /Langue inconnue/);
  await enter(dock.locator('dialog input'), 'Neerlandais');
  await click(dock, 'Ajouter une police');
  await enter(dock.locator('dialog input'), 'Police Absente');
  await expectStatus(dock, /pas installée/);

  await expect.poll(async () => (await server.settings()).show.fonts).toEqual(['Police Absente']);
  await dock.reload();
  await expect.poll(() => optionsOf(dock, 'currentLang')).toEqual(['fr', 'en', 'es', 'de', 'it', 'nl', 'uk']);
  expect(await jsonOf(dock)).toMatchObject({
    currentLang: 'uk',
    fontFamily: 'Arial',
    show: { languages: ['nl'] },
  });
  expect(await dock.getByText('pas installée').count()).toBe(0);
  await dock.selectOption('[name=fontFamily]', 'Police Absente');
  await expectText(dock.locator('#style'), /« Police Absente » n’est pas installée/);
});

test('page 2 can read page 1’s texts: in page 1’s language if it has none, and then in its own', async () => {
  const { overlay, dock: open, write, store } = await onServer();
  await store({ show: { source: { current: 'direct-{lang}.txt' } } });
  write('direct-en.txt', 'Hello');
  write('direct-de.txt', 'Hallo');
  const [page, dock] = [await overlay('overlay2.html'), await open(2)];
  await click(dock, 'Mêmes textes que la page 1');
  await expectLines(page, ['Hello']);
  await dock.selectOption('[name=currentLang]', 'de');
  await expectLines(page, ['Hallo']);
  await click(dock, 'Mêmes textes que la page 1');
  await expectLines(page, []);
  await click(dock, 'Mêmes textes que la page 1');
  await expectLines(page, ['Hallo']);
});

test('a path of page 1 cannot be copied to page 2', async () => {
  const dock = await (await inObs()).dock();
  await unfold(dock, 'Textes');
  await enter(textField(dock, 'current1'), 'C:\\Direct\\live.txt');
  await openTab(dock, 'Style');

  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expectText(dock.locator('#langue'), /ne se copie pas/);
  expect(await button(dock, 'Mêmes textes que la page 1').isDisabled()).toBe(true);
});

test('Home, reached from an editor, says what to write and to open', async () => {
  const { dock: open, write, folder } = await inObs();
  const dock = await open();
  await chooseInMenu(dock, 'Accueil');
  const card = dock.getByRole('region', { name: 'Page 1' });
  for (const text of [
    join(folder, 'texts', CURRENT),
    join(folder, 'overlay1.html'),
    /Aucun texte pour l’instant/,
  ])
    await expectText(card, text);
  write(CURRENT, 'Hello');
  await expectText(card, /Texte reçu il y a \d+ s/);
  await click(dock, 'Sous-titres – Page 1');
  await expectLines(dock, ['Hello']);
  await dock.getByRole('link', { name: 'Retour à l’accueil' }).click();
  await card.waitFor();
});

test('with a server, Home names that server’s folder and address', async () => {
  const { overlay, server, base } = await onServer();
  const card = (await overlay('index.html')).getByRole('region', { name: 'Page 1' });
  for (const text of [join(server.texts, CURRENT), `${base}overlay1.html`]) await expectText(card, text);
});

test('opening a colour picker at 1280 px moves nothing', async () => {
  const dock = await (await inObs()).dock(1, { width: 1280, height: 800 });
  const places = () =>
    dock.$$eval('#style input', (all) => all.map((input) => JSON.stringify(input.getBoundingClientRect())));
  const before = await places();
  for (const of of ['du texte', 'du contour', 'du fond', 'du fond global', 'du surlignage']) {
    await click(dock, `Nuancier ${of}`);
    await dock.locator('.picker').waitFor();
    expect(await places()).toEqual(before);
    await click(dock, `Nuancier ${of}`);
  }
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
});
