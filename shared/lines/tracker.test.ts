import { expect, test } from 'vitest';
import { createEmptyReading } from '../text/files/reading';
import { endDrafts, listOpenLines, NEW_TRACKER, track } from './tracker';

const withDraft = (text) => ({
  current: { ...createEmptyReading('found'), rows: [{ text, at: 0 }], size: text.length },
  history: createEmptyReading('found'),
});

test.each([0, 60_000])(
  'a draft that is ended shows again if it goes on, %i ms into a tracker’s life',
  (now) => {
    const { tracker } = track(NEW_TRACKER, withDraft('mic check one two'), now);
    const ended = endDrafts(tracker, tracker.lastPlace, now + 10);
    expect(listOpenLines(ended)).toEqual([]);
    const step = track(ended, withDraft('mic check one two and welcome'), now + 20);
    expect(listOpenLines(step.tracker)).toMatchObject([{ text: 'mic check one two and welcome' }]);
  },
);
