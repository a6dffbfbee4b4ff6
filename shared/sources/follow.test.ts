// The timing rules, on a fake clock.
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../tests/support/fake-show.js';

onFakeClock();

const { disk, website } = FAKE_SETUPS;

async function follow(files, setup = disk) {
  const show = startShow(setup);
  Object.assign(show.files.en, files);
  show.open();
  await wait(300);
  const screens = () =>
    show.frames
      .map(({ lines }) => lines.join('|'))
      .filter((screen, index, all) => screen !== (all[index - 1] ?? ''));
  return { ...show, screens, files: show.files.en };
}

describe.each([
  ['on the disk', disk],
  ['on the disk, with a long history', { ...disk, historyPace: 7000 }],
  ['on a website', website],
  ['on a slow website', { ...website, latency: { current: 260, history: 290 } }],
])('%s', (_, setup) => {
  /** Runs two steps 150 ms apart, at every phase of the poll. The files may have been otherwise `before`. */
  async function expectScreens(start, first, second, expected, before) {
    for (let phase = 0; phase < 1000; phase += 37) {
      const { screens, files } = await follow({ ...start, ...before }, setup);
      Object.assign(files, start);
      if (before) await wait(8000);
      const earlier = before ? screens().slice(0, -1) : [];
      await wait(phase);
      Object.assign(files, first);
      await wait(150);
      Object.assign(files, second);
      await wait(8000);
      expect(screens(), `phase ${phase}`).toEqual([...earlier, ...expected]);
    }
  }
  const start = { history: 'A\n', current: 'B b' };

  test('emptying then writing shows no blank', () =>
    expectScreens(start, { current: '' }, { current: 'C' }, ['A|B b', 'A|C']));
  test('deleting then recreating shows no blank', () =>
    expectScreens({ history: 'A\n' }, { history: null }, { history: 'Z\n' }, ['A', 'Z']));
  test('a line joins the history, emptied first', () =>
    expectScreens(start, { current: '' }, { history: 'A\nB b\n' }, ['A|B b']));
  test('a line joins the history, appended first', () =>
    expectScreens(start, { history: 'A\nB b\n' }, { current: '' }, ['A|B b']));
  test('a line joins the history and the next begins', () =>
    expectScreens(start, { history: 'A\nB b\n' }, { current: 'C' }, ['A|B b', 'A|B b|C']));
  test('a line is finished as it joins the history', () =>
    expectScreens(start, { history: 'A\nB, b et c.\n' }, { current: '' }, ['A|B b', 'A|B, b et c.']));
  test('a line is wholly reworded as it joins the history', () =>
    expectScreens(start, { history: 'A\nX.\n' }, { current: '' }, ['A|B b', 'A|X.']));
  test('a line is the first of a new history', () =>
    expectScreens({ history: null, current: 'B' }, { current: '' }, { history: 'B\n' }, ['B']));
  test('the next draft is written first', () =>
    expectScreens(start, { current: 'C' }, { history: 'A\nB b\n' }, ['A|B b', 'A|B b|C'], {
      history: '',
      current: 'A',
    }));
});

test('on a website, a file that is really emptied is read once more, 200 ms later, and goes blank', async () => {
  const { screens, reads, files } = await follow({ current: 'A' }, { ...website, latency: disk.latency });
  files.current = '';
  await wait(700 + 190);
  expect([screens(), reads.current]).toEqual([['A'], 2]);
  await wait(40);
  expect([screens(), reads.current]).toEqual([['A', ''], 3]);
});

test.each(Object.entries(FAKE_SETUPS))(
  '%s: a draft that never joins goes within 0.5 s of the read that missed it',
  async (_, setup) => {
    const { screens, reads, files, write } = await follow({ current: 'A', history: '' }, setup);
    Object.assign(files, { current: 'B', history: 'A\n' });
    await wait(3000);
    const before = reads.current;
    write('current', '');
    while (reads.current === before) await wait(1);
    await wait(450);
    expect(screens().at(-1)).toBe('A');
  },
);

test.each([80, 100])(
  'a writer that leaves its file empty for 20 ms in every 100 shows no blank, read every %i ms',
  async (pace) => {
    for (let phase = 0; phase < 100; phase += 7) {
      const { screens, files } = await follow({ current: 'Texte' }, { ...disk, pace });
      await wait(phase);
      for (let turn = 0; turn < 40; turn++) {
        files.current = '';
        await wait(20);
        files.current = 'Texte';
        await wait(80);
      }
      expect(screens(), `phase ${phase}`).toEqual(['Texte']);
    }
  },
);

test('a failure keeps the text, and reads never pile up', async () => {
  const { screens, reads, latency, files } = await follow({ current: 'A', history: 'H\n' });
  Object.assign(files, { current: { state: 'unreachable' }, history: { state: 'junk' } });
  await wait(1000);
  latency.current = 8000;
  await wait(100);
  const before = reads.current;
  await wait(7000);
  expect(reads.current).toBe(before);
  files.current = 'B';
  latency.current = 2;
  await wait(2000);
  expect(screens()).toEqual(['H|A', 'H|B']);
});

test('a host’s error empties the screen, but is no emptying: what was cleared stays off after it', async () => {
  const { screens, files, clear } = await follow({ current: 'A', history: 'H\n' });
  await clear();
  Object.assign(files, { current: { state: 'refused' }, history: { state: 'refused' } });
  await wait(3000);
  Object.assign(files, { current: 'A', history: 'H\n' });
  await wait(1000);
  files.current = 'A b';
  await wait(1000);
  expect(screens()).toEqual(['H|A', '', 'b']);
});

const slowHistory = { ...disk, latency: { current: 2, history: 2500 } };

test('a slow history holds the current line back no more than once', async () => {
  const { screens, files } = await follow({ current: 'A' }, slowHistory);
  files.current = 'B';
  await wait(90);
  expect(screens()).toEqual(['A', 'B']);
});

test('a draft that is left in its file holds no line of the history back', async () => {
  const { screens, files } = await follow({ current: 'Stale', history: '' });
  for (const history of ['A\n', 'A\nB\n']) {
    await wait(1000);
    files.history = history;
    await wait(90);
  }
  expect(screens()).toEqual(['Stale', 'A', 'A|B']);
});

test('one web page is a missing file; two at once are an outage', async () => {
  const page = '<!DOCTYPE html>';
  const { screens, files } = await follow({ current: 'A', history: 'H\n' });
  Object.assign(files, { current: page, history: page });
  await wait(5000);
  expect(screens()).toEqual(['H|A']);
  files.current = 'B';
  await wait(5000);
  files.current = page;
  await wait(1000);
  expect(screens()).toEqual(['H|A', 'H|B', 'B', '']);
});

test('the first line of a new history does not wait for a slow read of the missing file', async () => {
  const { screens, latency, files } = await follow({ current: 'A' }, slowHistory);
  Object.assign(files, { current: '', history: 'A\n' });
  latency.history = 5;
  await wait(5000);
  expect(screens()).toEqual(['A']);
});
