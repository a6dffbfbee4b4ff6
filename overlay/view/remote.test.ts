// Companion's `surtitre` event, where it needs no picture.
import { expect, test } from 'vitest';
import { createBrowserStore, settingsSlot } from '../../shared/store/settings/browser';
import { createHttpStore } from '../../shared/store/settings/http';
import { collectErrors, onFakeClock, wait } from '../../tests/support/fake-browser.js';
import { obeyRemoteEvents } from './remote';

onFakeClock();

/** Resolves to what the overlay logs. */
async function emit(services, ...details) {
  const errors = collectErrors();
  const stop = obeyRemoteEvents(services);
  for (const detail of details) dispatchEvent(new CustomEvent('surtitre', { detail }));
  await wait();
  stop();
  return errors;
}

test('an event for a page with nothing stored keeps the language that its overlay reads', async () => {
  await emit({ store: createBrowserStore() }, { page: 2, action: 'raise' }, { page: 'all', action: 'hide' });
  expect([1, 2].map((page) => settingsSlot(page).read())).toMatchObject([
    { hideSubtitles: true },
    { hideSubtitles: true, currentLang: 'en', show: { raised: true } },
  ]);
});

test('a bad event is logged with its cause, and changes nothing', async () => {
  const events = [{ page: 1, action: 'toggle' }, { page: 3, action: 'hide' }, null];
  expect(await emit({ store: createBrowserStore() }, ...events)).toEqual(
    ['action', 'page', 'action'].map((name) => expect.stringMatching(`ignoré.*${name}.*doit valoir`)),
  );
  expect(Object.keys(localStorage)).toEqual([]);
});

test.each([
  ['the server', {}, /\/control/],
  ['a hosted API', undefined, /le dock/],
])('with %s, the overlay logs why it ignores the event', async (_, push, advice) => {
  const services = { store: createHttpStore('http://api.test/'), push };
  expect(await emit(services, { page: 1, action: 'hide' })).toEqual([expect.stringMatching(advice)]);
});
