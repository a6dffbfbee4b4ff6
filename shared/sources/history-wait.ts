// A writer never changes its two files at quite the same time. Where a change to the current file may be
// half of such a write, the tracker's step waits for the history: `one` becomes `two`, then `one` joins.
import { lastOf } from '../base/lists';
import { linesUp } from '../lines/compare';
import type { Line } from '../lines/line';
import { isUnjoined, JOIN_MS, type Tracker } from '../lines/state';
import { openLinesOf } from '../lines/tracker';
import { keysOf } from '../lines/words';
import type { FileFollower } from './file-follower';

/** The longest wait for a read of the history. */
const SLOWEST_READ_MS = 2000;

/** Whether a step takes the oldest draft's words off the screen, with no final in their place. */
function losesDraft(before: Tracker, after: Tracker): boolean {
  const draft = before.drafts.find(isUnjoined);
  if (!draft || lastOf(before.history ?? [])?.text !== lastOf(after.history ?? [])?.text) return false;
  const isItsVersion = ({ id, text }: Line) =>
    id === draft.id && (text.startsWith(draft.text) || linesUp(keysOf(draft.text), keysOf(text)));
  return !openLinesOf(after).some(isItsVersion);
}

const beginsDraft = ({ drafts, time }: Tracker) => drafts.some(({ beganAt }) => beganAt === time);

/** Whether the history is being read, and should answer soon. */
function isAboutToAnswer({ busySince, lastReadMs, retrySince }: FileFollower): boolean {
  if (retrySince !== null && performance.now() - retrySince < JOIN_MS) return true;
  return busySince !== null && Math.abs(busySince + lastReadMs - performance.now()) < JOIN_MS;
}

/** Gives a function that says whether a step must wait, and makes the reads that it waits for. `cheapReads` allows more. */
export function createHistoryWait(current: FileFollower, history: FileFollower, cheapReads: boolean) {
  /** When the change that waits was first read, and when its wait began. */
  let waiting: { readAt: number; since: number } | undefined;

  function awaitsFinal(readAt: number): boolean {
    const dueAt = readAt + JOIN_MS;
    const now = performance.now();
    if (now >= dueAt && (history.busySince ?? history.readAt) < dueAt) void history.read();
    return history.confirmedAt < dueAt && now < dueAt + SLOWEST_READ_MS;
  }

  function mustWait(before: Tracker, after: Tracker): boolean {
    const isNew = waiting === undefined;
    waiting ??= { readAt: current.since, since: performance.now() };
    const isLost = losesDraft(before, after);
    if (isLost && before.keepsHistory) return awaitsFinal(waiting.readAt);
    // A writer that has kept no history yet may be starting one with the line that it has just ended.
    if (isLost && isNew && cheapReads) {
      if (current.reading.rows.length === 0) void history.retryMissing();
      void history.read();
    }
    const isAhead = isLost || (before.keepsHistory && beginsDraft(after));
    return isAhead && isAboutToAnswer(history) && performance.now() - waiting.since < JOIN_MS;
  }

  return {
    mustWait,
    /** To call as a step is made. */
    end() {
      waiting = undefined;
    },
  };
}
