// What version 1 stored opens whole: browser storage, the marks of « Effacer », backups and exports.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import {
  click,
  connectToObs,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  textField,
  unfold,
} from '../support/dock.js';
import { ROOT } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { fillStorage, watch, writeAll } from '../support/released.js';
import { expectLines, styleOf } from '../support/screen.js';
import { startServer } from '../support/server.js';
import { hosted, inObs, onServer, SETUPS } from '../support/setups.js';

const FIXTURES = join(ROOT, 'tests/fixtures/v1');
const textOf = (name) => readFileSync(join(FIXTURES, name), 'utf8');
const fixture = (name) => JSON.parse(textOf(name));

/** The dock lists these presets, and loading each gives its look. */
async function expectPresets(dock, presets) {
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

  test('the dock has both pages’ settings, and the presets', async () => {
    const { dock: open } = await start();
    const [first, second] = [await open(1), await open(2)];
    expect(await jsonOf(first)).toEqual(stored('settings:1'));
    expect(await jsonOf(second)).toEqual(stored('settings:2'));
    await expectPresets(second, stored('presets'));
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

  test('the OBS link comes back by itself, and the dock knows the backup for its own', async () => {
    const { dock: open, obs } = await start();
    obs.slots.surtitre = textOf('obs-backup.json');
    const dock = await open();
    await unfold(dock, 'Connexion');
    await expectText(dock.locator('#connexion'), /Connecté à OBS.*sauvegardés dans OBS/);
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

// In each of these fixtures both pages had the same text. `/control/1/clear` cleared page 1, and the
// dock's button page 2.
describe('« Effacer »', () => {
  const OVERLAYS = ['overlay1.html', 'overlay2.html'];

  /** Each change gives, by language, the new `current` file and what the history `gains` or `becomes`. */
  const REPLACED = {
    change: { en: { becomes: 'Another day.\nAnother talk.\n', current: '' } },
    shows: ['Another day.', 'Another talk.'],
  };
  const ADDED = {
    change: { en: { gains: 'First, the hive.\nThen, the honey.\n' } },
    shows: ['First, the hive.', 'Then, the honey.'],
  };
  const afterDraft = (draft) => ({
    'the draft has grown': { change: { en: { current: `${draft} her eggs` } }, shows: ['her eggs'] },
    'the draft has joined the history': {
      change: { en: { gains: `${draft} her eggs.\nThey hatch in three days.\n`, current: '' } },
      shows: ['her eggs.', 'They hatch in three days.'],
    },
    'the history was replaced': REPLACED,
  });

  const SITUATIONS = {
    finals: { 'lines were added': ADDED, 'the history was replaced': REPLACED },
    'finals-and-draft': afterDraft('In spring the queen lays'),
    'draft-alone': afterDraft('In spring the queen lays'),
    'long-lines': afterDraft(
      'When the first warm days come and the willows are in flower along the river the queen lays',
    ),
    'repeated-line': {
      'the line came again': {
        change: { en: { gains: 'Thank you.\nGood night.\n' } },
        shows: ['Thank you.', 'Good night.'],
      },
      'the history was replaced': REPLACED,
    },
    'second-language': {
      'both have more': {
        change: { en: { gains: 'Look here.\n' }, fr: { current: 'Au printemps la reine pond ses œufs' } },
        shows: ['Look here.', 'ses œufs'],
      },
      'the draft has joined the history': {
        change: { fr: { gains: 'Au printemps la reine pond ses œufs.\nRegardez.\n', current: '' } },
        shows: ['ses œufs.', 'Regardez.'],
      },
      'one history was replaced': {
        change: { fr: { becomes: 'Un autre jour.\nUn autre exposé.\n', current: '' } },
        shows: ['Un autre jour.', 'Un autre exposé.'],
      },
    },
  };

  /** The files that a change rewrites, on both pages. */
  function changed(files, change) {
    const written = {};
    for (const [lang, { current, gains, becomes }] of Object.entries(change)) {
      for (const ending of [`${lang}.txt`, lang === 'en' ? 'page2.txt' : `page2-${lang}.txt`]) {
        const history = `historical-subtitles-${ending}`;
        if (gains || becomes) written[history] = becomes ?? (files[history] ?? '') + gains;
        if (current !== undefined) written[`current-subtitle-${ending}`] = current;
      }
    }
    return written;
  }

  async function filled(setup, settings, files) {
    for (const page of [1, 2]) await setup.store(settings[page], page);
    writeAll(setup.write, files);
    return setup;
  }

  /** A server finds it all in its folders: a clear that is posted to it would be a new one. */
  function onFilledServer(settings, files) {
    const [data, texts] = [tempFolder(), tempFolder()];
    for (const page of [1, 2])
      writeFileSync(
        join(data, `settings-${page}.json`),
        JSON.stringify({ version: 1, data: settings[page] }),
      );
    writeAll((name, content) => writeFileSync(join(texts, name), content), files);
    return onServer({ data, texts });
  }

  describe.each([
    ['OBS alone', async (...state) => filled(await inObs(), ...state)],
    ['hosted', async (...state) => filled(await hosted(), ...state)],
    ['server', onFilledServer],
  ])('%s', (_, start) => {
    describe.each(Object.entries(SITUATIONS))('%s', (name, sequels) => {
      const { settings, files } = fixture(`cleared/${name}.json`);
      const watchBoth = (setup) => Promise.all(OVERLAYS.map((file) => watch(setup, file)));

      test('the text stays off, and what is written next shows', async () => {
        const setup = await start(settings, files);
        const pages = await watchBoth(setup);
        for (const page of pages) await page.expectKeptOff(Object.values(files));
        const [{ change, shows }] = Object.values(sequels);
        writeAll(setup.write, changed(files, change));
        for (const page of pages) await page.expectOnly(shows);
      });

      test.each(Object.entries(sequels))('only the new text shows if %s', async (_, { change, shows }) => {
        const setup = await start(settings, { ...files, ...changed(files, change) });
        for (const page of await watchBoth(setup)) await page.expectOnly(shows);
      });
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

  const first = await open();
  await unfold(first, 'Connexion');
  await connectToObs(first, obs.url, 'secret');
  await expectText(first.locator('body'), /OBS garde une sauvegarde du .*2 presets/);
  await click(first, 'Restaurer depuis OBS');
  await expect.poll(() => jsonOf(first)).toEqual(settings[1]);
  expect(await textField(first, 'texts').inputValue()).toBe('C:\\Direct\\Textes été');
  const second = await open(2);
  expect(await jsonOf(second)).toEqual(settings[2]);
  await expectLines(await overlay('overlay2.html'), ['****, Frau Müller!']);
  await expectPresets(second, presets);
});

test.each(SETUPS)('an export brings its presets, glossary and masked words: %s', async (_, start) => {
  const { presets, glossary, masked } = fixture('export.json');
  const dock = await (await start()).dock();
  await unfold(dock, 'Export et import');
  await dock.getByLabel('Collez ici un export').fill(textOf('export.json'));
  await click(dock, 'Importer');
  await click(dock, 'Valider');
  await expectStatus(dock, /Import terminé/);
  expect((await jsonOf(dock)).show).toEqual({ glossary, masked });
  await expectPresets(dock, presets);
});
