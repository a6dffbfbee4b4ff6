// No slip of the operator's loses work or changes the air.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  addToGlossary,
  button,
  click,
  connectToObs,
  enter,
  expectNotice,
  expectStatus,
  expectText,
  jsonOf,
  paste,
  presetNames,
  savePreset,
  textField,
  unfold,
} from '../support/dock.js';
import { FAULTS } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines, pixelsOf } from '../support/screen.js';
import { CURRENT, hosted, inObs, onServer, SETUPS } from '../support/setups.js';
import { EDITOR_DEFAULTS } from '../support/spec-api.js';

const UNDO = 'Annuler la modification';
const PRESET = 'select[name=preset]';
const entry = (from) => ({ from, to: from.toUpperCase() });
const add = (dock, from) => addToGlossary(dock, from, from.toUpperCase());
const exportOf = (fields) =>
  JSON.stringify({ format: 'surtitre-export', version: 1, presets: [], ...fields });

describe('a fresh page 2 with English text stays in English', () => {
  test.each([
    ['hide and show', ['Masquer', 'Afficher']],
    ['a key colour', ['Vert']],
    ['a message', ['Texte d’exemple', 'Retour au direct']],
    ['a template, undone', ['Modèles', 'Contraste élevé', UNDO]],
  ])('%s', async (_, presses) => {
    const { overlay, dock: open, write, server } = await onServer();
    write('current-subtitle-page2.txt', 'Hello');
    const [page, dock] = [await overlay('overlay2.html'), await open(2)];
    for (const name of presses) await click(dock, name);
    await expect.poll(() => server.settings(2)).toMatchObject({ currentLang: 'en', hideSubtitles: false });
    await expectLines(page, ['Hello']);
  });

  test('with French text too, the dock says that the first save will switch', async () => {
    const { dock: open, write } = await inObs();
    write('current-subtitle-page2.txt', 'Hello');
    write('current-subtitle-page2-fr.txt', 'Bonjour');
    const dock = await open(2);
    await expectNotice(dock, /passera en français/);
    await click(dock, 'Garder cette langue');
    expect(await jsonOf(dock)).toMatchObject({ currentLang: 'en' });
  });

  test('« Nouvelle séance » leaves it unset until it has text', async () => {
    const { dock: open, server } = await onServer();
    const dock = await open();
    await click(dock, 'Nouvelle séance');
    await click(dock, 'Valider');
    await expectStatus(dock, /effacées/);
    expect(await server.settings(2)).toHaveProperty('error');
  });
});

async function withPresets(settings = {}) {
  const setup = await hosted();
  await setup.store(settings);
  setup.api.presets
    .set('Un', { bold: true, currentLang: 'de', hideSubtitles: false })
    .set('Deux', { italic: true });
  const dock = await setup.dock();
  await expect.poll(() => presetNames(dock)).toEqual(['Un', 'Deux']);
  return { ...setup, dock };
}

test('undoing a preset hides the text again, and « Style seulement » never shows it', async () => {
  const kept = { hideSubtitles: true, currentLang: 'it', extras: { secondLang: 'es' } };
  const { dock, api } = await withPresets(kept);
  await dock.selectOption(PRESET, 'Un');
  await expectStatus(dock, /maintenant affichés/);
  await click(dock, UNDO);
  await expect.poll(() => api.settings[1]).toMatchObject({ ...kept, bold: false });
  await dock.getByLabel('Style seulement').check();
  await dock.reload();
  await dock.selectOption(PRESET, 'Un');
  await expect.poll(() => api.settings[1]).toMatchObject({ ...kept, bold: true });
});

test('a hide that follows the choice of a slow preset stays', async () => {
  const { dock, api } = await withPresets();
  api.delay = 1000;
  await dock.selectOption(PRESET, 'Un');
  await click(dock, 'Masquer');
  await expectStatus(dock, /« Un » chargé/);
  expect(api.settings[1]).toMatchObject({ bold: true, hideSubtitles: true });
});

test('what waits to be saved outlives a reload', async () => {
  const { dock, api } = await withPresets({ show: { message: 'Pause' } });
  api.fault = FAULTS.down;
  await click(dock, 'Masquer');
  await click(dock, 'Retour au direct');
  await expectStatus(dock, /non enregistrés/);
  await dock.reload();
  api.fault = null;
  await expect.poll(() => api.settings[1]).toEqual({ ...EDITOR_DEFAULTS, hideSubtitles: true });
});

test('presets are browsed, renamed and deleted without going on air', async () => {
  const { dock, api } = await withPresets();
  for (const key of ['ArrowDown', 'ArrowDown']) await dock.press(PRESET, key);
  await click(dock, 'Renommer');
  await enter(dock.locator('dialog input'), 'Trois');
  await expect.poll(() => dock.inputValue(PRESET)).toBe('Trois');
  await dock.getByLabel('Choisir sans charger').check();
  await dock.reload();
  await dock.selectOption(PRESET, 'Un');
  await click(dock, 'Supprimer');
  await dock.keyboard.press('Enter');
  await expect.poll(() => presetNames(dock)).toEqual(['Trois']);
  expect(api.posts()).toEqual([]);
  await dock.press(PRESET, 'ArrowDown');
  await dock.press(PRESET, 'Enter');
  await expect.poll(() => api.settings[1]).toMatchObject({ italic: true });
});

