// A script's way to the picture, the phones and the captions, on a fake clock.
import { expect, test, vi } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { scriptOf, timedScript } from '../../../tests/support/script.js';
import { createValue } from '../../base/observable';
import { createCaptions } from '../../outputs/captions/captions';
import { addCueEdit, withCueEdits } from '../../settings/script-edits';
import { createServerClock } from '../../store/scripts/clock';
import { COMMANDS } from '../commands/commands';
import { createPicture } from '../picture/picture';
import { createClear } from '../take-back/make-clear';
import { findOwnColumn } from './cues';
import { MOVES } from './moves';
import { followPlay } from './play';

onFakeClock();

const SPEECH = scriptOf(
  [
    ['Un.', 'One.'],
    ['Deux, zut.', 'Two.'],
    ['Trois.', ''],
  ],
  ['fr', 'en'],
);
const VIDEO = timedScript([
  [1000, 2000, 'A'],
  [3000, 5000, 'B'],
  [4000, 6000, 'C'],
  [3_600_000, 3_601_000, 'D'],
]);

async function start(loaded, stored = {}) {
  const show = startShow(FAKE_SETUPS.server);
  await show.store(stored);
  const script = createValue(loaded);
  const played = () => followPlay(show.settings, script, Date.now);
  function follow(value) {
    value.subscribe(() => {});
    return value;
  }
  const open = () => follow(createPicture(played(), show.newSource(1), 1));
  let picture = open();
  const run = (command) => show.store(command(show.settings.get()));
  await wait(1000);
  return {
    ...show,
    script,
    run,
    move: (move) => run(COMMANDS.move(move, script.get(), Date.now())),
    live: () => run(COMMANDS.live(script.get(), Date.now())),
    wipe: () => run(COMMANDS.clear(createClear(), Date.now())),
    reopen() {
      picture = open();
    },
    screen: () =>
      (picture.get().cue ?? picture.get().blocks)
        .flatMap(({ lines }) => lines.map(({ text }) => text))
        .join('|'),
    phone(lang) {
      const { texts } = show.openPhone(lang, played());
      return () => texts().join('|');
    },
    captions() {
      const [captions, sent] = [createCaptions(played(), show.newSource(1), 1), []];
      captions.subscribe(() => sent.push(captions.get().text));
      return sent;
    },
  };
}

async function screensAfter(show, steps) {
  const screens = [];
  for (const step of steps) {
    await (typeof step === 'number' ? wait(step) : step === 'live' ? show.live() : show.move(step));
    screens.push(show.screen());
  }
  return screens;
}

const { next, previous, blank, play, pause, to, nudge } = MOVES;

test.each([
  ['steps to a blank after the last cue', [next, next, next, next, next, previous], 'a,b,c,,,c'],
  ['goes back no further than the first', [previous, next, previous, next], 'Live.,a,a,b'],
  ['keeps its place under a blank', [to(2), blank, previous, blank, next], 'b,,b,,c'],
  [
    'keeps its place under the live text',
    [to(2), 'live', next, 'live', next, previous],
    'b,Live.,c,Live.,Live.,c',
  ],
])('a script %s', async (_, steps, screens) => {
  const show = await start(scriptOf(['a', 'b', 'c']));
  show.append('Live.\n');
  await wait(1000);
  expect((await screensAfter(show, steps)).join()).toBe(screens);
});

test('a cue shows at once and stays, with its masks, and the live text resumes with the line in progress', async () => {
  const extras = { pace: 10, clearAfter: 2, secondLang: 'fr' };
  const show = await start(SPEECH, { extras, show: { delay: 5, masked: ['zut'] } });
  expect(await screensAfter(show, [to(2), 60_000, next])).toEqual([
    'Two.|Deux, ***.',
    'Two.|Deux, ***.',
    'Trois.',
  ]);
  show.append('Under it.\n');
  show.write('current', 'and now');
  expect(await screensAfter(show, [5500, 'live'])).toEqual(['Trois.', 'and now']);
});

test.each([
  [['de', 'fr'], {}, 'x'],
  [['fr', 'en-GB'], {}, 'y'],
  [['de', 'fr'], { extras: { secondLang: 'fr' } }, 'y'],
  [[''], { extras: { secondLang: 'fr' } }, 'x'],
])('a script in %j, on a page with %j', async (languages, stored, screen) => {
  const show = await start(scriptOf([['x', 'y'].slice(0, languages.length)], languages), stored);
  expect(await screensAfter(show, [next])).toEqual([screen]);
});

