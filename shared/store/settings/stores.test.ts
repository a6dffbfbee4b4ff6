// The two stores of settings: the hosted one against an API written from the specification.
import { describe, expect, test, vi } from 'vitest';
import { collectErrors, fakeListen, onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { FAULTS } from '../../../tests/support/hosts.js';
import { startSpecApi } from '../../../tests/support/spec-api.js';
import { createBrowserStore } from './browser';
import { createHttpStore } from './http';

onFakeClock();

async function hosted(options) {
  const api = await startSpecApi(fakeListen);
  return { api, store: createHttpStore(`${api.base}/`, options) };
}

async function follow(store, page = 1) {
  const stored = store.settings(page);
  stored.subscribe(() => {});
  await wait(10);
  return stored.get;
}

/** Lets a call reach its host. */
async function done(call) {
  await Promise.all([call, wait(10)]);
  return call;
}

describe('a hosted API', () => {
  test.each([
    [1, 'GET /get-vmixsubtitle-settings1'],
    [2, 'GET /get-vmixsubtitle-settings'],
  ])('page %i is polled every 5 s, with no header', async (page, call) => {
    const { api, store } = await hosted({ token: () => 'abc' });
    await follow(store, page);
    await wait(9900);
    expect(api.calls()).toEqual([call, call]);
    await wait(100);
    expect(api.requests.map(({ headers }) => headers)).toEqual([{}, {}, {}]);
  });

  test('an error answer means that nothing is stored at first, and is ignored later', async () => {
    const { api, store } = await hosted();
    const stored = await follow(store);
    expect(stored()).toEqual({ settings: null, failure: null });
    for (const answer of [{ color: 'red' }, { error: 'database', color: 'blue' }]) {
      api.settings[1] = answer;
      await wait(5000);
      expect(stored()).toEqual({ settings: { color: 'red' }, failure: null });
    }
  });

  test.each(Object.entries({ ...FAULTS, foreign: (response) => response.end('{"message":"maintenance"}') }))(
    '%s: the settings stay, it is logged once, requests do not pile up, and it recovers',
    async (_, fault) => {
      const [{ api, store }, errors] = [await hosted(), collectErrors()];
      api.settings[1] = { color: 'red' };
      const stored = await follow(store);
      api.fault = fault;
      for (let second = 0; second < 40; second++) {
        await wait(1000);
        expect([stored().settings, api.open <= 1]).toEqual([{ color: 'red' }, true]);
      }
      expect(errors).toEqual([expect.stringMatching(/^Erreur chargement des réglages/)]);
      api.fault = null;
      api.settings[1] = { color: 'blue' };
      await wait(15_000);
      expect(stored()).toEqual({ settings: { color: 'blue' }, failure: null });
    },
  );

  test.each([
    [1, 'POST /rename-subtitle-preset', 'POST /delete-subtitle-preset'],
    [2, 'POST /rename-vmixsubtitle-preset', 'DELETE /delete-vmixsubtitle-preset/Gala%20%2F%202'],
  ])('editor %i renames and deletes a preset through its own calls', async (page, rename, remove) => {
    const { api, store } = await hosted();
    await done(store.savePreset('Gala', { bold: true }));
    await done(store.renamePreset(page, 'Gala', 'Gala / 2'));
    expect([...api.presets]).toEqual([['Gala / 2', { bold: true }]]);
    await done(store.deletePreset(page, 'Gala / 2'));
    expect(api.calls()).toEqual(['POST /save-vmixsubtitle-preset', rename, remove]);
    expect(api.presets.size).toBe(0);
  });

  test('the presets are to be listed again every 5 s, since another dock may change them', async () => {
    const listener = vi.fn();
    (await hosted()).store.presetsChanged.subscribe(listener);
    await wait(10_000);
    expect(listener).toHaveBeenCalledTimes(2);
  });
});

test.each([
  ['a hosted API', async () => (await hosted()).store],
  ['browser storage', createBrowserStore],
])('%s: a preset’s name holds anything that people type', async (_, start) => {
  const store = await start();
  const names = [
    'Soirée  d’été 🎬',
    'a/b?c#d%20e%"f"',
    '__proto__',
    '<img src=x>',
    '..\\CON',
    '$& $1',
    '100%',
  ];
  for (const name of names) await done(store.savePreset(name, { fontFamily: name }));
  for (const [index, name] of names.entries()) {
    expect(await done(store.listPresets())).toEqual(names.slice(index));
    expect(await done(store.loadPreset(name))).toEqual({ fontFamily: name });
    await done(store.deletePreset(2, name));
  }
});

describe('browser storage', () => {
  test('when it is full, a save says so and what was stored stays', async () => {
    const store = createBrowserStore();
    await store.save(1, { color: 'red' });
    vi.spyOn(localStorage, 'setItem').mockImplementation(() => {
      throw new DOMException('', 'QuotaExceededError');
    });
    await expect(store.save(1, { bold: true })).rejects.toThrow(/stockage du navigateur est plein/);
    expect((await follow(store))().settings).toEqual({ color: 'red' });
  });

  test('what a newer version stored is refused, and left alone', async () => {
    collectErrors();
    const newer = '{"version":2,"data":{"color":"red"}}';
    localStorage.setItem('surtitre:settings:1', newer);
    const store = createBrowserStore();
    expect((await follow(store))()).toEqual({ failure: expect.stringMatching(/version plus récente/) });
    await expect(store.save(1, {})).rejects.toThrow(/version plus récente/);
    expect(Object.values(localStorage)).toEqual([newer]);
  });

  test('what is corrupt is set aside before it is written over', async () => {
    collectErrors();
    localStorage.setItem('surtitre:presets', '{"version":1,"da');
    const store = createBrowserStore();
    await store.savePreset('Neuf', {});
    expect(await store.listPresets()).toEqual(['Neuf']);
    expect(Object.values(localStorage)).toContain('{"version":1,"da');
  });
});
