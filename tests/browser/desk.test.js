// The dock's other tools: preview, glossary, undo, templates, export and import.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { FULL_HD } from '../support/browser.js';
import {
  button,
  click,
  drag,
  enter,
  expectStatus,
  expectText,
  jsonOf,
  lineItem,
  paste,
  presetNames,
  savePreset,
  textField,
  unfold,
} from '../support/dock.js';
import { expectLines, rowsOf, sleep } from '../support/screen.js';
import { CURRENT, inObs, onServer, SETUPS } from '../support/setups.js';

const UNDO = 'Annuler la modification';
const GLOSSARY = 'Glossaire et mots masqués';

test('the preview breaks rows as the overlay does, marks its sample, and warns of bad contrast', async () => {
  const { overlay, dock: open, write, store } = await inObs();
  await store({ lineClamp: 3, maxWidth: '1100px' });
  const [page, dock] = [await overlay('overlay1.html', FULL_HD), await open()];
  const preview = dock.getByRole('region', { name: 'Aperçu' });
  await expectText(preview, /sample subtitle.*Exemple/);
  await expectLines(page, []);
  write(CURRENT, Array.from({ length: 60 }, (_, index) => `word${index * 7}`).join(' '));
  const texts = async (target) => (await rowsOf(target)).map(({ text }) => text);
  await expect.poll(() => texts(page)).toHaveLength(3);
  await expect.poll(() => texts(dock)).toEqual(await texts(page));
  await expectText(preview, /À l’antenne$/);
  await enter(textField(dock, 'color'), '#333333');
  await expectText(preview, /Contraste faible/);
});

test.each(SETUPS)('the glossary and masked words correct what is on air: %s', async (_, start) => {
  const { overlay, dock: open, write } = await start();
  write(CURRENT, 'Euh, zut : M. DUPOND à l’élisée, terme1999');
  const [page, dock] = [await overlay(), await open()];
  await unfold(dock, GLOSSARY);
  await dock.getByLabel('Mot reçu').fill('dupond');
  await enter(dock.getByLabel('À afficher'), 'Dupont');
  const many = Array.from({ length: 2000 }, (_, index) => `terme${index}\tTerme ${index}`);
  await paste(dock.getByLabel('deux colonnes'), ['élisée\tÉlysée', 'euh\t', ...many].join('\r\n'));
  await expectStatus(dock, /2002 ajouts.*retirer du texte : « euh »/);
  await dock.getByLabel('Mots masqués').fill('zut\n');
  await expectLines(page, ['*** : M. Dupont à l’Élysée, Terme 1999']);

  await paste(dock.getByLabel('deux colonnes'), 'a\tb\tc');
  await expectStatus(dock, /inchangé.*ligne 1/);
  await paste(dock.getByLabel('deux colonnes'), `long\t${'x'.repeat(200_000)}`);
  await expectStatus(dock, /256 Kio/);
  await dock.getByLabel('Mot reçu').fill('dupon');
  await dock.getByRole('button', { name: /Retirer.*dupond/ }).click();
  expect((await jsonOf(dock)).show.glossary).toHaveLength(2002);
});

test('undo takes back a change, a drag or a preset load, and never a hide, a clear or a message', async () => {
  const { dock: open, write } = await inObs();
  write(CURRENT, 'Text');
  const dock = await open();
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
  await savePreset(dock, 'Base');
  await dock.check('[name=bold]');
  await drag(dock, 'fontSize', [0, 0.3, 1], () => sleep(900));
  await drag(dock, 'fontSize', [1, 0]);
  await click(dock, 'Recharger');
  await expect.poll(() => jsonOf(dock)).toMatchObject({ bold: false, fontSize: '2.5vw' });
  await click(dock, 'Masquer');
  await click(dock, 'Effacer');
  await expect.poll(async () => (await jsonOf(dock)).show).toHaveProperty('cleared');
  await click(dock, 'Texte d’exemple');
  const acts = { hideSubtitles: true, show: (await jsonOf(dock)).show };

  await click(dock, UNDO);
  expect(await jsonOf(dock)).toMatchObject({ ...acts, bold: true, fontSize: '1vw' });
  for (const expected of [{ fontSize: '5vw' }, { fontSize: '2.5vw', bold: true }, { bold: false }]) {
    await dock.keyboard.press('Control+z');
    expect(await jsonOf(dock)).toMatchObject({ ...acts, ...expected });
  }
  expect(await button(dock, UNDO).isDisabled()).toBe(true);
});

