// Answers "is this the same line?", once, by comparing each snapshot of the two files with the one
// before. Pure: the caller brings the snapshots and the time, and keeps the state.
import { LIMITS } from '../base/limits';
import { lastOf } from '../base/lists';
import type { FileKind } from '../base/pages';
import type { Reading, Row } from '../text/files/reading';
import { followCurrent } from './current';
import { aged } from './departed';
import { flagExtensions } from './extensions';
import { followHistory } from './history';
import { firstPlaceOf, type Line, lastPlaceOf, newLine, type Said, withNewId } from './line';
import { isDraftOf } from './rewording';
import { DEPARTED, type Draft, isUnjoined, type Tracker, type Tracking } from './state';
import type { Point } from './text';

const KEPT_GONE = 50;
/** The places of the lines that a history holds when it is first read, however late that is. */
const FOUND_PLACES = { first: 50_000, last: 1_000_000 };

/** Whether a line is as the tracker found it, at its first read of the history. */
export const wasFound = (line: Line) => lastPlaceOf([line]) < FOUND_PLACES.last;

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

export type Snapshot = Record<FileKind, Reading> & Pick<Tracking, 'isDeclared'>;

export interface Step {
  tracker: Tracker;
  said: Said[];
  /** Set if the history has gained more than a read of its end shows. */
  overflowed: boolean;
}

/** Any other state says nothing of what the file holds. */
const isKnown = ({ state, rows }: Reading) =>
  rows.length > 0 || ['found', 'missing', 'unused'].includes(state);

function listFound(rows: Row[], time: number): Line[] {
  const counter = { time, count: FOUND_PLACES.first };
  return flagExtensions(rows.slice(-LIMITS.keptLines).map((row) => newLine(row, false, counter)));
}

/**
 * Hides the current file's first rows if they are new, and only copy the history's last lines. A line that
 * has already been through that file is another matter: `Merci.` is then said a second time.
 */
function hideCopies(step: Tracking, isNew: (draft: Draft) => boolean) {
  const { drafts, history } = step;
  if (!history || !drafts.some(isNew)) return;
  const copies = (draft: Draft | undefined, final: Line) =>
    draft && (draft.joinedAs === final.text || (isNew(draft) && !final.wasDraft && isDraftOf(final, draft)));
  for (let count = Math.min(history.length, drafts.length); count > 0; count--) {
    const finals = history.slice(-count);
    if (!finals.every((final, index) => copies(drafts[index], final))) continue;
    step.history = [...history.slice(0, -count), ...finals.map((final) => ({ ...final, wasDraft: true }))];
    step.drafts = drafts.map((draft, at) => (at < count ? { ...draft, joinedAs: finals[at]?.text } : draft));
    return;
  }
}

export function track(before: Tracker, { history, current, isDeclared }: Snapshot, now: number): Step {
  const time = Math.max(now, before.time + 1);
  const step: Tracking = { ...before, time, departed: aged(before.departed, time), said: [], isDeclared };
  const overflowed =
    isKnown(history) && before.history !== null && followHistory(step, before.history, history);
  if (isKnown(history)) step.history ??= listFound(history.rows, time);
  // An emptied history starts afresh, and the next writer may keep none.
  if (before.history?.length && !step.history?.length) Object.assign(step, NO_HISTORY);
  followCurrent(step, isKnown(current) ? current.rows.slice(-LIMITS.keptLines) : before.drafts);
  hideCopies(step, ({ beganAt }) => beganAt === time || before.history === null);

  const { said, isDeclared: _, ...tracker } = step;
  const lastPlace = Math.max(
    before.lastPlace,
    lastPlaceOf([...(step.history ?? []).slice(-1), ...step.drafts]),
  );
  return { tracker: { ...tracker, lastPlace, gone: step.gone.slice(-KEPT_GONE) }, said, overflowed };
}

export const endOf = ({ lastPlace, time }: Tracker): Point => ({ place: lastPlace, time });

/** « Nouvelle séance »: the drafts begun by this place are over. A later final only joins one by its words, never by order. */
export function endDrafts(tracker: Tracker, place: number, now: number): Tracker {
  const counter = { time: now, count: tracker.count };
  const hasBegun = (line: Line) => firstPlaceOf(line) <= place;
  const waiting = tracker.drafts.filter(isUnjoined).map((line) => ({ line, since: now }));
  const departed = [...tracker.departed, ...waiting.filter(({ line }) => hasBegun(line))].map((each) =>
    hasBegun(each.line)
      ? { line: withNewId(each.line, counter), since: now, isOver: true, wasEmptied: true }
      : each,
  );
  const drafts = tracker.drafts.map((draft) =>
    hasBegun(draft) ? { ...draft, joinedAs: draft.joinedAs ?? draft.text } : draft,
  );
  return { ...tracker, drafts, departed, count: counter.count };
}

/** The drafts that show: those that wait for their final, then those of the current file. */
export const openLinesOf = ({ departed, drafts }: Tracker): Line[] => [
  ...departed.filter(({ isShown }) => isShown).map(({ line }) => line),
  ...drafts.filter(isUnjoined),
];

/** A draft that has just left the current file, if its final is due and no draft shows. */
export function findAwaited(tracker: Tracker): Line | undefined {
  const { line, since = 0, isOver } = lastOf(tracker.departed) ?? {};
  const isDue = tracker.keepsHistory && !isOver && tracker.time - since < DEPARTED.shownMs;
  return isDue && openLinesOf(tracker).length === 0 ? line : undefined;
}

/** The history's lines, then the drafts. A file that cannot be read as text counts as empty. */
export function linesOf(tracker: Tracker, snapshot: Snapshot): Line[] {
  return [
    ...(isKnown(snapshot.history) ? (tracker.history ?? []) : []),
    ...(isKnown(snapshot.current) ? openLinesOf(tracker) : []),
  ].slice(-LIMITS.keptLines);
}
