import { afterEach, expect, test, vi } from 'vitest';
import { createValue } from '../../../shared/base/observable';
import { readVariant } from '../../../shared/link/connection/variant';
import { parseSettings } from '../../../shared/settings/parse';
import { DEFAULTS } from '../../../shared/settings/schema';
import { createHttpStore } from '../../../shared/store/settings/http';
import { collectErrors, fakeListen, onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { FAULTS } from '../../../tests/support/hosts.js';
import { startSpecApi } from '../../../tests/support/spec-api.js';
import { followDrawnSettings } from './drawn-settings';

onFakeClock();
afterEach(() => vi.unstubAllGlobals());

const PAGE = {
  color: 'red',
  currentLang: 'fr',
  extras: { secondLang: 'en' },
  show: { delay: 3, captions: 'only' },
};
const PRESET = {
  color: 'blue',
  currentLang: 'de',
  hideSubtitles: true,
  extras: { margin: 30, secondLang: 'it' },
};

/** `looks` has every look that it has drawn with. */
function openOverlay(api, query = '') {
  const scripts = { script: () => createValue(null), now: Date.now };
  const parts = {
    store: createHttpStore(`${api.base}/`),
    scripts,
    server: null,
    page: 1,
    defaults: DEFAULTS,
  };
  const drawn = followDrawnSettings({ ...parts, variant: readVariant(`overlay1.html?${query}`) });
  const looks = [];
  drawn.settings.subscribe(() => looks.push(drawn.settings.get()));
  for (const each of [drawn.lacksLook, drawn.missingFont]) each.subscribe(() => {});
  return { ...drawn, looks };
}

const listChanges = (looks, name) =>
  looks.map((look) => look[name]).filter((value, at, all) => value !== all[at - 1]);

async function startApi(settings = PAGE) {
  const api = await startSpecApi(fakeListen);
  api.settings[1] = settings;
  api.presets.set('Salle & co', PRESET);
  return api;
}

test.each([
  ['look=Salle+%26+co&lang=ES', { color: 'blue', currentLang: 'es', extras: { margin: 30 } }],
  ['look=Salle+%26+co', { color: 'blue', extras: { margin: 30, secondLang: 'en' } }],
  ['lang=es', { currentLang: 'es', extras: {} }],
  ['look=Inconnu&lang=../x', {}],
])('?%s draws the page’s show, with no captions, and in no other look first', async (query, own) => {
  const { looks, lacksLook } = openOverlay(await startApi(), query);
  await wait(3000);
  expect(looks).toEqual([parseSettings({ ...PAGE, ...own, show: { delay: 3 } }).settings]);
  expect(lacksLook.get() === true).toBe(query.includes('Inconnu'));
});

test('a variant follows its preset, keeps it through an outage and a reload, and loses it only once it is gone', async () => {
  collectErrors();
  const api = await startApi();
  const first = openOverlay(api, 'look=Salle+%26+co');
  await wait(100);
  api.presets.set('Salle & co', { color: 'green' });
  await wait(5000);
  api.fault = (response) => response.writeHead(200).end('{"error":"maintenance"}');
  await wait(6000);
  api.fault = FAULTS.down;
  const second = openOverlay(api, 'look=Salle+%26+co');
  await wait(6000);
  expect(second.looks.map(({ color }) => color)).toEqual(['green']);
  api.fault = null;
  api.presets.clear();
  await wait(6000);
  expect(listChanges(first.looks, 'color')).toEqual(['blue', 'green', 'red']);
});

test('a font is drawn once it has loaded, holds up no hide, and gives way to Arial after 2 s', async () => {
  const errors = collectErrors();
  const files = new Map([
    ['Marque%20n%C2%B01.ttf', 500],
    ['Lente.otf', 4000],
  ]);
  vi.stubGlobal('location', { href: 'https://site.test/overlay1.html' });
  vi.stubGlobal('document', { fonts: new Set() });
  vi.stubGlobal('FontFace', function (_name, source) {
    const ms = files.get(/site\.test\/fonts\/([^"?]*)/.exec(source)[1]);
    this.load = () => new Promise((resolve, reject) => (ms ? setTimeout(resolve, ms, this) : reject()));
  });
  const api = await startApi({ fontFamily: 'Marque n°1.ttf' });
  const { looks, missingFont } = openOverlay(api);
  await wait(400);
  expect(looks).toEqual([]);
  api.settings[1] = { fontFamily: 'Lente.otf', hideSubtitles: true };
  await wait(5000);
  expect(looks.at(-1)).toMatchObject({ fontFamily: 'Marque n°1.ttf', hideSubtitles: true });
  api.settings[1] = { fontFamily: 'Absente.woff2' };
  await wait(5000);
  expect(missingFont.get()).toBe('Absente.woff2');
  files.set('Absente.woff2', 10);
  await wait(5000);
  expect(listChanges(looks, 'fontFamily')).toEqual([
    'Marque n°1.ttf',
    'Arial',
    'Lente.otf',
    'Arial',
    'Absente.woff2',
  ]);
  expect(missingFont.get()).toBeUndefined();
  expect(errors).toHaveLength(2);
});

test.each(['../a.ttf', 'dossier/a.ttf', 'C:a.otf', 'https://site.test/a.woff2', '.a.ttf'])(
  '%s is no font',
  (fontFamily) => expect(parseSettings({ fontFamily }).unusable).toEqual(['fontFamily']),
);
