// The timing rules, on a simulated clock.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { feedLines, noText } from '../text/feed';
import { excerptOf, readExcerpt } from '../text/read';
import { followText } from './follow';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);

/** `files` holds text, `null` for a missing file, or a state as `{ state }`. */
async function follow(
  files,
  { current = 80, history = 80, eager = true, latency = { current: 2, history: 5 } } = {},
) {
  const screens = [];
  const reads = { current: 0, history: 0 };
  const access = (kind, pace) => ({
    pace: () => pace,
    async read() {
      reads[kind]++;
      const content = files[kind];
      await new Promise((resolve) => setTimeout(resolve, latency[kind]));
      return typeof content === 'string'
        ? readExcerpt(excerptOf(Buffer.from(content)))
        : noText(content?.state ?? 'missing');
    },
  });
  followText({
    files: { current: access('current', current), history: access('history', history) },
    eager,
    publish(feed) {
      const screen = feedLines(feed)
        .map(({ text }) => text)
        .join('|');
      if (screen !== screens.at(-1)) screens.push(screen);
    },
  });
  await wait(300);
  return { screens, reads, latency };
}

describe.each([
  ['on the disk', {}],
  ['on the disk, with a long history', { history: 7000 }],
  ['on a website', { current: 1000, history: 1000, eager: false, latency: { current: 20, history: 60 } }],
  [
    'on a slow website',
    { current: 1000, history: 1000, eager: false, latency: { current: 260, history: 290 } },
  ],
])('%s', (_, options) => {
  /** Runs two steps 150 ms apart, at every phase of the poll. */
  async function expectScreens(start, first, second, expected) {
    for (let phase = 0; phase < 1000; phase += 37) {
      const files = { ...start };
      const { screens } = await follow(files, options);
      await wait(phase);
      Object.assign(files, first);
      await wait(150);
      Object.assign(files, second);
      await wait(8000);
      expect(screens, `phase ${phase}`).toEqual(expected);
      vi.clearAllTimers();
    }
  }
  const start = { history: 'A\n', current: 'B b' };

  test('emptying then writing shows no blank', () =>
    expectScreens(start, { current: '' }, { current: 'C' }, ['A|B b', 'A|C']));
  test('deleting then recreating shows no blank', () =>
    expectScreens(start, { history: null }, { history: 'Z\n' }, ['A|B b', 'Z|B b']));
  test('a line joins the history, emptied first', () =>
    expectScreens(start, { current: '' }, { history: 'A\nB b\n' }, ['A|B b']));
  test('a line joins the history, appended first', () =>
    expectScreens(start, { history: 'A\nB b\n' }, { current: '' }, ['A|B b']));
  test('a line joins the history and the next begins', () =>
    expectScreens(start, { history: 'A\nB b\n' }, { current: 'C' }, ['A|B b', 'A|B b|C']));
  test('a line is finished as it joins the history', () =>
    expectScreens(start, { history: 'A\nB, b et c.\n' }, { current: '' }, ['A|B b', 'A|B, b et c.']));
  test('a line is the first of a new history', () =>
    expectScreens({ history: null, current: 'B' }, { current: '' }, { history: 'B\n' }, ['B']));
});

test('a file that is really emptied is read once more, 200 ms later, and goes blank', async () => {
  const files = { current: 'A', history: null };
  const { screens, reads } = await follow(files, { current: 1000, history: 1000, eager: false });
  files.current = '';
  await wait(700 + 190);
  expect([screens, reads.current]).toEqual([['A'], 2]);
  await wait(40);
  expect([screens, reads.current]).toEqual([['A', ''], 3]);
});

test('a failure keeps the text, and reads never pile up', async () => {
  const files = { current: 'A', history: 'H\n' };
  const { screens, reads, latency } = await follow(files);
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
  expect(screens).toEqual(['H|A', 'H|B']);
});

test('a slow history holds the current line back no more than once', async () => {
  const files = { current: 'A', history: null };
  const { screens } = await follow(files, { latency: { current: 2, history: 2500 } });
  files.current = 'B';
  await wait(90);
  expect(screens).toEqual(['A', 'B']);
});

test('one web page is a missing file; two at once are an outage', async () => {
  const page = '<!DOCTYPE html>';
  const files = { current: 'A', history: 'H\n' };
  const { screens } = await follow(files);
  Object.assign(files, { current: page, history: page });
  await wait(5000);
  expect(screens).toEqual(['H|A']);
  files.current = 'B';
  await wait(5000);
  files.current = page;
  await wait(1000);
  expect(screens).toEqual(['H|A', 'H|B', 'B', '']);
});

test('the first line of a new history does not wait for a slow read of the missing file', async () => {
  const files = { current: 'A', history: null };
  const { screens, latency } = await follow(files, { latency: { current: 2, history: 2500 } });
  Object.assign(files, { current: '', history: 'A\n' });
  latency.history = 5;
  await wait(5000);
  expect(screens).toEqual(['A']);
});
