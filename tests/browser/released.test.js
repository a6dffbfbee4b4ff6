// What version 1 stored opens whole: browser storage, backups and exports. shared/show/take-back/ has its clears.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import {
  click,
  connectToObs,
  expectStatus,
  expectText,
  importText,
  jsonOf,
  openTab,
  presetNames,
  textField,
  unfold,
} from '../support/dock.js';
import { ROOT } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { fillStorage, writeAll } from '../support/released.js';
import { expectLines, styleOf } from '../support/screen.js';
import { startServer } from '../support/server.js';
import { inObs, onServer } from '../support/setups.js';
import { watch } from '../support/watch.js';

const FIXTURES = join(ROOT, 'tests/fixtures/v1');
const textOf = (name) => readFileSync(join(FIXTURES, name), 'utf8');
const fixture = (name) => JSON.parse(textOf(name));

/** The dock lists these presets, and loading each gives its look. */
async function expectPresets(dock, presets) {
  await openTab(dock, 'Style');
  await expect.poll(async () => (await presetNames(dock)).sort()).toEqual(['Salle 2 / balcon', 'Soirée 🎬']);
  for (const { name, settings } of presets) {
    await dock.selectOption('select[name=preset]', name);
    await expect.poll(async () => ({ ...(await jsonOf(dock)), show: undefined })).toEqual(settings);
  }
}

describe('browser storage', () => {
  const { localStorage: entries, files } = fixture('obs-alone.json');
  const stored = (name) => JSON.parse(entries[`surtitre:${name}`]).data;

  async function start() {
    const [setup, obs] = await Promise.all([inObs(), startObsMock()]);
    await fillStorage(setup, entries, { texts: `${setup.base}texts/`, obs: obs.url });
    writeAll(setup.write, files);
    return { ...setup, obs };
  }

  test('the dock has both pages’ settings, the presets, its link to OBS and its backup there', async () => {
    const { dock: open, obs } = await start();
    obs.slots.surtitre = textOf('obs-backup.json');
    const dock = await open();
    expect(await jsonOf(dock)).toEqual(stored('settings:1'));
    await unfold(dock, 'OBS');
    await expectText(dock.locator('#connexion'), /Connecté à OBS.*sauvegardés dans OBS/);
    await dock.getByRole('link', { name: 'Page 2' }).click();
    await expect.poll(() => jsonOf(dock)).toEqual(stored('settings:2'));
    await expectPresets(dock, stored('presets'));
  });

  test('page 2 shows its message, then the file that the panel named, and no history', async () => {
    const { overlay, dock, write } = await start();
    write('historical-subtitles-page2-de.txt', 'Nicht gelesen.\n');
    const page = await overlay('overlay2.html');
    await expectLines(page, ['Pause – reprise à 15 h']);
    await click(await dock(2), 'Retour au direct');
    await expectLines(page, ['Guten Abend, Frau Müller.']);
    expect(await styleOf(page, 'fontStyle')).toBe('italic');
  });

  test('text left by a silence does not come back, and the next lines show', async () => {
    const setup = await start();
    const page = await watch(setup, 'overlay1.html');
    const { 'salle-de.txt': _page2, ...silenced } = files;
    await page.expectKeptOff(Object.values(silenced));
    setup.append('historical-subtitles-en.txt', 'Here he is.\n');
    await page.expectOnly(['Here he is.']);
  });

  test('nor does it come back with lines that were written while no page was open', async () => {
    const setup = await start();
    setup.append('historical-subtitles-fr.txt', 'Nous attendons le ministre.\nZut, voici M. Dupond.\n');
    setup.write('current-subtitle-fr.txt', '');
    setup.append('historical-subtitles-en.txt', 'Here he is.\n');
    await (await watch(setup, 'overlay1.html')).expectOnly(['***, voici M. Dupont.', 'Here he is.']);
  });

  async function startLinked() {
    const [setup, server] = await Promise.all([inObs(), startServer()]);
    await fillStorage(setup, fixture('obs-with-server.json').localStorage, { server: server.url });
    return { ...setup, server };
  }

  test('a dock that was given a server saves there, with its token', async () => {
    const { dock: open, server } = await startLinked();
    const dock = await open();
    const [save] = await Promise.all([
      dock.waitForRequest((request) => request.method() === 'POST' && request.url().includes('/save-')),
      dock.check('[name=bold]'),
    ]);
    expect(await save.headerValue('Authorization')).toBe('Bearer jeton-de-la-regie');
    await expect.poll(() => server.settings()).toMatchObject({ bold: true });
  });

  test('while that server is away, an overlay uses the last settings that it saw', async () => {
    const { overlay, server } = await startLinked();
    await server.stop();
    const page = await overlay();
    await expectLines(page, ['Nous revenons']);
    expect(await styleOf(page, 'color')).toBe('rgb(0, 204, 255)');
  });
});

test('in a data folder, what « Nouvelle séance » cleared stays off', async () => {
  const folder = tempFolder();
  cpSync(join(FIXTURES, 'server'), folder, { recursive: true });
  const setup = await onServer({ data: join(folder, 'data'), texts: join(folder, 'texts') });
  await setup.server.post('/control/1/lang/en');
  const page = await watch(setup, 'overlay1.html');
  await page.expectOnly(['Good evening, everyone.', 'We shall start without him.']);
});

test('a backup in OBS restores both pages, the presets and where the text is', async () => {
  const [{ dock: open, overlay, browser }, obs] = await Promise.all([inObs(), startObsMock()]);
  const { settings, presets } = fixture('obs-backup.json').content;
  obs.slots.surtitre = textOf('obs-backup.json');
  browser.disk.driveC = tempFolder();
  const texts = join(browser.disk.driveC, 'Direct', 'Textes été');
  mkdirSync(texts, { recursive: true });
  writeFileSync(join(texts, 'salle-de.txt'), 'Mist, Frau Muller!');
  writeFileSync(join(texts, 'historical-subtitles-page2-de.txt'), 'Nicht gelesen.\n');

  const dock = await open();
  await connectToObs(dock, obs.url, 'secret');
  await expectText(dock.locator('body'), /OBS garde une sauvegarde .*date du .*2 presets/);
  await click(dock, 'Restaurer depuis OBS');
  await expect.poll(() => jsonOf(dock)).toEqual(settings[1]);
  expect(await textField(dock, 'texts').inputValue()).toBe('C:\\Direct\\Textes été');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expect.poll(() => jsonOf(dock)).toEqual(settings[2]);
  await expectLines(await overlay('overlay2.html'), ['****, Frau Müller!']);
  await expectPresets(dock, presets);
});

test('an export brings its presets, glossary and masked words', async () => {
  const { presets, glossary, masked } = fixture('export.json');
  const dock = await (await inObs()).dock();
  await importText(dock, textOf('export.json'));
  await click(dock, 'Valider');
  await expectStatus(dock, /Import terminé/);
  expect((await jsonOf(dock)).show).toEqual({ glossary, masked });
  await expectPresets(dock, presets);
});
