// `extras.pace`, from the files to the rows, on a screen of two rows of 42 characters.
import { describe, expect, test, vi } from 'vitest';
import { FAKE_SETUPS, onFakeClock, rulerOf, startPaced, wait } from '../../../tests/support/fake-show.js';

onFakeClock();

const BURST = [
  'The first sentence takes up just one row.',
  'A second one follows at the same instant.',
  'Then the third arrives with both of them.',
  'And this fourth ends what they had to say.',
];
const numbered = (count) =>
  Array.from({ length: count }, (_, index) => `Sentence ${index + 1} of a translation that came late.`);
const asFile = (lines) => `${lines.join('\n')}\n`;

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test('a burst shows row by row, each until it has been read', async () => {
    const show = await startPaced({ pace: 20 }, { setup });
    show.append(asFile(BURST));
    await wait(10_000);
    expect(show.states()).toEqual([[], BURST.slice(0, 2), BURST.slice(1, 3), BURST.slice(2)]);
    expect(show.leftAt(BURST[0]) - show.cameAt(BURST[0])).toBeCloseTo(2100, -1);
    expect(show.leftAt(BURST[1]) - show.cameAt(BURST[0])).toBeCloseTo(4200, -1);
  });

  test('a line whose file is replaced, then emptied, stays its reading time and no longer', async () => {
    const show = await startPaced({ pace: 10 }, { setup });
    for (const text of [BURST[0], 'Nobody knows.', '']) {
      show.write('current', text);
      await wait(1100);
    }
    await wait(10_000);
    expect(show.states()).toEqual([[], [BURST[0]], [BURST[0], 'Nobody knows.'], ['Nobody knows.'], []]);
    expect(show.leftAt(BURST[0]) - show.cameAt(BURST[0])).toBeCloseTo(4200, -1);
  });

  test('a clear drops what waits, and the next line shows at once', async () => {
    const show = await startPaced({ pace: 10 }, { setup });
    show.append(asFile(BURST));
    await show.shows(BURST.slice(0, 2));
    await show.clear();
    await wait(100);
    expect(show.screen()).toEqual([]);
    await wait(3000);
    show.append('The first again.\n');
    await show.shows(['The first again.'], setup.settleMs);
    expect(show.cameAt(BURST[3])).toBeUndefined();
  });

  test('a page that loads starts from the present, with nothing left to read', async () => {
    const show = await startPaced({ pace: 10 }, { setup });
    show.append(asFile(BURST));
    await show.shows(BURST.slice(0, 2));
    await show.reload();
    await show.shows(BURST.slice(2), setup.settleMs);
    show.append('Next.\n');
    await show.shows([BURST[3], 'Next.'], setup.settleMs);
  });
});

test('a lone line is no later than without a pace', async () => {
  const cameAfter = async (extras) => {
    const show = await startPaced(extras);
    show.append(asFile(BURST));
    await wait(20_000);
    const began = performance.now();
    show.append('Alone.\n');
    await wait(1000);
    return show.frames.find(({ lines }) => lines.includes('Alone.')).ms - began;
  };
  expect(await cameAfter({ pace: 20 })).toBe(await cameAfter({}));
});

test('a short row stays a second, and Chinese is read half as fast', async () => {
  const show = await startPaced({ pace: 20 });
  const chinese = '今天晚上我们一起去探索深海的奥秘和生物';
  show.append(asFile(['Yes.', 'No.', 'Maybe.']));
  await wait(5000);
  show.append(asFile([chinese, 'One.', 'Two.']));
  await wait(5000);
  expect(show.leftAt('Yes.') - show.cameAt('Yes.')).toBe(1000);
  expect(show.leftAt(chinese) - show.cameAt(chinese)).toBeCloseTo(1950, -1);
});

test('when behind it reads faster, says by how much, and loses nothing', async () => {
  const show = await startPaced({ pace: 20 });
  const lines = numbered(9).map((line) => line.replace('translation', 'talk'));
  show.append(asFile(lines));
  await wait(30_000);
  const took = show.cameAt(lines[8]) - show.cameAt(lines[0]);
  const atPace = lines.slice(0, 7).join(' ').length * 50;
  expect(took / atPace).toBeLessThan(0.85);
  expect(took / atPace).toBeGreaterThan(0.6);
  expect(lines.filter((line) => !show.cameAt(line))).toEqual([]);
  const backlogs = show.frames.map(({ backlog }) => backlog);
  expect(Math.abs(Math.max(...backlogs) - took / 1000)).toBeLessThan(1.5);
  expect(backlogs.at(-1)).toBe(0);
});