test('a play keeps to its times for an hour, across a reload, and ends', async () => {
  const show = await start(VIDEO);
  expect((await screensAfter(show, [play, 999, 1, 999, 1, 1000, 1000, 1000, 1000])).join()).toBe(
    ',,A,A,,B,B|C,C,',
  );
  await wait(1_000_000);
  show.reopen();
  expect((await screensAfter(show, [2_593_999, 1, 1000, play, 1000])).join()).toBe(',D,,,A');
});

test.each([
  ['starts from the cue on air', [to(2), 9000, play, 999, 1], 'B,B,B,B,B|C'],
  ['goes on from a jump', [play, to(2), 1000, previous, 1000], ',B,B|C,B,B|C'],
  ['pauses', [play, 1500, pause, 9000, play, 499, 1], ',A,A,A,A,A,'],
  ['stops under a blank', [play, 1500, blank, 9000, nudge(-500), play, 999], ',A,,,,A,A'],
  ['is nudged', [play, 600, nudge(500), nudge(-500), 400], ',,A,,A'],
])('a play %s', async (_, steps, screens) => {
  expect((await screensAfter(await start(VIDEO), steps)).join()).toBe(screens);
});

test('a file that counts from 10:00:00 plays from there', async () => {
  const show = await start(timedScript([[36_002_000, 36_003_000, 'A']]));
  expect(await screensAfter(show, [play, 2000])).toEqual(['', 'A']);
});

test('a clear takes the cue off, and a play goes on with the next', async () => {
  const show = await start(VIDEO);
  await screensAfter(show, [play, 1200]);
  await show.wipe();
  expect(await screensAfter(show, [100, 1700])).toEqual(['', 'B']);
});

test('another script stops a play, and airs nothing', async () => {
  const show = await start(VIDEO);
  await screensAfter(show, [play, 1200]);
  show.script.set({ ...VIDEO, id: 'other' });
  expect(await screensAfter(show, [1, 2000, next])).toEqual(['', '', 'A']);
});

test('until its script comes, a play keeps the cue it started from for a moment, and a new page shows none', async () => {
  const show = await start(VIDEO);
  await show.move(to(2));
  show.script.set(undefined);
  await show.run(COMMANDS.move(play, VIDEO, Date.now()));
  expect(await screensAfter(show, [1000, 1500])).toEqual(['B', '']);
  show.reopen();
  expect(show.screen()).toBe('');
  show.script.set(VIDEO);
  expect(show.screen()).toBe('C');
});

test('a phone keeps the cues among its past, without the live text that they replaced', async () => {
  const show = await start(scriptOf(['a', 'b', 'c'], ['en']));
  const [phone, other] = [show.phone('en'), show.phone('fr')];
  function say(text) {
    for (const lang of ['en', 'fr']) show.append(text, lang);
    return wait(1000);
  }
  await say('Before.\n');
  await screensAfter(show, [next, 10, next, 10, next, 10, previous, blank]);
  await say('Replaced.\nPresent.\n');
  expect([phone(), other()]).toEqual(['Before.|a|b', 'Before.|Replaced.|Present.']);
  await show.live();
  await say('After.\n');
  await screensAfter(show, [next]);
  expect(phone()).toBe('Before.|a|b|After.|c');
  await show.run(COMMANDS.clear(await show.press(), Date.now()));
  await wait(100);
  expect(phone()).toBe('');
});

test('on a phone, a line that runs through a cue stops at it, and is whole once the live text is back', async () => {
  const show = await start(scriptOf(['Cue.']));
  const phone = show.phone('en');
  await wait(1000);
  show.append('Hello.\n');
  show.write('current', 'here is');
  await screensAfter(show, [1000, next, 1000]);
  show.append('Here is the mayor.\n');
  show.write('current', '');
  await wait(1000);
  expect(phone()).toBe('Hello.|here is|Cue.');
  await show.live();
  expect(phone()).toBe('Hello.|Here is the mayor.|Cue.');
});

