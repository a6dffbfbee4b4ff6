// The dock, laid out for a show, and Home.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  button,
  click,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  lineItem,
  slider,
  textField,
  unfold,
} from '../support/dock.js';
import { expectLines, expectNear, rowsOf } from '../support/screen.js';
import { CURRENT, inObs, onServer, SETUPS } from '../support/setups.js';

const NARROW = { width: 300, height: 700 };

/** Whether a click on its middle would reach it, with no scrolling. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
const optionsOf = (dock, name) =>
  dock.$$eval(`[name=${name}] option`, (all) => all.map(({ value }) => value));

test('at 300×700 the lines come first, each section is one click away, and styling keeps the preview', async () => {
  const { dock: open, server, overlay } = await onServer();
  await server.post('/text', 'Hello.');
  const [, dock] = [await overlay(), await open(1, NARROW)];
  expect(await isInView(lineItem(dock, 'Hello.'))).toBe(true);
  for (const [section, control, styles] of [
    ['Connexion', dock.getByLabel('Dossier des textes')],
    ['Modèles', button(dock, 'Écran de salle'), true],
    ['Transcription', dock.locator('[name=session]')],
    ['Style', slider(dock, 'fontSize'), true],
    ['Export', button(dock, 'Exporter')],
    ['Langue', dock.locator('[name=currentLang]'), true],
    ['Position', slider(dock, 'extras.raisedMargin'), true],
    ['Rythme', slider(dock, 'extras.pace'), true],
    ['Retard', slider(dock, 'show.delay'), true],
    ['Presets', dock.locator('[name=preset]'), true],
    ['Glossaire', dock.getByLabel('Mot reçu')],
    ['Direct', lineItem(dock, 'Hello.')],
  ]) {
    await click(dock, section);
    const wanted = [control, ...['Masquer', 'Effacer', 'Relever'].map((name) => button(dock, name))];
    if (styles) wanted.push(dock.locator('.preview'));
    expect(await Promise.all(wanted.map(isInView)), section).toEqual(wanted.map(() => true));
  }
});

test('« Relever » lifts the text, and a double click on a switch only acts once', async () => {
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
  await button(dock, 'Masquer').dblclick({ delay: 80 });
  expect(await jsonOf(dock)).toMatchObject({ hideSubtitles: true });
});

test('languages and fonts can be added, and the server offers those of its folder', async () => {
  const { overlay, dock: open, write } = await onServer();
  write('current-subtitle-uk.txt', 'Привіт');
  const [page, dock] = [await overlay(), await open()];
  await expectText(dock.locator('.desk'), /du texte en ukrainien \(uk\)/);
  await dock.selectOption('[name=currentLang]', 'uk');
  await expectLines(page, ['Привіт']);
  await click(dock, 'Ajouter une langue');
  await enter(dock.locator('dialog input'), '../x');
  await expectText(dock.getByRole('alert'), /Langue inconnue/);
  await enter(dock.locator('dialog input'), 'Neerlandais');
  await click(dock, 'Ajouter une police');
  await enter(dock.locator('dialog input'), 'Police Absente');
  await expectStatus(dock, /pas installée/);

  const other = await open();
  expect(await optionsOf(other, 'currentLang')).toEqual(['fr', 'en', 'es', 'de', 'it', 'nl', 'uk']);
  expect(await jsonOf(other)).toMatchObject({
    currentLang: 'uk',
    fontFamily: 'Arial',
    show: { languages: ['nl'] },
  });
  expect(await other.getByText('pas installée').count()).toBe(0);
  await other.selectOption('[name=fontFamily]', 'Police Absente');
  await expectText(other.locator('#style'), /« Police Absente » n’est pas installée/);
});

test.each(SETUPS)('page 2 can read page 1’s texts, in its own language: %s', async (_, start) => {
  const { overlay, dock: open, write, store } = await start();
  await store({ show: { source: { current: 'direct-{lang}.txt' } } });
  await store({ currentLang: 'de' }, 2);
  write('direct-de.txt', 'Hallo');
  const [page, dock] = [await overlay('overlay2.html'), await open(2)];
  await click(dock, 'Mêmes textes que la page 1');
  await expectLines(page, ['Hallo']);
  await click(dock, 'Mêmes textes que la page 1');
  await expectLines(page, []);
});

test('a fresh page 2 that takes page 1’s texts takes its language too', async () => {
  const { overlay, dock: open, write } = await onServer();
  write(CURRENT, 'Hello');
  await click(await open(2), 'Mêmes textes que la page 1');
  await expectLines(await overlay('overlay2.html'), ['Hello']);
});

test('a path of page 1 cannot be copied to page 2', async () => {
  const dock = await (await inObs()).dock();
  await unfold(dock, 'Connexion');
  await enter(textField(dock, 'current1'), 'C:\\Direct\\live.txt');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expectText(dock.locator('#langue'), /ne se copie pas/);
  expect(await button(dock, 'Mêmes textes que la page 1').isDisabled()).toBe(true);
});

test.each(SETUPS)('Home, reached from an editor, says what to write and to open: %s', async (_, start) => {
  const { dock: open, write, folder, server, texts, base } = await start();
  const dock = await open();
  await dock.getByRole('link', { name: 'Accueil' }).click();
  const card = dock.getByRole('region', { name: 'Page 1' });
  await expectText(
    card,
    texts ? texts.base + CURRENT : join(server?.texts ?? join(folder, 'texts'), CURRENT),
  );
  await expectText(card, folder ? join(folder, 'overlay1.html') : `${base}overlay1.html`);
  await expectText(card, /Aucun texte pour l’instant/);
  write(CURRENT, 'Hello');
  await expectText(card, /Texte reçu il y a \d+ s/);
  await click(dock, 'Sous-titres – Page 1');
  await expectLines(dock, ['Hello']);
  await dock.getByRole('link', { name: 'Retour à l’accueil' }).click();
  await card.waitFor();
});
