// What the second release stored opens whole. Above all, what it kept off the air stays off.
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOCK, startBrowser } from '../support/browser.js';
import { tempFolder } from '../support/cleanup.js';
import {
  click,
  connectToObs,
  expectStatus,
  expectText,
  importText,
  jsonOf,
  lineItem,
  openTab,
  presetNames,
  textField,
  unfold,
} from '../support/dock.js';
import { DIST } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { openPhone } from '../support/phone.js';
import { fillStorage, writeAll } from '../support/released.js';
import { fixture, goOn, serverAddresses, serverFolders, textOf } from '../support/released-v2.js';
import { expectLines, styleOf } from '../support/screen.js';
import { cueList } from '../support/script.js';
import { startServer } from '../support/server.js';
import { hosted, inObs, onServer } from '../support/setups.js';
import { watch } from '../support/watch.js';

const alone = fixture('obs-alone.json');
const linked = fixture('obs-with-server.json');
const served = fixture('server/answers.json').lines;
const stored = (name) => JSON.parse(alone.localStorage[`surtitre:${name}`]).data;

/** The settings, less the fields whose shape is internal. */
const publicPart = ({ show = {}, ...look }) => ({ ...look, glossary: show.glossary, masked: show.masked });

/** The release's own PC. The saved trackers are filed under their texts' addresses, so the paths matter. */
async function obsAlone() {
  const [browser, obs] = await Promise.all([startBrowser(), startObsMock()]);
  const drive = tempFolder();
  const texts = join(drive, 'Direct', 'Textes été');
  browser.disk.driveC = drive;
  cpSync(DIST, join(drive, 'Surtitre'), { recursive: true });
  mkdirSync(texts, { recursive: true });
  const open = (file, ...rest) => browser.open(`http://absolute/C:/Surtitre/${file}`, ...rest);
  const setup = {
    obs,
    overlay: open,
    dock: (page = 1) => open(`dock.html#/substitlesetting${page}`, DOCK),
    write: (name, text) => writeFileSync(join(texts, name), text),
    append: (name, text) => appendFileSync(join(texts, name), text),
  };
  writeAll(setup.write, alone.files);
  await fillStorage(setup, alone.localStorage, { obs: obs.url });
  return setup;
}

async function hostedWithNoTracker() {
  const setup = await hosted();
  await setup.store(stored('settings:1'));
  writeAll(setup.write, alone.files);
  return setup;
}

// Page 1 has a clear that ends in a French draft, then a removed line, a corrected one and a removed draft.
describe('a clear and edits', () => {
  const LATER = ['Thank you all.', 'Merci à tous.'];

  describe.each([
    ['OBS alone', obsAlone],
    ['hosted, with no saved tracker', hostedWithNoTracker],
  ])('%s', (_, start) => {
    test('they hold as their drafts end, and later lines show', async () => {
      const setup = await start();
      const page = await watch(setup, 'overlay1.html');
      await page.expectOnly(alone.lines[1]);
      goOn(setup);
      await page.expectOnly([...alone.lines[1], ...LATER]);
    });

    test('they hold if their drafts ended while no page was open', async () => {
      const setup = await start();
      goOn(setup);
      await (await watch(setup, 'overlay1.html')).expectOnly([...alone.lines[1], ...LATER]);
    });
  });

  test('server: they hold as their drafts end, on air and on a phone, which keeps its choices', async () => {
    const setup = await onServer(await serverFolders());
    await fillStorage(setup, fixture('reader.json').localStorage);
    const [page, phone] = await Promise.all([watch(setup, 'overlay1.html'), openPhone(setup)]);
    await page.expectOnly(served[1]);
    goOn(setup);
    await page.expectOnly([...served[1], ...LATER]);

    // A cleared Spanish line was retyped, word by word: only the saved tracker can recognise it.
    await expectLines(phone, served.phone);
    expect(await styleOf(phone, 'fontSize')).toBe('26px');
    expect(await styleOf(phone, 'backgroundColor', 'body')).toBe('rgb(0, 0, 0)');
  });
});

