import { expect, test } from 'vitest';
import { createRecordingClock, createSessionClock } from './clocks';

const timesOf = (clock, ...times) =>
  times.flatMap((time) => clock({ time, text: 'x' })).map(({ time }) => time);

test('a session counts from its zero or its first line, and an offset never makes a time negative', () => {
  expect(timesOf(createSessionClock(1000), 3000, 4000)).toEqual([2000, 3000]);
  expect(timesOf(createSessionClock(null), 3000, 4000)).toEqual([0, 1000]);
  expect(timesOf(createSessionClock(1000, -2500), 3000, 4000)).toEqual([0, 500]);
});

const PAUSED = [
  { from: 10_000, to: 20_000, at: 0 },
  { from: 50_000, to: 60_000, at: 10_000 },
];

test('a recording leaves out what came before it, in its pauses and after it', () => {
  expect(timesOf(createRecordingClock(PAUSED), 9000, 12_000, 30_000, 51_000, 61_000)).toEqual([2000, 11_000]);
});

test('a line that the recogniser gave late belongs to when it was spoken', () => {
  expect(timesOf(createRecordingClock(PAUSED, -2000), 11_000, 21_000, 51_000, 61_000)).toEqual([
    9000, 19_000,
  ]);
});

test('a line begun in a pause starts where the recording resumes', () => {
  const [line] = createRecordingClock(PAUSED)({ time: 48_000, text: 'a b', times: [48_000, 52_000] });
  expect([line.time, line.times]).toEqual([10_000, [10_000, 12_000]]);
});