test.each([
  ['« Précédent » takes a cue back', [next, next, next, previous], 'a|b'],
  ['« Précédent » after a blank does not repeat it', [next, next, blank, previous], 'a|b'],
  ['a jump adds a cue again', [next, next, next, to(2), next], 'a|b|c|b|c'],
  ['« Précédent » after a jump only takes back that one', [next, to(3), previous, previous], 'a'],
])('on a phone, %s', async (_, steps, expected) => {
  const show = await start(scriptOf(['a', 'b', 'c']));
  const phone = show.phone('en');
  await screensAfter(
    show,
    steps.flatMap((step) => [step, 500]),
  );
  expect(phone()).toBe(expected);
});

test('a phone never gets the cues that were stepped over under a hide', async () => {
  const show = await start(scriptOf(['a', 'b', 'c']));
  const phone = show.phone('en');
  await show.move(next);
  await show.store({ hideSubtitles: true });
  await screensAfter(show, [next, next]);
  await show.store({ hideSubtitles: false });
  expect(phone()).toBe('a|c');
});

test('captions go through a long cue once, and within its time if it has one', async () => {
  const long = 'Nous allons parler ce soir des abeilles, de leurs ruches et de tout ce qui les menace.';
  for (const [script, move, ms] of [
    [scriptOf([long]), next, 60_000],
    [timedScript([[0, 2000, long]]), play, 1900],
  ]) {
    const show = await start(script);
    const sent = show.captions();
    await screensAfter(show, [move, ms]);
    expect(sent.join(' ').replace(/\s+/g, ' ').trim()).toBe(long);
    await show.move(blank);
    expect(sent.at(-1)).toBe('');
  }
});

test('a server’s clock is that of its quickest message, whatever this PC’s says', async () => {
  const clock = createServerClock();
  const server = () => performance.now() + 5e12;
  for (const lateMs of [400, 3, 900]) clock.note(server() - lateMs);
  vi.setSystemTime(0);
  await wait(1000);
  expect(clock.now()).toBe(server() - 3);
});

test.each([
  [
    'an insertion above keeps the place',
    [{ rank: 0.5, insert: { texts: ['x'] } }],
    [next, previous, previous],
    'b,c,b,a',
  ],
  ['an insertion below comes next', [{ rank: 2.5, insert: { texts: ['x'] } }], [next, next], 'b,x,c'],
  ['a deletion above keeps the place', [{ rank: 1, remove: true }], [previous, next], 'b,b,c'],
  ['the cue on air stays when it is deleted', [{ rank: 2, remove: true }], [next, previous], 'b,c,a'],
  ['« Précédent » from a deleted cue', [{ rank: 2, remove: true }], [previous], 'b,a'],
  ['a correction is taken up', [{ rank: 2, texts: ['B'], note: 'secret' }], [MOVES.reread(2)], 'b,B'],
])('%s', async (_, edits, steps, screens) => {
  const script = scriptOf(['a', 'b', 'c']);
  const show = await start(script);
  await show.move(to(2));
  const log = edits.reduce(
    (all, edit) => addCueEdit(withCueEdits(script, all), all, { edition: 'script', edit }),
    null,
  );
  show.script.set(withCueEdits(script, log));
  expect((await screensAfter(show, [10, ...steps])).join()).toBe(screens);
  expect(JSON.stringify(show.settings.get())).not.toContain('secret');
});

test('italics reach the picture’s lines and the phones, through the glossary and the masks', async () => {
  const rules = { glossary: [{ from: 'Jo', to: 'Don José' }], masked: ['zut alors'] };
  const show = await start(scriptOf(['Jo, <i>zut</i> alors, <i>prends\ngarde</i> <b>']), { show: rules });
  const phone = show.openPhone();
  await screensAfter(show, [next, 10]);
  expect(phone.lines().map(({ text, italics }) => [text, italics])).toEqual([
    [
      'Don José, *** *****, prends',
      [
        [10, 13],
        [21, 27],
      ],
    ],
    ['garde <b>', [[0, 5]]],
  ]);
  expect(show.screen()).toBe('Don José, *** *****, prends|garde <b>');
});

test('a reader gets their language’s column before the one that has none', () => {
  const aired = { languages: ['fr', ''] };
  expect(['fr', 'de'].map((lang) => findOwnColumn(aired, lang))).toEqual([0, 1]);
});

test('a cue that two docks remove at once takes no other with it', () => {
  const edits = Array(2).fill({ rank: 1, remove: true });
  const { cues } = withCueEdits(scriptOf(['Un.', 'Deux.', 'Trois.']), { edition: 'script', edits });
  expect(cues.map(({ texts }) => texts[0])).toEqual(['Deux.', 'Trois.']);
});