test('OBS alone: text left by a silence stays off, and what follows shows', async () => {
  const setup = await obsAlone();
  const page = await watch(setup, 'overlay2.html');
  await page.expectKeptOff(['Frau Muller', 'wir warten auf den']);
  setup.append('historical-subtitles-page2-de.txt', 'wir warten auf den Minister.\nDa ist er.\n');
  setup.write('current-subtitle-page2-de.txt', '');
  await page.expectOnly(['Minister.', 'Da ist er.']);
});

test('OBS alone: the dock has its settings, choices, edits, script, OBS login and backup', async () => {
  const setup = await obsAlone();
  setup.obs.slots.surtitre = textOf('obs-backup.json');
  const [page, dock] = [await setup.overlay('overlay1.html'), await setup.dock()];
  await expect.poll(() => presetNames(dock)).toEqual(['Soirée 🎬']);
  expect(publicPart(await jsonOf(dock))).toEqual(publicPart(stored('settings:1')));
  for (const name of ['styleOnly', 'browsing']) expect(await dock.isChecked(`[name=${name}]`)).toBe(true);
  expect(await dock.inputValue('[name=alsoListed]')).toBe('es');
  await unfold(dock, 'OBS');
  await expectText(dock.locator('#connexion'), /Connecté à OBS.*sauvegardés dans OBS/);

  await openTab(dock, 'Direct');
  await click(lineItem(dock, 'rude'), 'Rétablir');
  await expectLines(page, alone.lines[1].toSpliced(1, 0, 'That was a rude remark.'));
  await openTab(dock, 'Conduite');
  await click(dock, 'Suivant');
  await expectLines(page, ['Good night.', 'Bonne nuit.']);
});

test('OBS with a server: unsaved changes are saved, and overlays go on from what they kept', async () => {
  const [setup, server] = await Promise.all([inObs(), serverFolders().then(startServer)]);
  await fillStorage(setup, linked.localStorage, serverAddresses(server.url));
  const [[key, unsaved]] = Object.entries(linked.sessionStorage);
  const cutOff = await setup.overlay('overlay2.html', undefined, async (page) => {
    await page.route(`${server.url}/**`, (route) => route.abort());
    await page.routeWebSocket(/./, (socket) => socket.close());
  });
  await (await watch(setup, 'overlay1.html')).expectOnly(served[1]);

  await setup.dock(1, undefined, async (page) => {
    // They are only kept for ten minutes.
    await page.clock.setFixedTime(JSON.parse(unsaved).savedAt + 60_000);
    await page.addInitScript(
      (entry) => sessionStorage.setItem(...entry),
      [key.replace('{{server}}', server.url), unsaved],
    );
  });
  await expect.poll(() => server.settings()).toMatchObject({ bold: true, italic: true });
  await expect.poll(() => server.settings()).not.toHaveProperty('extras.secondLang');
  await expectLines(cutOff, served[2]);
});

test('a backup in OBS restores both pages, the presets and where the text is', async () => {
  const [setup, obs] = await Promise.all([inObs(), startObsMock()]);
  const { settings } = fixture('obs-backup.json').content;
  obs.slots.surtitre = textOf('obs-backup.json');
  const dock = await setup.dock();
  await connectToObs(dock, obs.url, 'secret');
  await click(dock, 'Restaurer depuis OBS');
  await expect.poll(() => jsonOf(dock)).toEqual(settings[1]);
  await expect.poll(() => presetNames(dock)).toEqual(['Soirée 🎬']);
  expect(await textField(dock, 'texts').inputValue()).toBe('C:\\Direct\\Textes été');
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await expect.poll(() => jsonOf(dock)).toEqual(settings[2]);
});

test('an export brings its presets, both pages’ lists and the script', async () => {
  const { presets, pages } = fixture('export.json');
  const { dock: open, server } = await onServer();
  const dock = await open();
  await importText(dock, textOf('export.json'));
  await click(dock, 'Valider');
  await expectStatus(dock, /Import terminé/);
  for (const { name, settings } of presets) {
    const { json } = await server.get(`/load-vmixsubtitle-preset/${encodeURIComponent(name)}`);
    expect(json.settings).toEqual(settings);
  }
  for (const page of [1, 2]) {
    const { glossary, masked = [] } = (await server.settings(page)).show;
    expect(pages[page]).toMatchObject({ glossary, masked });
  }
  await openTab(dock, 'Conduite');
  await expect.poll(() => cueList(dock).textContent()).toMatch(/The gala opens.*the music.*Good night/);
});
