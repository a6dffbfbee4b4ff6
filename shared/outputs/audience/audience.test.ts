// What a phone holds, from the files on.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { createWriter, finalOf, seeded, WRITERS, wordsIn } from '../../../tests/support/writers.js';
import { applyVersionChange, diffVersions } from './protocol';

onFakeClock();

async function start(setup, settings = {}, lang = 'en') {
  const show = startShow(setup);
  await show.store(settings);
  const phone = show.openPhone(lang);
  await wait(2000);
  return { ...show, ...phone };
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `Ligne ${index + 1}.`);

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test('the last 200 lines stay, whatever the look, the pace and the silence of the picture', async () => {
    const show = await start(setup, { lineClamp: 1, extras: { pace: 10, clearAfter: 2, secondLang: 'fr' } });
    show.append(`${numbered(250).join('\n')}\n`);
    await wait(60_000);
    expect(show.texts()).toEqual(numbered(250).slice(50));
  });

  test('a tool that keeps no history still gives a past', async () => {
    const show = await start(setup);
    for (const text of ['Good', 'Good evening.', 'We begin at once.', '', 'Thank you.']) {
      show.write('current', text);
      await wait(90_000);
    }
    expect(show.texts()).toEqual(['Good evening.', 'We begin at once.', 'Thank you.']);
  });

  test('a hide takes all away for a time, a clear for good, and a message stands in', async () => {
    const show = await start(setup, {}, 'fr');
    show.append('Un.\n', 'fr');
    await wait(2000);
    await show.store({ hideSubtitles: true });
    expect(show.texts()).toEqual([]);
    await show.store({ hideSubtitles: false, show: { message: 'Pause' } });
    expect(show.texts()).toEqual(['Pause']);
    await show.store({ show: { message: '' } });
    expect(show.texts()).toEqual(['Un.']);
    await show.clear();
    await wait(2000);
    show.append('Deux.\n', 'fr');
    await wait(2000);
    expect(show.texts()).toEqual(['Deux.']);
  });

  test('under a delay, what is masked, dropped or retyped is never seen', async () => {
    const show = await start(setup, { show: { delay: 10, masked: ['zut'] } });
    const desk = show.openDesk();
    await wait(2000);
    show.append('Un secret.\nVoici Dupond.\nZut.\n');
    await wait(2000);
    desk.edit('secret', '');
    desk.edit('Dupond', 'Voici Dupont.');
    await wait(7000);
    expect(show.texts()).toEqual([]);
    await wait(5000);
    expect(show.texts()).toEqual(['Voici Dupont.', '***.']);
    expect(show.seen()).not.toMatch(/secret|Dupond|Zut/);
  });
});

test.each([
  ['current', (text) => text],
  ['history', (text) => `${text}\n`],
])('the first phone of a language gets the lines that have left the %s file', async (kind, contentOf) => {
  const show = startShow(FAKE_SETUPS.server);
  const said = ['Good evening to you all.', 'We begin at once.', 'Thank you for coming.'];
  for (const text of said) {
    show.write(kind, contentOf(text));
    await wait(5000);
  }
  const phone = show.openPhone();
  await wait(1000);
  expect(phone.texts()).toEqual(said);
});

test('a draft is told from a final line, and keeps its id as it becomes one', async () => {
  const show = await start(FAKE_SETUPS.server);
  show.append('Un.\n');
  show.write('current', 'deux et');
  await wait(1000);
  const before = show.lines();
  show.append('Deux et trois.\n');
  show.write('current', '');
  await wait(1000);
  expect([before, show.lines()].map((lines) => lines.map(({ open }) => open))).toEqual([
    [false, true],
    [false, false],
  ]);
  expect(show.lines()[1].id).toBe(before[1].id);
});

test.each(Object.keys(WRITERS).filter((name) => !/edited|rehearsal/.test(name)))(
  '%s: a phone ends with every word, once and in order',
  async (name) => {
    for (let seed = 1; seed <= 4; seed++) {
      const random = seeded(seed);
      const writer = createWriter(random, 'en', new Map());
      WRITERS[name](random, writer);
      const show = await start(FAKE_SETUPS.server);
      let ms = 0;
      for (const change of writer.changes) {
        await wait(change.ms - ms);
        ms = change.ms;
        show.write(change.kind, change.content);
      }
      await wait(5000);
      const [held, all] = [show.texts(), writer.lines.map(finalOf)].map((lines) => wordsIn(lines.join(' ')));
      expect(held, `seed ${seed}`).toEqual(
        name.includes('no line end') ? all.slice(-Math.max(400, held.length)) : all,
      );
    }
  },
);

const line = (id, text = 'x') => ({ id: String(id), text, rightToLeft: false });
const version = (number, lines) => ({ version: number, lang: 'fr', languages: ['fr'], lines });

test('a change rebuilds the next version from the one before, and from no other', () => {
  const lines = fc.uniqueArray(fc.tuple(fc.nat(12), fc.constantFrom('a', 'b')), { selector: ([id]) => id });
  fc.assert(
    fc.property(lines, lines, (...both) => {
      const [before, next] = both.map((each, index) =>
        version(
          index,
          each.map(([id, text]) => line(id, text)),
        ),
      );
      const change = JSON.parse(JSON.stringify(diffVersions(next, before)));
      expect(applyVersionChange(before, change)).toEqual(next);
      expect(applyVersionChange(next, change)).toBeUndefined();
    }),
    { seed: 13 },
  );
});

test('a new line after 200 costs that line alone', () => {
  const lines = numbered(201).map((text, id) => line(id, text));
  expect(diffVersions(version(2, lines.slice(1)), version(1, lines.slice(0, 200))).lines).toEqual([
    [1, 199],
    lines[200],
  ]);
});
