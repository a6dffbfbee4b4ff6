// A removal and a clear, across languages.
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { breaches } from '../../../tests/support/model.js';
import { WRITERS } from '../../../tests/support/writers.js';
import { createMerger } from './list';
import { withTranslations } from './translations';

onFakeClock();

async function start(setup, settings = {}) {
  const show = startShow(setup);
  await show.store(settings);
  const desk = show.openDesk();
  const french = show.openPhone('fr');
  await wait(2000);
  async function say(english, translation, lagMs = 300) {
    if (english) show.append(`${english}\n`);
    await wait(lagMs);
    if (translation) show.append(`${translation}\n`, 'fr');
    await wait(4000);
  }
  const edits = () => show.settings.get().show.edits;
  return { ...show, desk, french, say, edits, list: () => withTranslations(desk.items(), edits(), ['en']) };
}

const BILINGUAL = { extras: { secondLang: 'fr' } };

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test.each([
    ['on air', BILINGUAL],
    ['that only phones read', {}],
  ])('a removal takes the translation %s, which comes back with it', async (_, settings) => {
    const show = await start(setup, settings);
    for (const pair of [
      ['One.', 'Un.'],
      ['A secret.', 'Un mystère.'],
      ['Three.', 'Trois.'],
    ])
      await show.say(...pair);
    show.desk.edit('secret', '');
    await wait(5000);
    expect(show.french.texts()).toEqual(['Un.', 'Trois.']);
    show.desk.edit('secret', null);
    await wait(5000);
    expect(show.french.texts()).toEqual(['Un.', 'Un mystère.', 'Trois.']);
  });

  test('a removal takes the show’s translation, and not the same line of the rehearsal', async () => {
    const show = await start(setup);
    await show.say('', 'Un.');
    await show.say('', 'Un mystère.');
    show.write('history', '', 'fr');
    await wait(4000);
    await show.say('One.', 'Un.');
    await show.say('A secret.', 'Un mystère.');
    show.desk.edit('secret', '');
    await wait(6000);
    expect(show.french.texts()).toEqual(['Un.']);
  });

  test('under a delay, a translation that comes after the removal is never seen', async () => {
    const show = await start(setup, { ...BILINGUAL, show: { delay: 10 } });
    await show.say('One.', 'Un.');
    show.append('A secret.\n');
    await wait(setup.settleMs);
    show.desk.edit('secret', '');
    await show.say('', 'Un mystère.', 1000);
    await show.say('Three.', 'Trois.');
    await wait(15_000);
    expect([show.french.texts(), show.french.seen().includes('mystère')]).toEqual([['Un.', 'Trois.'], false]);
  });
});

test('with the server, it is not even glimpsed without a delay, and the list can put it back alone', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.say('One.', 'Un.');
  show.append('A secret.\n');
  await wait(500);
  show.desk.edit('secret', '');
  await show.say('', 'Un mystère.', 2400);
  expect(show.french.seen()).not.toContain('mystère');
  expect(show.list().map(({ text, edit }) => [text, edit?.text])).toEqual([
    ['One.', undefined],
    ['A secret.', ''],
    ['Un mystère.', ''],
  ]);
  show.desk.edit(show.list()[2], null);
  await wait(1000);
  expect([show.french.texts(), await show.transcript()]).toEqual([['Un.', 'Un mystère.'], ['One.']]);
});

test('a line that was never translated takes no other, and leaves nothing in the settings', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.say('One.', 'Un.');
  show.append('A secret.\n');
  await wait(500);
  show.desk.edit('secret', '');
  await wait(4000);
  await show.say('Three.', 'Trois.');
  expect([show.french.texts(), show.edits().length]).toEqual([['Un.', 'Trois.'], 1]);
});

test('the translation of a removed draft is awaited until its final line', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.say('One.', 'Un.');
  show.write('current', 'the pin is');
  await wait(500);
  show.desk.edit('pin', '');
  await wait(8000);
  show.write('current', '');
  await show.say('The PIN is 4711.', 'Le code est 4711.', 2000);
  await show.say('Three.', 'Trois.');
  expect([show.french.texts(), show.french.seen().includes('4711')]).toEqual([['Un.', 'Trois.'], false]);
});

test('lines that come together are told apart by their order', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.say('One.\nA secret.\nThree.', 'Un.\nUn mystère.\nTrois.');
  show.desk.edit('secret', '');
  await wait(1000);
  expect(show.french.texts()).toEqual(['Un.', 'Trois.']);
});

/** English lines every 3 s, each with its French 2 s later: that is closer to the next English one. */
async function speakAhead(show, count, during = () => {}) {
  for (let at = 1; at <= count; at++) {
    show.append(`Line ${at}.\n`);
    await wait(500);
    await during(at, 'en');
    await wait(1500);
    show.append(`Ligne ${at}.\n`, 'fr');
    await wait(500);
    await during(at, 'fr');
    await wait(500);
  }
}

test('behind a slow translator, a removal takes the line after it, from either language', async () => {
  const show = await start(FAKE_SETUPS.server, BILINGUAL);
  await speakAhead(show, 6, (at, lang) => at === 4 && lang === 'en' && show.desk.edit('Line 4', ''));
  await wait(5000);
  show.desk.edit('Ligne 2', '');
  await wait(5000);
  expect(show.french.seen()).not.toContain('Ligne 4');
  expect([show.french.texts(), await show.transcript()]).toEqual(
    ['Ligne', 'Line'].map((word) => [1, 3, 5, 6].map((at) => `${word} ${at}.`)),
  );
});

test('a clear awaits a translation that is behind, never an original that is ahead', async () => {
  const show = await start(FAKE_SETUPS.server);
  const awaited = [];
  await speakAhead(show, 2, async () => awaited.push((await show.press()).awaited));
  expect(awaited).toEqual([{ fr: 1 }, undefined, { fr: 1 }, undefined]);
});

test('a clear takes as many translations as were on their way', async () => {
  const show = await start(FAKE_SETUPS.server);
  for (const text of ['A secret.', 'Another.']) {
    show.append(`${text}\n`);
    await wait(500);
  }
  await show.clear();
  for (const text of ['Un mystère.', 'Un autre.', 'La suite.']) {
    await wait(700);
    show.append(`${text}\n`, 'fr');
  }
  await wait(1000);
  expect(show.french.seen().trim()).toBe('La suite.');
});

test.each([
  ['a window goes on', 'a window', 20],
  ['the translation is merged into the line before it', 'two files, several drafts', 98],
])('a clear awaits a translation, and %s', async (_, writer, seed) => {
  expect(await breaches(FAKE_SETUPS.server, WRITERS[writer], seed)).toEqual({});
});

test('two languages keep their order in the list when a message comes late', () => {
  const merge = createMerger();
  const list = (lang, ...times) => times.map((beganAt, at) => ({ key: `${lang}${at}`, beganAt }));
  const order = (...lists) => merge(lists).map(({ key }) => key);
  expect(order(list('en', 1000), list('fr', 1005))).toEqual(['en0', 'fr0']);
  expect(order(list('en', 1080, 3080), list('fr', 1005))).toEqual(['en0', 'fr0', 'en1']);
  expect(order(list('en', 1000, 3000, 3010), list('fr', 1005))).toEqual(['en0', 'fr0', 'en1', 'en2']);
});
