// The model of tests/support/model.js must catch a tracker that is broken on purpose.
import { expect, test, vi } from 'vitest';
import { FAKE_SETUPS, onFakeClock } from '../../../tests/support/fake-show.js';
import { breaches } from '../../../tests/support/model.js';
import { WRITERS } from '../../../tests/support/writers.js';
import * as tracker from '../../lines/tracker';

onFakeClock();

const withLines = (step, change) => {
  const { history, drafts } = step.tracker;
  return {
    ...step,
    tracker: { ...step.tracker, history: history?.map(change) ?? null, drafts: drafts.map(change) },
  };
};

test.each([
  [
    'forgets that a draft has joined',
    'once',
    (track, ...args) => withLines(track(...args), ({ joinedAs: _, ...line }) => line),
  ],
  [
    'gives a reworded word a new place',
    'cleared',
    (track, ...args) => {
      const step = track(...args);
      const { time, count } = step.tracker;
      const renewed = (line) => ({
        ...line,
        places: line.places.map((place, at) => (line.times[at] === time ? count + 1 : place)),
      });
      return withLines({ ...step, tracker: { ...step.tracker, count: count + 1 } }, (line) =>
        line.changedAt === time ? renewed(line) : line,
      );
    },
  ],
  [
    'gives a new line an old place',
    'whole',
    (track, ...args) => withLines(track(...args), (line) => ({ ...line, places: line.places.with(0, 1) })),
  ],
  [
    'dates its lines too early',
    'held',
    (track, ...args) => withLines(track(...args), (line) => ({ ...line, changedAt: -1e6 })),
  ],
  [
    'says each line twice',
    'transcript',
    (track, ...args) => {
      const step = track(...args);
      return { ...step, said: [...step.said, ...step.said] };
    },
  ],
])('the model catches a tracker that %s', async (_, invariant, broken) => {
  const { track } = tracker;
  vi.spyOn(tracker, 'track').mockImplementation((...args) => broken(track, ...args));
  const found = {};
  for (let seed = 1; seed <= 30 && !found[invariant]; seed++)
    Object.assign(found, await breaches(FAKE_SETUPS.server, WRITERS['two files, in any order'], seed));
  expect(found).toHaveProperty(invariant);
});