test.each([
  ['a double click', (dock) => button(dock, 'Valider').dblclick({ delay: 60 })],
  [
    'Enter twice',
    async (dock) => {
      for (const _ of [1, 2]) await dock.keyboard.press('Enter', { delay: 60 });
    },
  ],
])('%s on a taken name leaves the question open', async (_, confirm) => {
  const { dock: open } = await inObs();
  const dock = await open();
  await savePreset(dock, 'Gala');
  await dock.check('[name=bold]');
  await click(dock, 'Enregistrer comme preset');
  await dock.fill('dialog input', 'Gala');
  await confirm(dock);
  await expect.poll(() => button(dock, 'Remplacer').isEnabled()).toBe(true);
  await click(dock, 'Annuler');
  await click(dock, 'Recharger');
  await expect.poll(() => jsonOf(dock)).toMatchObject({ bold: false });
});

test('a preset save that is tried again asks before it replaces a newer one', async () => {
  const { dock, api } = await withPresets();
  api.fault = FAULTS.down;
  await click(dock, 'Enregistrer comme preset');
  await enter(dock.locator('dialog input'), 'Neuf');
  await expectStatus(dock, /« Neuf » non enregistré/);
  api.presets.set('Neuf', { color: 'blue' });
  api.fault = null;
  await click(dock, 'Annuler');
  await expectStatus(dock, /pris entre-temps/);
  expect(api.presets.get('Neuf')).toEqual({ color: 'blue' });
});

test('with a hosted API, the list learns of another dock’s presets', async () => {
  const { dock, api } = await withPresets();
  api.presets.set('Trois', {}).delete('Un');
  await expect.poll(() => presetNames(dock)).toEqual(['Deux', 'Trois']);
});

test.each(SETUPS)('one dock’s undo or import keeps the other’s glossary entries: %s', async (_, start) => {
  const { dock: open } = await start();
  const [a, b] = [await open(), await open()];
  const expectGlossary = async (dock, words) =>
    expect.poll(async () => (await jsonOf(dock)).show?.glossary).toEqual(words.map(entry));
  for (const dock of [a, b]) await click(dock, 'Glossaire');
  await add(a, 'un');
  await expectStatus(a, /1 ajout/);
  for (const word of ['deux', 'trois']) await add(b, word);
  await expectGlossary(b, ['un', 'deux', 'trois']);
  await click(a, UNDO);
  await expectGlossary(b, ['deux', 'trois']);

  await click(a, 'Export');
  await a.getByLabel('Collez ici un export').fill(exportOf({ glossary: [entry('cinq')] }));
  await click(a, 'Importer');
  await a.locator('dialog').waitFor();
  await add(b, 'quatre');
  await expectGlossary(a, ['deux', 'trois', 'quatre']);
  await click(a, 'Valider');
  await expectGlossary(b, ['deux', 'trois', 'quatre', 'cinq']);
});

test('undo names what it will undo, and says what it has', async () => {
  const dock = await (await inObs()).dock();
  await click(dock, 'Glossaire');
  await dock.getByLabel('Mots masqués').fill('zut');
  await dock.check('[name=bold]');
  await button(dock, UNDO).dblclick({ delay: 60 });
  await expectText(dock.locator('.desk'), /À annuler : masque sur « zut »/);
  await click(dock, UNDO);
  await expectStatus(dock, /Annulé : masque sur « zut »/);
});

