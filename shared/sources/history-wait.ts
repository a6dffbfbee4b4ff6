// A writer never changes its two files at quite the same time. Where a change to the current file may be half
// of such a write, the tracker's step waits for the history. For example, the current file goes from
// `Bonjour` to `Merci`, and `Bonjour` joins the history 100 ms later: without the wait, it would blink.
import { lastOf } from '../base/lists';
import { linesUp } from '../lines/compare';
import type { Line } from '../lines/line';
import { isUnjoined, JOIN_MS, type Tracker } from '../lines/state';
import { listOpenLines } from '../lines/tracker';
import { listWordKeys } from '../lines/words';
import type { FileFollower } from './file-follower';

/** The longest wait for a read of the history. */
const SLOWEST_READ_MS = 2000;

/** Whether a step takes the oldest draft's words off the screen, with no final in their place. */
function losesDraft(before: Tracker, after: Tracker): boolean {
  const draft = before.drafts.find(isUnjoined);
  const hasNewFinal = lastOf(before.history ?? [])?.text !== lastOf(after.history ?? [])?.text;
  if (!draft || hasNewFinal) return false;
  const isSameDraft = ({ id, text }: Line) =>
    id === draft.id && (text.startsWith(draft.text) || linesUp(listWordKeys(draft.text), listWordKeys(text)));
  return !listOpenLines(after).some(isSameDraft);
}

const beginsDraft = ({ drafts, time }: Tracker) => drafts.some(({ beganAt }) => beganAt === time);

/** Whether the history is being read, and should answer soon. */
function isAboutToAnswer({ busySince, lastReadMs, retrySince }: FileFollower): boolean {
  if (retrySince !== null && performance.now() - retrySince < JOIN_MS) return true;
  return busySince !== null && Math.abs(busySince + lastReadMs - performance.now()) < JOIN_MS;
}

/** `mustWait` also starts the reads that the step waits for, and more of them with `cheapReads`. */
export function createHistoryWait(current: FileFollower, history: FileFollower, cheapReads: boolean) {
  /** When the change that waits was first read, and when its wait began. */
  let wait: { readAt: number; since: number } | undefined;

  /** The step waits for a read of the history that began once the writer had had time to append the final. */
  function mustWaitForFinal(readAt: number): boolean {
    const dueAt = readAt + JOIN_MS;
    const now = performance.now();
    if (now >= dueAt && (history.busySince ?? history.readAt) < dueAt) void history.read();
    return history.confirmedAt < dueAt && now < dueAt + SLOWEST_READ_MS;
  }

  function mustWait(before: Tracker, after: Tracker): boolean {
    const isNewWait = wait === undefined;
    wait ??= { readAt: current.since, since: performance.now() };
    const isDraftLost = losesDraft(before, after);
    if (isDraftLost && before.keepsHistory) return mustWaitForFinal(wait.readAt);
    // A writer that has kept no history yet may be starting one with the line that it has just ended.
    if (isDraftLost && isNewWait && cheapReads) {
      if (current.reading.rows.length === 0) void history.retryMissing();
      void history.read();
    }
    const mayBeAheadOfHistory = isDraftLost || (before.keepsHistory && beginsDraft(after));
    return mayBeAheadOfHistory && isAboutToAnswer(history) && performance.now() - wait.since < JOIN_MS;
  }

  return {
    mustWait,
    /** Ends the wait. It must be called each time that a step is made. */
    end() {
      wait = undefined;
    },
  };
}
