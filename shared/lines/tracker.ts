// Answers "is this the same line?", once, by comparing each snapshot of the two files with the one
// before. Pure: the caller brings the snapshots and the time, and keeps the state.
import { LIMITS } from '../base/limits';
import type { FileKind } from '../base/pages';
import type { Reading, Row } from '../text/files/reading';
import { followCurrentOnly } from './current-only';
import { type Drafts, followDrafts, isOpen, stopWaiting } from './drafts';
import { flagExtensions } from './extensions';
import { compareHistory, grown, isAtLengthLimit } from './history';
import { joinDrafts, withoutCopies } from './join';
import { resembles } from './likeness';
import { type Counter, type Line, lastPlaceOf, newLine, type Said, saidWhole } from './line';
import { stillKnown } from './vanished';
import { abandonDrafts, startHistory, type Writer, withFinished } from './writer';

/** A writer changes its two files within this time of each other. */
export const JOIN_MS = 250;
/** The longest wait for the other file's next read: where it is there, and where it is not. */
const READ_MS = { found: 2000, missing: 100 };
/** After this long unseen, what the current file holds may be another show, from another writer. */
const UNSEEN_MS = 60_000;
const KEPT_GONE = 50;
/** Lower places are for the lines that a history holds when it is first read, however late that is. */
const FIRST_PLACE = 1_000_000;

/** Whether a line is as the tracker found it, at its first read of the history. */
export const wasFound = (line: Line) => lastPlaceOf([line]) < FIRST_PLACE;

/** Plain data, which can be stored as JSON. */
export interface Tracker extends Drafts, Writer {
  /** The last id or place given. */
  count: number;
  /** When the files last changed. */
  time: number;
  /** The history's last lines; `null` until it has been read. */
  history: Line[] | null;
  /** Since when the history's new rows wait to see whether the draft leaves its file. */
  heldSince: number | null;
}

export const NEW_TRACKER: Tracker = {
  count: FIRST_PLACE,
  time: Number.MIN_SAFE_INTEGER,
  history: null,
  drafts: [],
  leaving: [],
  vanished: [],
  gone: [],
  keepsHistory: false,
  unjoined: [],
  heldSince: null,
};

interface FileSnapshot {
  reading: Reading;
  /** When this content was first read. */
  since: number;
  /** When the last read that found it began. */
  readAt: number;
}

export interface Snapshot extends Record<FileKind, FileSnapshot> {
  /** Set if the write is known to be whole, so that neither file is waited for. */
  whole?: boolean;
  /** How long the files have gone unread, after a reload or a restart. */
  unseenMs?: number;
}

export interface Step {
  tracker: Tracker;
  said: Said[];
  /** Set if the history has gained more than a read of its end shows. */
  overflowed: boolean;
}

/** Any other state says nothing of what the file holds. */
const rowsOf = ({ reading: { state, rows } }: FileSnapshot): Row[] | null =>
  rows.length > 0 || ['found', 'missing', 'unused'].includes(state) ? rows : null;

/** Whether the other half of a change that began at `since` would have been seen by now. */
function hasWaited(snapshot: Snapshot, other: FileKind, since: number, now: number): boolean {
  const { reading, readAt } = snapshot[other];
  const due = since + JOIN_MS;
  if (snapshot.whole || reading.state === 'unused' || readAt >= due) return true;
  return now >= due + READ_MS[reading.state === 'found' ? 'found' : 'missing'];
}

function stepHistory(before: Tracker, snapshot: Snapshot, current: Row[], counter: Counter): Step {
  const rows = rowsOf(snapshot.history);
  const still = { tracker: before, said: [], overflowed: false };
  if (!rows) return still;
  if (!before.history) {
    let count = 0;
    const first = { now: counter.now, next: () => ++count };
    const history = rows.slice(-LIMITS.keptLines).map((row) => newLine(row, false, first));
    return { ...still, tracker: { ...before, history } };
  }

  const { lines, growth, added, corrected, gone, linked } = compareHistory(before.history, rows, counter);
  const started = added.length > 0 && !before.keepsHistory ? startHistory(before, counter.now) : still;
  const tracker = { ...started.tracker, history: lines, gone: [...before.gone, ...gone], heldSince: null };
  // An emptied history starts afresh, and the next writer may keep none.
  if (rows.length === 0 && before.keepsHistory) Object.assign(tracker, { keepsHistory: false, unjoined: [] });
  if (added.length === 0) return { ...still, tracker, said: corrected };

  const { lines: finals, ...drafts } = joinDrafts(tracker, added, current, counter);
  // `twenty five` is still in its file as `25.` joins: they are one line if the draft leaves in time.
  const draft = before.drafts.find(isOpen);
  const mayLeave = draft && !draft.outlasted && current.some(({ text }) => text === draft.text);
  if (mayLeave && !finals.some(({ wasDraft }) => wasDraft)) {
    const heldSince = before.heldSince ?? snapshot.history.since;
    if (!hasWaited(snapshot, 'current', heldSince, counter.now))
      return { ...still, tracker: { ...before, heldSince } };
  }

  const said = finals.map(saidWhole);
  if (growth && finals[0]) {
    finals[0] = grown(growth, finals[0]);
    said[0] = { ...saidWhole(finals[0]), start: growth.kept };
  }
  return {
    tracker: { ...tracker, ...drafts, unjoined: [], history: [...lines, ...finals].slice(-LIMITS.keptLines) },
    said: [...started.said, ...corrected, ...said],
    overflowed: (!linked && snapshot.history.reading.from > 0) || added.some(isAtLengthLimit),
  };
}