test('an export follows the changes made since « Exporter », and holds both pages', async () => {
  const [{ dock: open, store }, target] = await Promise.all([onServer(), inObs()]);
  await store({ italic: true, show: { masked: ['zut'] } }, 2);
  const dock = await open();
  await click(dock, 'Export');
  await click(dock, 'Exporter');
  await dock.check('[name=bold]');
  await savePreset(dock, 'Gala');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  const [download] = await Promise.all([
    dock.waitForEvent('download'),
    click(dock, 'Télécharger le fichier'),
  ]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(await dock.getByLabel('Export à copier').inputValue()).toBe(text);

  const other = await target.dock();
  await click(other, 'Export');
  await other.getByLabel('Collez ici un export').fill(text);
  await click(other, 'Importer');
  await click(other, 'Valider');
  await expectStatus(other, /Import terminé/);
  expect(await presetNames(other)).toEqual(['Gala', 'Style de la page 1', 'Style de la page 2']);
  await other.getByRole('link', { name: 'Page 2' }).click();
  expect(await jsonOf(other)).toMatchObject({ italic: false, show: { masked: ['zut'] } });
  await other.selectOption(PRESET, 'Style de la page 2');
  await expect.poll(() => jsonOf(other)).toMatchObject({ italic: true });
});

test('an import whose save fails does not say that it is done', async () => {
  const dock = await (await hosted()).dock();
  await dock.route('**/save-*', (route) => route.abort());
  await click(dock, 'Export');
  await dock.getByLabel('Collez ici un export').fill(exportOf({ masked: ['zut'] }));
  await click(dock, 'Importer');
  await click(dock, 'Valider');
  await expectStatus(dock, /Import incomplet/);
});

test('a folder and a text source alone are backed up, and restored from the top of a wiped dock', async () => {
  const obs = await startObsMock();
  obs.inputs.set('Voix', { inputKind: 'text_gdiplus_v3', inputSettings: { text: 'Bonjour' } });
  const first = await (await inObs()).dock();
  await unfold(first, 'Connexion');
  await enter(first.getByLabel('Dossier des textes'), 'C:\\Direct');
  await connectToObs(first, obs.url, 'secret');
  await expect.poll(() => obs.slots.surtitre).toContain('Direct');
  await first.selectOption('[name=obsSource1]', 'Voix');
  await expect.poll(() => obs.slots.surtitre).toContain('Voix');
  await first.close();

  const { dock: open, overlay } = await inObs();
  const dock = await open(1, { width: 300, height: 700 });
  expect((await button(dock, 'Restaurer depuis OBS').boundingBox()).y).toBeLessThan(400);
  await click(dock, 'Restaurer depuis OBS');
  await connectToObs(dock, obs.url, 'secret');
  await expectLines(await overlay(), ['Bonjour']);
  expect(await dock.getByLabel('Dossier des textes').inputValue()).toBe('C:\\Direct');
});

test('restoring a backup keeps a hide, and the glossary entries made since', async () => {
  const obs = await startObsMock();
  async function dockWith(word, hideSubtitles) {
    const { dock: open, store } = await inObs();
    await store({ bold: !hideSubtitles, hideSubtitles, show: { glossary: [entry(word)] } });
    const dock = await open();
    await click(dock, 'Connexion');
    await connectToObs(dock, obs.url, 'secret');
    await expect.poll(() => obs.slots.surtitre).toContain('ancien');
    return dock;
  }
  await (await dockWith('ancien', false)).close();
  const dock = await dockWith('neuf', true);
  await click(dock, 'Restaurer depuis OBS');
  await expect
    .poll(() => jsonOf(dock))
    .toMatchObject({ bold: true, hideSubtitles: true, show: { glossary: ['ancien', 'neuf'].map(entry) } });
});

test('a colour typed at one key a second only goes out whole', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open();
  await textField(dock, 'color').fill('');
  await textField(dock, 'color').pressSequentially('#ff0000', { delay: 900 });
  await expect.poll(() => api.posts().map(({ color }) => color)).toEqual(['#ff0000']);
  await textField(dock, 'color').fill('#00f0');
  await textField(dock, 'color').blur();
  expect(await jsonOf(dock)).toMatchObject({ color: '#ff0000' });
  await enter(textField(dock, 'color'), '#ff0');
  await expect.poll(() => api.settings[1].color).toBe('#ff0');
});

test('opening a colour picker at 1280 px moves nothing', async () => {
  const dock = await (await inObs()).dock(1, { width: 1280, height: 800 });
  const places = () =>
    dock.$$eval('.settings input', (all) =>
      all.map((input) => JSON.stringify(input.getBoundingClientRect())),
    );
  const before = await places();
  for (const of of ['du texte', 'du contour', 'du fond', 'du fond global', 'du surlignage']) {
    await click(dock, `Nuancier ${of}`);
    await dock.locator('.picker').waitFor();
    expect(await places()).toEqual(before);
    await click(dock, `Nuancier ${of}`);
  }
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
});

test('whether the background fills the page does not outlive its colour', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  const expectCorner = (pixel) => expect.poll(async () => (await pixelsOf(page)).at(2, 2)).toEqual(pixel);
  const fill = dock.locator('[name="extras.fillPage"]');
  await click(dock, 'Bleu');
  await fill.uncheck();
  await click(dock, 'Vert');
  await expectCorner([0, 255, 0, 255]);
  await click(dock, 'Modèles');
  await click(dock, 'Écran de salle');
  await expectCorner([0, 0, 0, 255]);
  await enter(textField(dock, 'backgroundColor'), '#800000');
  await expectCorner([0, 0, 0, 0]);
  await expectStatus(dock, /ne couvre plus/);
  await fill.check();
  await enter(textField(dock, 'backgroundColor'), '#000080');
  await expectCorner([0, 0, 128, 255]);
});

test('a pasted glossary may have a title and a header, and commas', async () => {
  const dock = await (await inObs()).dock();
  await click(dock, 'Glossaire');
  await paste(dock.getByLabel('deux colonnes'), 'Colloque 2026,\r\nMot,Correction\r\nun,UN\r\ndeux,DEUX\r\n');
  await expectStatus(dock, /2 ajouts.*Ignoré comme titre : « Colloque 2026 », « Mot \/ Correction »/);
  expect((await jsonOf(dock)).show.glossary).toEqual([entry('un'), entry('deux')]);
});
