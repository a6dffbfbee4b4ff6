import { expect, test } from 'vitest';
import { createValue } from '../../shared/base/observable';
import { createTextSource } from '../../shared/sources/page-source';
import { createBrowserStore, settingsSlot } from '../../shared/store/settings/browser';
import { fakeListen, onFakeClock, wait } from '../../tests/support/fake-browser.js';
import { startTextHost } from '../../tests/support/hosts.js';
import { createPageSettings } from './page-settings';
import { chooseStartLanguage } from './start-language';
import { createHistory } from './undo';

const [ENGLISH, FRENCH] = ['current-subtitle-page2.txt', 'current-subtitle-page2-fr.txt'];

onFakeClock();

async function freshPage2(files) {
  const [host, store] = [await startTextHost(fakeListen), createBrowserStore()];
  for (const [name, text] of Object.entries(files)) host.files.set(name, text);
  const source = createTextSource({ pageUrl: host.base, folder: host.base, keys: { fixed: {}, saved: {} } });
  const history = createHistory();
  const pageSettings = createPageSettings(
    store,
    2,
    chooseStartLanguage(2, store.settings(2), createValue(source)),
    history,
  );
  pageSettings.state.subscribe(() => {});
  await wait(100);
  return { ...pageSettings, undo: history.undo };
}

test.each([
  ['fr', {}],
  ['en', { [ENGLISH]: 'Hello' }],
  ['en', { [ENGLISH]: '' }],
  ['en', { [ENGLISH]: 'Hello', [FRENCH]: '' }],
  ['fr', { [ENGLISH]: 'Hello', [FRENCH]: 'Bonjour' }],
])('with nothing stored, editor 2 starts from %s if its files are %j', async (lang, files) => {
  expect((await freshPage2(files)).state.get()).toMatchObject({
    loaded: true,
    settings: { currentLang: lang },
  });
});

test.each([
  ['a hide', ({ edit }) => edit({ hideSubtitles: true })],
  ['a key colour', ({ edit }) => edit({ backgroundColor: '#00ff00' })],
  ['a message', ({ edit }) => edit({ show: { message: 'Pause' } })],
  ['a change that is undone', ({ edit, undo }) => edit({ bold: true }).then(undo)],
])('%s leaves a fresh page 2 with English text in English', async (_, act) => {
  await act(await freshPage2({ [ENGLISH]: 'Hello' }));
  expect(settingsSlot(2).read()).toMatchObject({ currentLang: 'en' });
});

test.each([{ bold: true }, { hideSubtitles: true }, { show: { message: 'Pause' } }])(
  'undoing a first change, %j, takes back the switch to French that it made',
  async (patch) => {
    const { edit, undo } = await freshPage2({});
    await edit(patch);
    expect(settingsSlot(2).read()).toMatchObject({ currentLang: 'fr' });
    await undo();
    expect(settingsSlot(2).read()).toMatchObject({ ...patch, bold: false, currentLang: 'en' });
  },
);

test('what is done from outside editor 2 does not switch it', async () => {
  const { edit } = await freshPage2({});
  await edit({ show: { masked: ['zut'] } }, { keepsLanguage: true });
  expect(settingsSlot(2).read()).toMatchObject({ currentLang: 'en', show: { masked: ['zut'] } });
});