test('past 15 s it finishes its line, and goes on from the start of a recent one', async () => {
  const show = await startPaced({ pace: 20 }, { ruler: rulerOf({ width: 20 }) });
  const lines = numbered(40);
  const began = performance.now();
  show.append(asFile(lines));
  await wait(30_000);
  const read = show.rowsRead().join(' ');
  const count = read.split('Sentence').length - 2;
  expect(count).toBeGreaterThan(2);
  expect(read).toBe([lines[0], ...lines.slice(-count)].join(' '));
  expect(show.frames.at(-1).ms - began).toBeLessThan(15_000);
});

test('a speaker who never slows down is never more than 15 s ahead', async () => {
  const show = await startPaced({ pace: 10 }, { ruler: rulerOf({ width: 50 }) });
  const writtenAt = new Map();
  for (const line of numbered(100)) {
    writtenAt.set(line, performance.now());
    show.append(`${line}\n`);
    await wait(1000);
  }
  await wait(20_000);
  const lags = show.rowsRead().map((row) => show.cameAt(row) - writtenAt.get(row));
  expect(lags.length).toBeGreaterThan(25);
  expect(Math.max(...lags)).toBeLessThanOrEqual(15_100);
});

test('one endless line is entered at a recent sentence', async () => {
  const show = await startPaced({ pace: 20 });
  show.append(numbered(60).join(' '));
  await wait(15_000);
  expect(show.rowsRead()[2]).toMatch(/^Sentence 5\d /);
  expect(show.screen()[0]).toMatch(/Sentence 60 .* late\.$/s);
});

test('a window loses none of the words that slide out of it', async () => {
  const show = await startPaced({ pace: 20, drafts: 'steady' });
  const words = BURST.join(' ').toLowerCase().replaceAll('.', '').split(' ');
  for (let end = 1; end <= words.length; end++) {
    show.write('current', words.slice(Math.max(0, end - 5), end).join(' '));
    await wait(200);
  }
  await wait(10_000);
  expect(show.rowsRead().join(' ')).toBe(words.join(' '));
});

test('a history capped at one line loses none', async () => {
  const show = await startPaced({ pace: 20 });
  for (const line of BURST) {
    show.write('history', `${line}\n`);
    await wait(700);
  }
  await wait(15_000);
  expect(show.rowsRead()).toEqual(BURST);
  expect(show.screen()).toEqual([BURST[3]]);
});

test('a draft that is merged, made final or given up never shows twice', async () => {
  const show = await startPaced({ pace: 10 }, { ruler: rulerOf({ rows: 6 }), history: true });
  for (const text of ['we sold\ntwenty five hives', 'we sold twenty five hives', '']) {
    show.write('current', text);
    await wait(400);
  }
  await wait(700);
  expect(show.screen().join(' ')).toBe('Hello. we sold twenty five hives');
  show.append('We sold 25 hives.\n');
  await wait(10_000);
  expect(show.screen().join(' ')).toBe('Hello. We sold 25 hives.');
  expect(show.frames.filter(({ lines }) => lines.join().split('hives').length > 2)).toEqual([]);
});

test('a silence counts from the last word shown, and lets it be read', async () => {
  const show = await startPaced({ pace: 20, clearAfter: 6 });
  show.append(asFile(BURST));
  await wait(30_000);
  expect(show.leftAt(BURST[3]) - show.cameAt(BURST[3])).toBeCloseTo(6000, -1);

  await show.store({ extras: { clearAfter: 1 } });
  show.append(asFile([BURST[0].toUpperCase()]));
  await wait(30_000);
  expect(show.frames.at(-1).ms - show.cameAt(BURST[0].toUpperCase())).toBeCloseTo(2100, -1);
  await show.reload();
  await wait(1000);
  expect(show.screen()).toEqual([]);
});

test.each([
  ['hiding', { hideSubtitles: true }, { hideSubtitles: false }],
  ['a message', { show: { message: 'Pause' } }, { show: { message: '' } }],
])('after %s, the text goes on from the present', async (_, on, off) => {
  const show = await startPaced({ pace: 10 });
  show.append(asFile(BURST));
  await wait(500);
  await show.store(on);
  await show.store(off);
  expect(show.screen()).toEqual(BURST.slice(2));
});

test('a delay comes before the pace, and a mask applies to what waits', async () => {
  const show = await startPaced({ pace: 20 });
  await show.store({ show: { delay: 3 } });
  const began = performance.now();
  show.append(asFile(BURST));
  await wait(3500);
  await show.store({ show: { masked: ['second', 'fourth'] } });
  expect(show.screen()[1]).toBe('A ****** one follows at the same instant.');
  await wait(10_000);
  expect(show.cameAt(BURST[0]) - began).toBeCloseTo(3000, -2);
  expect(show.frames.filter(({ lines }) => lines.join().includes('fourth'))).toEqual([]);
});

