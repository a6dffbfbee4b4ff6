// Answers "is this the same line?", once, by comparing each snapshot of the two files with the one
// before. Pure: the caller brings the snapshots and the time, and keeps the state.
import { LIMITS } from '../base/limits';
import { lastOf } from '../base/lists';
import type { FileKind } from '../base/pages';
import type { Reading, Row } from '../text/files/reading';
import { followCurrent } from './current';
import { expireDeparted } from './departed';
import { markExtensions } from './extensions';
import { followHistory } from './history';
import { createLine, findLastPlace, getFirstPlace, type Line, type SaidPart, withNewId } from './line';
import { isDraftVersion } from './rewording';
import { DEPARTED, type Draft, isUnjoined, type Tracker, type WorkingTracker } from './state';
import type { Point } from './text';

const KEPT_GONE_LINES = 50;
/** These low places are kept for the lines of the first read of the history, which may come after the first drafts. */
const FOUND_PLACES = { first: 50_000, last: 1_000_000 };

/** Whether a line was already in the history when the tracker first read it. Its age is then unknown. */
export const wasInFirstRead = (line: Line) => findLastPlace([line]) < FOUND_PLACES.last;

const NO_HISTORY = { keepsHistory: false, unjoined: [], departed: [] };

export const NEW_TRACKER: Tracker = {
  ...NO_HISTORY,
  count: FOUND_PLACES.last,
  lastPlace: FOUND_PLACES.last,
  time: Number.MIN_SAFE_INTEGER,
  history: null,
  drafts: [],
  gone: [],
};

export type Snapshot = Record<FileKind, Reading> & Pick<WorkingTracker, 'isDeclared'>;

export interface Step {
  tracker: Tracker;
  said: SaidPart[];
  /** Set if text was missed: only the end of a long history is read, and it has gained more than that. */
  overflowed: boolean;
}

/** Whether a reading says what its file holds. One that has failed, and has no rows, does not. */
const isKnown = ({ state, rows }: Reading) =>
  rows.length > 0 || ['found', 'missing', 'unused'].includes(state);

function createFoundLines(rows: Row[], time: number): Line[] {
  const counter = { time, count: FOUND_PLACES.first };
  return markExtensions(rows.slice(-LIMITS.keptLines).map((row) => createLine(row, false, counter)));
}

/**
 * Hides the current file's first rows if they are new and only copy the history's last lines. A final that has
 * already been through the current file is not copied: a new `Merci.` there is being said a second time.
 */
function hideCopies(step: WorkingTracker, isNew: (draft: Draft) => boolean) {
  const { drafts, history } = step;
  if (!history || !drafts.some(isNew)) return;
  function isCopied(final: Line, index: number): boolean {
    const draft = drafts[index];
    if (!draft) return false;
    return draft.joinedAs === final.text || (isNew(draft) && !final.wasDraft && isDraftVersion(draft, final));
  }
  for (let count = Math.min(history.length, drafts.length); count > 0; count--) {
    const finals = history.slice(-count);
    if (!finals.every(isCopied)) continue;
    step.history = [...history.slice(0, -count), ...finals.map((final) => ({ ...final, wasDraft: true }))];
    step.drafts = drafts.map((draft, at) => (at < count ? { ...draft, joinedAs: finals[at]?.text } : draft));
    return;
  }
}

/** Makes one step: brings a tracker up to a snapshot, the history first and then the current file. */
export function track(previous: Tracker, { history, current, isDeclared }: Snapshot, now: number): Step {
  const time = Math.max(now, previous.time + 1);
  const departed = expireDeparted(previous.departed, time);
  const step: WorkingTracker = { ...previous, time, departed, said: [], isDeclared };
  let overflowed = false;
  if (isKnown(history)) {
    if (previous.history) overflowed = followHistory(step, previous.history, history);
    else step.history = createFoundLines(history.rows, time);
  }
  // An emptied history starts afresh, and the next writer may keep none.
  if (previous.history?.length && !step.history?.length) Object.assign(step, NO_HISTORY);
  followCurrent(step, isKnown(current) ? current.rows.slice(-LIMITS.keptLines) : previous.drafts);
  hideCopies(step, ({ beganAt }) => beganAt === time || previous.history === null);

  const { said, isDeclared: _, ...tracker } = step;
  const newestLines = [...(step.history ?? []).slice(-1), ...step.drafts];
  const lastPlace = Math.max(previous.lastPlace, findLastPlace(newestLines));
  return { tracker: { ...tracker, lastPlace, gone: step.gone.slice(-KEPT_GONE_LINES) }, said, overflowed };
}

export const getTrackerEnd = ({ lastPlace, time }: Tracker): Point => ({ place: lastPlace, time });

/**
 * Ends the drafts that had begun by this place, for « Nouvelle séance ». A later final can then only join one
 * of them by its words, never by order.
 */
export function endDrafts(tracker: Tracker, place: number, now: number): Tracker {
  const counter = { time: now, count: tracker.count };
  const hasBegun = (line: Line) => getFirstPlace(line) <= place;
  const end = (line: Line) => ({
    line: withNewId(line, counter),
    since: now,
    isOver: true,
    wasEmptied: true,
  });
  const departed = [
    ...tracker.departed.map((each) => (hasBegun(each.line) ? end(each.line) : each)),
    ...tracker.drafts.filter(isUnjoined).filter(hasBegun).map(end),
  ];
  // A draft that counts as joined is hidden for as long as it stays in its file.
  const drafts = tracker.drafts.map((draft) =>
    hasBegun(draft) ? { ...draft, joinedAs: draft.joinedAs ?? draft.text } : draft,
  );
  return { ...tracker, drafts, departed, count: counter.count };
}

/** The drafts that show: those that wait for their final, then those of the current file. */
export const listOpenLines = ({ departed, drafts }: Tracker): Line[] => [
  ...departed.filter(({ isShown }) => isShown).map(({ line }) => line),
  ...drafts.filter(isUnjoined),
];

/** A draft that has just left the current file, if its final is due and no draft shows. */
export function findAwaitedDraft(tracker: Tracker): Line | undefined {
  const { line, since = 0, isOver } = lastOf(tracker.departed) ?? {};
  const isDue = tracker.keepsHistory && !isOver && tracker.time - since < DEPARTED.shownMs;
  return isDue && listOpenLines(tracker).length === 0 ? line : undefined;
}

/** The history's lines, then the drafts. A file that cannot be read as text counts as empty. */
export function listTrackedLines(tracker: Tracker, snapshot: Snapshot): Line[] {
  return [
    ...(isKnown(snapshot.history) ? (tracker.history ?? []) : []),
    ...(isKnown(snapshot.current) ? listOpenLines(tracker) : []),
  ].slice(-LIMITS.keptLines);
}
