// Whether the writer keeps a history. It may change in mid-show: a script posts one line into a
// current-only tool's files, or a technician switches tools.
import { lastOf } from '../base/lists';
import type { Drafts, Leaving } from './drafts';
import { type Counter, type Line, type Said, saidWhole } from './line';
import { isPunctuated } from './words';

/** How long before a history's first line the writer's texts count as its drafts. */
const FIRST_DRAFTS_MS = 120_000;
/** A line that stood this long before it went looks finished. */
const STOOD_MS = { punctuated: 1000, other: 2000 };
/** So many finished lines in a row, none of which joined the history, are no drafts. */
const UNJOINED_LINES = 3;

export interface Writer {
  keepsHistory: boolean;
  /** The last lines that have left the files. Those that were in the current one are still marked `open`. */
  gone: Line[];
  /** The last lines that looked finished, and have left the current file since the history last grew. */
  unjoined: Line[];
}

export function withFinished(unjoined: Line[], left: Line[], leftAt: number): Line[] {
  const looksFinished = (line: Line) =>
    leftAt - line.changedAt >= STOOD_MS[isPunctuated(line) ? 'punctuated' : 'other'];
  return [...unjoined, ...left.filter(looksFinished)].slice(-UNJOINED_LINES);
}

/** The history starts to grow: the lines that looked final until now were its drafts. */
export function startHistory<T extends Drafts & Writer>(
  tracker: T,
  now: number,
): { tracker: T; said: Said[] } {
  const lastFinal = tracker.unjoined.length === UNJOINED_LINES ? lastOf(tracker.unjoined) : undefined;
  const since = Math.max(now - FIRST_DRAFTS_MS, lastFinal?.changedAt ?? Number.NEGATIVE_INFINITY);
  const drafts = tracker.gone.filter(({ open, changedAt }) => open && changedAt > since);
  const told = [...drafts, ...tracker.drafts.filter(({ slides, beganAt }) => slides && beganAt > since)];
  const vanished = drafts.slice(-3).map((line) => ({ line, since: line.changedAt, cause: 'emptied' }));
  return {
    tracker: { ...tracker, keepsHistory: true, vanished },
    said: told.map((line) => ({ line, start: 0, end: 0, replaces: true })),
  };
}

/** Drafts have gone without joining. If finished lines keep doing so, they were final after all. */
export function abandonDrafts<T extends Writer>(
  tracker: T,
  abandoned: Leaving[],
  { next }: Counter,
): { tracker: T; said: Said[] } {
  const unjoined = abandoned.reduce(
    (all, { line, since }) => withFinished(all, [line], since),
    tracker.unjoined,
  );
  if (!tracker.keepsHistory || unjoined.length < UNJOINED_LINES)
    return { tracker: { ...tracker, unjoined }, said: [] };
  // Each passed for a rewording of the one before, and so had its id.
  const said = unjoined.map((line) => saidWhole({ ...line, id: next(), beganAt: Math.min(...line.times) }));
  return { tracker: { ...tracker, unjoined, keepsHistory: false }, said };
}