test('once all has been read, nothing runs', async () => {
  const timersWith = async (extras) => {
    const show = await startPaced(extras);
    show.append(asFile(BURST));
    show.write('current', 'and then');
    await wait(30_000);
    return vi.getTimerCount();
  };
  expect(await timersWith({ pace: 20, drafts: 'steady' })).toBe(await timersWith({}));
});

describe('rows', () => {
  test.each([
    [
      'Merci à tous d’être venus si nombreux ce matin.',
      ['Merci à tous d’être venus', 'si nombreux ce matin.'],
    ],
    [
      'Good evening to you all, and welcome to the harbour theatre.',
      ['Good evening to you all,', 'and welcome to the harbour theatre.'],
    ],
    ['Est-ce que vous êtes vraiment tous là hein ?', ['Est-ce que vous êtes', 'vraiment tous là hein ?']],
    ['Dear congresspeople, counterrevolutionaries', ['Dear congresspeople,', 'counterrevolutionaries']],
    ['x'.repeat(50), ['x'.repeat(25), 'x'.repeat(25)]],
  ])('%s is broken evenly, and centred', async (line, rows) => {
    const show = await startPaced({ pace: 20 });
    show.append(`${line}\n`);
    await wait(100);
    expect(show.frames.at(-1).rows).toMatchObject(
      rows.map((text) => ({ text, indent: (42 - text.length) / 2 })),
    );
  });

  test('a row grows from a fixed start, and never wraps again', async () => {
    const show = await startPaced({ pace: 20 }, { history: true });
    const words = 'merci à tous d’être venus si nombreux ce matin malgré la pluie'.split(' ');
    for (let count = 1; count <= words.length; count++) {
      show.write('current', words.slice(0, count).join(' '));
      await wait(400);
    }
    show.append('Merci à tous d’être venus si nombreux ce matin, malgré la pluie.\n');
    show.write('current', '');
    await wait(1000);
    expect(show.rowsRead().slice(1)).toEqual([
      'Merci à tous d’être venus si nombreux ce',
      'matin, malgré la pluie.',
    ]);
    const indents = show.frames.flatMap(({ rows }) => rows.filter(({ text }) => text !== 'Hello.'));
    expect(new Set(indents.map(({ indent }) => indent))).toEqual(new Set([0]));
  });

  test('a draft that comes whole lines up with the growing row above it', async () => {
    const show = await startPaced({ pace: 20 }, { history: true });
    for (const text of ['It is', 'It is wood.', 'It is wood.\nIt is long.']) {
      show.write('current', text);
      await wait(1500);
    }
    expect(show.frames.at(-1).rows.map(({ indent }) => indent)).toEqual([0, 0]);
  });

  test('a steady draft that has paused still starts at the edge', async () => {
    const show = await startPaced({ pace: 20, drafts: 'steady' }, { history: true });
    for (const text of ['Good morning', 'Good morning to all of you here in the hall today']) {
      show.write('current', text);
      await wait(4000);
    }
    expect(show.frames.at(-1).rows.map(({ indent }) => indent)).toEqual([0, 0]);
  });

  test('a centred row whose line goes on stays centred', async () => {
    const show = await startPaced({ pace: 20, drafts: 'steady' }, { history: true });
    for (const text of ['And so my fellow', 'And so my fellow Americans, ask not']) {
      show.append(`${text}\n`);
      await wait(3000);
    }
    expect(show.frames.at(-1).rows).toMatchObject(
      ['And so my fellow', 'Americans, ask not'].map((text) => ({ text, indent: (42 - text.length) / 2 })),
    );
  });

  test('a corrected word leaves the other words in their rows', async () => {
    const show = await startPaced({ pace: 20 }, { history: true });
    show.write('current', 'Good evening to you all, and welcome to the harbour theatre.');
    await wait(5000);
    const before = show.frames.at(-1).rows;
    show.write('current', 'Good afternoon to you all, and welcome to the harbour theatre.');
    await wait(500);
    expect(show.frames.at(-1).rows).toEqual([
      { ...before[0], text: 'Good afternoon to you all,' },
      before[1],
    ]);
  });

  test('a new look breaks the rows anew, and loses nothing that waits', async () => {
    const show = await startPaced({ pace: 20 });
    show.append(asFile(BURST));
    await wait(500);
    show.rulers.set([rulerOf({ width: 25 })]);
    await wait(15_000);
    expect(show.rowsRead().slice(2).join(' ')).toBe(BURST.join(' '));
    show.rulers.set([rulerOf({ rows: 3 })]);
    expect(show.screen()).toEqual(BURST.slice(1));
  });
});
