import { expect, test } from 'vitest';
import { DEFAULTS } from '../../../shared/settings/schema';
import { createHttpStore } from '../../../shared/store/settings/http';
import { collectErrors, fakeListen, onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { FAULTS } from '../../../tests/support/hosts.js';
import { startSpecApi } from '../../../tests/support/spec-api.js';
import { followAirSettings } from './air-settings';

onFakeClock();

/** Gives every look that a new overlay draws with. */
function openOverlay(api) {
  const looks = [];
  const settings = followAirSettings(createHttpStore(`${api.base}/`), 1, DEFAULTS);
  settings.subscribe(() => looks.push(settings.get()));
  return looks;
}

test('polled settings are merged over the defaults; an unusable field falls back alone, and the language stays', async () => {
  const api = await startSpecApi(fakeListen);
  api.settings[1] = { color: 'red', bold: true, currentLang: 'de' };
  const looks = openOverlay(api);
  await wait(100);
  api.settings[1] = {
    color: 'blue',
    fontSize: {},
    lineClamp: 'many',
    currentLang: '../x',
    hideSubtitles: 'yes',
  };
  await wait(5000);
  expect(looks).toMatchObject([
    { ...DEFAULTS, color: 'red', bold: true, currentLang: 'de' },
    { ...DEFAULTS, color: 'blue', currentLang: 'de' },
  ]);
});

test('a silent API gives no look for 2 s, then the defaults', async () => {
  const api = await startSpecApi(fakeListen);
  api.fault = FAULTS.hang;
  const looks = openOverlay(api);
  await wait(1990);
  expect(looks).toEqual([]);
  await wait(20);
  expect(looks).toMatchObject([DEFAULTS]);
});

test('an overlay that loads during an outage comes back in its last look, and no other', async () => {
  collectErrors();
  const api = await startSpecApi(fakeListen);
  api.settings[1] = { color: 'red' };
  openOverlay(api);
  await wait(100);
  api.fault = FAULTS.down;
  const looks = openOverlay(api);
  await wait(20_000);
  expect(looks).toMatchObject([{ color: 'red' }]);
});
