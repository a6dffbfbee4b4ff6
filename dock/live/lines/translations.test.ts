// A removal and a clear, across languages.
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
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

test('a clear awaits a translation that is behind, never an original that is ahead', async () => {
  const show = await start(FAKE_SETUPS.server);
  const awaited = [];
  for (const [lang, ms] of [
    ['en', 1500],
    ['fr', 1000],
    ['en', 1500],
    ['fr', 500],
  ]) {
    show.append(`Line ${awaited.length}.\n`, lang);
    await wait(ms);
    awaited.push((await show.press()).awaited);
  }
  expect([awaited[0], awaited[1], awaited[3]]).toEqual([['fr'], undefined, undefined]);
});