function stepCurrent(
  before: Tracker,
  rows: Row[],
  { current, unseenMs = 0 }: Snapshot,
  counter: Counter,
): Omit<Step, 'overflowed'> {
  if (before.keepsHistory)
    return { tracker: { ...before, ...followDrafts(before, rows, current.since, counter) }, said: [] };
  const inFile = before.drafts.filter(
    (draft) => !draft.joinedAs || rows.some(({ text }) => text === draft.text),
  );
  const { drafts, ended, said } = followCurrentOnly(inFile, rows, counter.now - unseenMs, counter);
  const unjoined = withFinished(before.unjoined, ended, counter.now);
  return { tracker: { ...before, drafts, unjoined, gone: [...before.gone, ...ended] }, said };
}

export function track(before: Tracker, snapshot: Snapshot, time: number): Step {
  let { count } = before;
  const now = Math.max(time, before.time + 1);
  const counter = { now, next: () => ++count };
  const rows = rowsOf(snapshot.current)?.slice(-LIMITS.keptLines) ?? before.drafts;

  const empty = before.drafts.length === 0;
  let tracker = {
    ...before,
    vanished: stillKnown(before.vanished, now, { empty, anew: !empty || before.history?.length === 0 }),
  };
  if (before.keepsHistory && (snapshot.unseenMs ?? 0) > UNSEEN_MS) {
    const present = [...rows, ...snapshot.history.reading.rows.slice(-LIMITS.keptLines)];
    tracker.drafts = before.drafts.filter((draft) => present.some((row) => resembles(draft, row)));
    tracker.keepsHistory = false;
  }
  const history = stepHistory(tracker, snapshot, rows, counter);
  const current = stepCurrent(history.tracker, rows, snapshot, counter);
  tracker = current.tracker;
  if (tracker.history)
    tracker = { ...tracker, history: flagExtensions(tracker.history, before.history ?? []) };

  const isNew = ({ beganAt }: Line) => beganAt === now || before.history === null;
  if (tracker.history) tracker = { ...tracker, ...withoutCopies(tracker.history, tracker.drafts, isNew) };
  // Nobody saw the order of what happened before a reload.
  const isOver = (since: number) =>
    snapshot.unseenMs !== undefined || hasWaited(snapshot, 'history', since, now);
  const abandoned = tracker.leaving.filter(({ shown, since }) => shown && isOver(since));
  const last = abandonDrafts({ ...tracker, ...stopWaiting(tracker, isOver) }, abandoned, counter);
  return {
    tracker: { ...last.tracker, count, time: now, gone: last.tracker.gone.slice(-KEPT_GONE) },
    said: [...history.said, ...current.said, ...last.said],
    overflowed: history.overflowed,
  };
}

/** The file whose next read the tracker waits for, and from when that read counts. */
export function awaitedReads({ leaving, heldSince }: Tracker): [kind: FileKind, from: number][] {
  const reads = leaving.map(({ since }): [FileKind, number] => ['history', since + JOIN_MS]);
  return heldSince === null ? reads : [...reads, ['current', heldSince + JOIN_MS]];
}

/** The history's lines, then the drafts. A file that cannot be read as text counts as empty. */
export function linesOf({ history, leaving, drafts }: Tracker, snapshot: Snapshot): Line[] {
  const open = [...leaving.filter(({ shown }) => shown).map(({ line }) => line), ...drafts.filter(isOpen)];
  return [
    ...(rowsOf(snapshot.history) ? (history ?? []) : []),
    ...(rowsOf(snapshot.current) ? open : []),
  ].slice(-LIMITS.keptLines);
}
