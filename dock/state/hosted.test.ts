// A page's settings over the real HTTP store, against an API written from the specification.
import { expect, test } from 'vitest';
import { createValue } from '../../shared/base/observable';
import { createHttpStore } from '../../shared/store/settings/http';
import { collectErrors, fakeListen, onFakeClock, wait } from '../../tests/support/fake-browser.js';
import { FAULTS } from '../../tests/support/hosts.js';
import { EDITOR_DEFAULTS, startSpecApi } from '../../tests/support/spec-api.js';
import { createPageSettings } from './page-settings';
import { createHistory } from './undo';

onFakeClock();

async function startApi(settings) {
  const api = await startSpecApi(fakeListen);
  api.settings[1] = settings;
  return Object.assign(api, { errors: collectErrors() });
}

async function openDock(api) {
  const pageSettings = createPageSettings(
    createHttpStore(`${api.base}/`),
    1,
    createValue('en'),
    createHistory(),
  );
  pageSettings.state.subscribe(() => {});
  await wait(10);
  return { ...pageSettings, get: pageSettings.state.get };
}

test.each([
  ['is down', FAULTS.down],
  ['answers malformed JSON', (response) => response.end('{"color":')],
  ['fails with an error field', (response) => response.writeHead(500).end('{"error":"panne"}')],
])('nothing is posted over settings that could not be loaded, when the API %s', async (_, fault) => {
  const api = await startApi({ color: '#123456' });
  api.fault = fault;
  const dock = await openDock(api);
  expect(await dock.edit({ italic: true })).toBe('refused');
  expect(dock.get()).toMatchObject({ loaded: false, loadFailure: expect.any(String) });
  api.fault = null;
  await wait(5000);
  void dock.edit({ bold: true });
  await wait(10);
  expect(api.posts()).toEqual([{ ...EDITOR_DEFAULTS, color: '#123456', bold: true }]);
});

test('stored values beyond the controls, and unknown fields, are posted back untouched', async () => {
  const stored = {
    fontSize: '6vw',
    fontFamily: 'Roboto',
    maxWidth: '1200px',
    color: 'hsl(10 50% 50%)',
    currentLang: 'pt',
    theirs: { a: [1] },
    extras: { future: 1 },
  };
  const api = await startApi(stored);
  void (await openDock(api)).edit({ italic: true });
  await wait(10);
  expect(api.posts()).toEqual([{ ...EDITOR_DEFAULTS, ...stored, italic: true }]);
});

test('a drag keeps one request in flight, and ends on the dragged value', async () => {
  const api = await startApi({});
  const dock = await openDock(api);
  api.delay = 200;
  for (let strokeWidth = 0; strokeWidth <= 10; strokeWidth += 0.5) {
    void dock.edit({ strokeWidth }, { control: 'strokeWidth' });
    await wait(50);
    expect(api.open).toBe(1);
  }
  await wait(1000);
  expect(api.settings[1].strokeWidth).toBe(10);
});

test.each([
  ['a web page', FAULTS.html, /page web/],
  ['JSON that is no settings', (response) => response.end('{"message":"maintenance"}'), /illisible/],
])('while the API answers %s, edits wait, then join what was stored meanwhile', async (_, fault, cause) => {
  const api = await startApi({ color: 'red' });
  const dock = await openDock(api);
  api.fault = fault;
  for (const patch of [{ bold: true }, { strokeWidth: 7 }]) {
    void dock.edit(patch);
    await wait(5000);
  }
  expect(dock.get().saveFailure.cause).toMatch(cause);
  api.settings[1] = { color: 'blue', show: { masked: ['zut'] } };
  api.fault = null;
  await wait(2100);
  expect(api.settings[1]).toMatchObject({
    color: 'blue',
    bold: true,
    strokeWidth: 7,
    show: { masked: ['zut'] },
  });
  expect(dock.get().saveFailure).toBeNull();
  expect(api.errors.filter((error) => error.startsWith('Erreur sauvegarde des réglages'))).toHaveLength(1);
});

test('two docks keep each other’s edits, before any poll has told them', async () => {
  const api = await startApi({});
  const docks = [await openDock(api), await openDock(api)];
  for (const [index, patch] of [{ bold: true }, { italic: true }].entries()) {
    void docks[index].edit(patch);
    await wait(500);
  }
  await wait(5000);
  for (const dock of docks) expect(dock.get().whole).toMatchObject({ bold: true, italic: true });
});

test('a group that the API drops is named, and one that it keeps is not', async () => {
  const api = await startApi({});
  api.keep = ({ show: _dropped, ...kept }) => kept;
  const dock = await openDock(api);
  void dock.edit({ extras: { rollUp: true }, show: { delay: 3 } });
  await wait(100);
  expect(dock.get().dropped).toEqual(['show']);
});

test('an edit that would take the settings past 256 KiB is refused, and a hide never is', async () => {
  const api = await startApi({ theirs: 'x'.repeat(256 * 1024) });
  const dock = await openDock(api);
  expect(await dock.edit({ show: { masked: ['zut'] } })).toBe('refused');
  expect(dock.get().refusal.text).toMatch(/256\sKio/);
  void dock.edit({ hideSubtitles: true });
  await wait(10);
  expect(api.posts()).toMatchObject([{ hideSubtitles: true }]);
});
