// Answers "is this the same line?", once, by comparing each snapshot of the two files with the one
// before. Pure: the caller brings the snapshots and the time, and keeps the state.
import { LIMITS } from '../base/limits';
import { lastOf } from '../base/lists';
import type { FileKind } from '../base/pages';
import type { Reading, Row } from '../text/files/reading';
import { followCurrent } from './current';
import { aged } from './departed';
import { DEPARTED, type Draft, type Drafts, isUnjoined } from './drafts';
import { flagExtensions } from './extensions';
import { compareHistory, grown, isAtLengthLimit } from './history';
import { joinDrafts } from './join';
import {
  type Counter,
  firstPlaceOf,
  type Line,
  lastPlaceOf,
  newLine,
  type Said,
  saidWhole,
  withNewId,
} from './line';
import { isDraftOf } from './rewording';
import type { Point } from './text';

const KEPT_GONE = 50;
/** The places of the lines that a history holds when it is first read, however late that is. */
const FOUND_PLACES = { first: 50_000, last: 1_000_000 };

/** Whether a line is as the tracker found it, at its first read of the history. */
export const wasFound = (line: Line) => lastPlaceOf([line]) < FOUND_PLACES.last;

/** Plain data, which can be stored as JSON. */
export interface Tracker extends Drafts {
  /** Where the next ids and places start. */
  count: number;
  /** The highest place that a word has had. */
  lastPlace: number;
  /** When it last made a step. */
  time: number;
  /** The history's last lines; `null` until it has been read. */
  history: Line[] | null;
}

export const NEW_TRACKER: Tracker = {
  count: FOUND_PLACES.last,
  lastPlace: FOUND_PLACES.last,
  time: Number.MIN_SAFE_INTEGER,
  history: null,
  drafts: [],
  departed: [],
  gone: [],
  keepsHistory: false,
  unjoined: [],
};

export interface Snapshot extends Record<FileKind, Reading> {
  /** Set if the writer has said what it wrote, as `POST /text` does. */
  isDeclared?: boolean;
}

export interface Step {
  tracker: Tracker;
  said: Said[];
  /** Set if the history has gained more than a read of its end shows. */
  overflowed: boolean;
}

/** Any other state says nothing of what the file holds. */
const knownRows = ({ state, rows }: Reading): Row[] | null =>
  rows.length > 0 || ['found', 'missing', 'unused'].includes(state) ? rows : null;

function followHistory(before: Tracker, reading: Reading, counter: Counter): Step {
  const rows = knownRows(reading);
  const still = { tracker: before, said: [], overflowed: false };
  if (!rows) return still;
  if (!before.history) {
    const found = { now: counter.now, count: FOUND_PLACES.first };
    const history = rows.slice(-LIMITS.keptLines).map((row) => newLine(row, false, found));
    return { ...still, tracker: { ...before, history: flagExtensions(history) } };
  }

  const dropsLines = before.gone.some(({ open }) => !open);
  const { lines, growth, added, corrected, gone, linked } = compareHistory(
    before.history,
    rows,
    dropsLines,
    counter,
  );
  const tracker = { ...before, history: lines, gone: [...before.gone, ...gone] };
  // An emptied history starts afresh, and the next writer may keep none.
  if (rows.length === 0 && gone.length > 0)
    return { ...still, tracker: { ...tracker, keepsHistory: false, unjoined: [], departed: [] } };
  if (added.length === 0) return { ...still, tracker, said: corrected };

  const { state, finals: joined, said: takenBack } = joinDrafts(tracker, added, counter);
  if (growth && joined[0]) joined[0] = grown(growth, joined[0]);
  // A history capped at one line has already lost the one before.
  const finals = flagExtensions(joined, lastOf(lines) ?? lastOf(gone));
  const said = finals.map((line, index) => ({
    ...saidWhole(line),
    start: index === 0 ? (growth?.kept ?? 0) : 0,
  }));
  const history = [...lines, ...finals].slice(-LIMITS.keptLines);
  return {
    tracker: { ...state, history },
    said: [...takenBack, ...corrected, ...said],
    overflowed: (!linked && reading.from > 0) || added.some(isAtLengthLimit),
  };
}

/**
 * Hides the current file's first rows if they are new, and only copy the history's last lines. A line that
 * has already been through that file is another matter: `Merci.` is then said a second time.
 */
function hideCopies(tracker: Tracker, isNew: (draft: Draft) => boolean): Tracker {
  const { drafts, history } = tracker;
  if (!history || !drafts.some(isNew)) return tracker;
  const copies = (draft: Draft | undefined, final: Line) =>
    draft && (draft.joinedAs === final.text || (isNew(draft) && !final.wasDraft && isDraftOf(final, draft)));
  for (let count = Math.min(history.length, drafts.length); count > 0; count--) {
    const finals = history.slice(-count);
    if (!finals.every((final, index) => copies(drafts[index], final))) continue;
    return {
      ...tracker,
      history: [...history.slice(0, -count), ...finals.map((final): Line => ({ ...final, wasDraft: true }))],
      drafts: drafts.map((draft, index) =>
        index < count ? { ...draft, joinedAs: finals[index]?.text } : draft,
      ),
    };
  }
  return tracker;
}

export function track(before: Tracker, snapshot: Snapshot, time: number): Step {
  const counter = { now: Math.max(time, before.time + 1), count: before.count };
  const first = followHistory(
    { ...before, departed: aged(before.departed, counter.now) },
    snapshot.history,
    counter,
  );
  const rows = knownRows(snapshot.current)?.slice(-LIMITS.keptLines) ?? before.drafts;
  const { state, said } = followCurrent(first.tracker, rows, snapshot.isDeclared === true, counter);
  const isNew = ({ beganAt }: Line) => beganAt === counter.now || before.history === null;
  return {
    tracker: {
      ...hideCopies(state, isNew),
      count: counter.count,
      lastPlace: Math.max(
        before.lastPlace,
        lastPlaceOf([...(state.history ?? []).slice(-1), ...state.drafts]),
      ),
      time: counter.now,
      gone: state.gone.slice(-KEPT_GONE),
    },
    said: [...first.said, ...said],
    overflowed: first.overflowed,
  };
}

export const endOf = ({ lastPlace, time }: Tracker): Point => ({ place: lastPlace, time });

/** « Nouvelle séance »: the drafts begun by this place are over. Only its words can still make a final one of theirs. */
export function endDrafts(tracker: Tracker, place: number, now: number): Tracker {
  const counter = { now, count: tracker.count };
  const hasBegun = (line: Line) => firstPlaceOf(line) <= place;
  const ended = [...tracker.departed.map(({ line }) => line), ...tracker.drafts.filter(isUnjoined)].filter(
    hasBegun,
  );
  const departed = [
    ...ended.map((line) => ({ line: withNewId(line, counter), since: now, isOver: true, wasEmptied: true })),
    ...tracker.departed.filter(({ line }) => !hasBegun(line)),
  ];
  const drafts = tracker.drafts.map((draft) =>
    hasBegun(draft) ? { joinedAs: draft.text, ...draft } : draft,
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
    ...(knownRows(snapshot.history) ? (tracker.history ?? []) : []),
    ...(knownRows(snapshot.current) ? openLinesOf(tracker) : []),
  ].slice(-LIMITS.keptLines);
}
