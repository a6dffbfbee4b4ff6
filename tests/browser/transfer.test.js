// Export and import.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  click,
  expectStatus,
  expectText,
  importText,
  jsonOf,
  openTab,
  presetNames,
  savePreset,
  unfold,
} from '../support/dock.js';
import { bilingual, loadScript } from '../support/script.js';
import { hosted, inObs, onServer } from '../support/setups.js';

const PRESET = 'select[name=preset]';
const entry = (from) => ({ from, to: from.toUpperCase() });
const exportOf = (fields) =>
  JSON.stringify({ format: 'surtitre-export', version: 1, presets: [], ...fields });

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

  await importText(to, exported.replace('"zut"', '3'));
  await expectStatus(to, /Import refusé.*masked/);
  await importText(to, exported);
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

test('an export follows the changes made since « Exporter », and holds both pages and the script', async () => {
  const [{ dock: open, store }, target] = await Promise.all([onServer(), inObs()]);
  await store({ italic: true, show: { masked: ['zut'], fonts: ['Roboto'], languages: ['pt'] } }, 2);
  const dock = await open();
  await loadScript(dock, bilingual(3));
  await unfold(dock, 'Export et import');
  await click(dock, 'Exporter');
  await openTab(dock, 'Style');
  await dock.check('[name=bold]');
  await savePreset(dock, 'Gala');
  await openTab(dock, 'Connexion');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  const [download] = await Promise.all([
    dock.waitForEvent('download'),
    click(dock, 'Télécharger le fichier'),
  ]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(await dock.getByLabel('Export à copier').inputValue()).toBe(text);

  const other = await target.dock();
  await importText(other, text);
  await expectText(other.locator('dialog'), /Charger la conduite de la page 1 \(3 répliques\)/);
  await click(other, 'Valider');
  await expectStatus(other, /Import terminé/);
  await expectText(other.locator('.cue-search'), '0 / 3');
  expect(await presetNames(other)).toEqual(['Gala', 'Style de la page 1', 'Style de la page 2']);
  await other.getByRole('link', { name: 'Page 2' }).click();
  expect(await jsonOf(other)).toMatchObject({
    italic: false,
    currentLang: 'en',
    show: { masked: ['zut'], fonts: ['Roboto'], languages: ['pt'] },
  });
  await openTab(other, 'Style');
  await other.selectOption(PRESET, 'Style de la page 2');
  await expect.poll(() => jsonOf(other)).toMatchObject({ italic: true });
});

test('an import keeps what another dock added meanwhile, and is not called done if its save fails', async () => {
  const { dock: open, api, skip } = await hosted();
  const dock = await open();
  await importText(dock, exportOf({ glossary: [entry('cinq')] }));
  await dock.locator('dialog').waitFor();
  api.settings[1] = { show: { glossary: [entry('quatre')] } };
  await skip(5000);
  await expect.poll(() => jsonOf(dock)).toMatchObject(api.settings[1]);
  await click(dock, 'Valider');
  await expectStatus(dock, /Import terminé/);
  expect(api.settings[1].show.glossary).toEqual(['quatre', 'cinq'].map(entry));

  await dock.route('**/save-*', (route) => route.abort());
  await importText(dock, exportOf({ masked: ['zut'] }));
  await click(dock, 'Valider');
  await expectStatus(dock, /Import incomplet/);
});