test('each template is a whole look, and changes neither languages, visibility nor presets', async () => {
  const { dock: open, store } = await onServer();
  const kept = {
    currentLang: 'de',
    hideSubtitles: true,
    extras: { secondLang: 'it', clearAfter: 9 },
    show: { delay: 1 },
  };
  await store(kept);
  const dock = await open();
  await unfold(dock, 'Modèles');
  const templates = await dock.locator('details', { hasText: 'Modèles' }).getByRole('button').all();
  const looks = [];
  for (const template of [...templates, templates[0]]) {
    await template.click();
    looks.push(await jsonOf(dock));
    expect(looks.at(-1)).toMatchObject(kept);
  }
  expect(new Set(looks.slice(0, 5).map((look) => JSON.stringify(look))).size).toBe(5);
  expect(looks[5]).toEqual(looks[0]);
  expect(looks[0]).toMatchObject({ lineClamp: 2, maxWidth: '68%' });
  expect(await presetNames(dock)).toEqual([]);
});

test('presets and glossary move from OBS to a server by copy and paste, and back as a file', async () => {
  const [obs, server] = [await inObs(), await onServer()];
  const show = { glossary: [{ from: 'é', to: 'è' }], masked: ['zut'] };
  await obs.store({ bold: true, show });
  const [from, to] = [await obs.dock(), await server.dock()];
  for (const name of ['Été', 'Commun']) await savePreset(from, name);
  await savePreset(to, 'Commun');
  for (const dock of [from, to]) await unfold(dock, 'Export et import');
  await click(from, 'Exporter');
  const exported = await from.getByLabel('Export à copier').inputValue();
  expect(await from.locator('input[type=file]').count()).toBe(0);

  await to.getByLabel('Collez ici un export').fill(exported.replace('"zut"', '3'));
  await click(to, 'Importer');
  await expectStatus(to, /Import refusé.*masked/);
  await to.getByLabel('Collez ici un export').fill(exported);
  await click(to, 'Importer');
  await expectText(
    to.locator('dialog'),
    /Ajouter 2 presets : « Été », « Style de la page 1 » Remplacer 1 preset : « Commun » Ajouter 1 entrée.*1 mot masqué/,
  );
  expect(await presetNames(to)).toEqual(['Commun']);
  await click(to, 'Valider');
  await expect.poll(async () => (await server.server.settings()).show).toEqual(show);
  expect((await server.server.get('/load-vmixsubtitle-preset/Commun')).json.settings.bold).toBe(true);

  await click(to, 'Exporter');
  const [download] = await Promise.all([to.waitForEvent('download'), click(to, 'Télécharger le fichier')]);
  const buffer = Buffer.from(`\ufeff${readFileSync(await download.path(), 'utf8')}`, 'utf16le');
  await to.setInputFiles('input[type=file]', { name: 'export.json', mimeType: 'application/json', buffer });
  await expectText(to.locator('dialog'), /Remplacer 3 presets : « Commun », « Été », « Style de la page 1 »/);
});

test('an accessibility check of Home, the dock and its dialog finds nothing', async () => {
  const { dock: open, store, overlay, server } = await onServer();
  for (const text of ['Un.', 'Deux.', 'Trois.']) await server.post('/text?page=2&lang=fr', text);
  await store(
    { currentLang: 'fr', show: { delay: 30, message: 'Pause', glossary: [{ from: 'a', to: '' }] } },
    2,
  );
  async function violations(page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
  }
  const dock = await open(2, { width: 300, height: 4000 });
  await savePreset(dock, 'Gala');
  await click(lineItem(dock, 'Un.'), 'Retirer');
  await click(lineItem(dock, 'Deux.'), 'Corriger');
  await click(dock, 'Nuancier du texte');
  await dock.$$eval('details', (all) => all.map((details) => details.setAttribute('open', '')));
  expect(await violations(dock)).toEqual([]);
  await click(dock, 'Supprimer');
  expect(await violations(dock)).toEqual([]);
  const home = await overlay('index.html');
  await home.waitForSelector('h1');
  expect(await violations(home)).toEqual([]);
});
