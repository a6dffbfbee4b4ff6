// From what a tracker says to a journal's entries.

import type { PlacedEdit } from '../../../shared/lines/edit';
import { findLastPlace, type Line, type SaidPart } from '../../../shared/lines/line';
import type { Point } from '../../../shared/lines/text';
import { findOffsetAfter, splitWords } from '../../../shared/lines/words';
import { countWordsBeforePause } from '../../../shared/show/timing/silence';
import type { PageLanguage } from '../../texts/languages';
import type { Entry } from './journal';

/** An entry that has no page and no language yet. */
export type BareEntry = Omit<Entry, 'page' | 'lang'>;

/** Copies the entries for each page and language that shows their text. */
export const addressEntries = (pageLangs: PageLanguage[], entries: BareEntry[]): Entry[] =>
  pageLangs.flatMap(({ page, lang }) => entries.map((entry) => ({ page, lang, ...entry })));

interface Context {
  trackerName: string;
  /** The tracker's time at this step. */
  time: number;
  /** What to add to a tracker's time to get `Date.now()`. */
  calendarOffset: number;
  /** Where the session began: a draft that was open then has been counted in the one before. */
  session?: Point;
}

/** A stale draft may have sat in its file long before it was overwritten. A rewording takes no longer than this. */
const REWORDED_MS = 15_000;

/** `values` has one item for each word of the line. This keeps those of the words between two offsets. */
function sliceByOffsets<T>({ text }: Line, values: T[], from: number, end: number): T[] {
  if (from <= 0 && end >= text.length) return values;
  const words = splitWords(text);
  return values.filter((_, at) => (words[at]?.end ?? 0) > from && (words[at]?.start ?? end) < end);
}

/** Gives each value as its difference from the one before: 10, 12, 13 becomes 10, 2, 1. */
const toSteps = (values: number[], first = 0) => values.map((value, at) => value - (values[at - 1] ?? first));

/** The places of the words between two offsets, each as a step from the one before. */
export const encodePlaces = (line: Line, from = 0, end = line.text.length) =>
  toSteps(sliceByOffsets(line, line.places, from, end));

/**
 * When the words between two offsets arrived. A reworded word is dated no later than the next one:
 * if `their` becomes `there` after `is` has come, it gets the time of `is`.
 */
function listWordTimes(line: Line, from: number, end: number): number[] {
  const times = [...line.times];
  for (let at = times.length - 2; at >= 0; at--) times[at] = Math.min(times[at] ?? 0, times[at + 1] ?? 0);
  if (!line.slides) times[0] = Math.max(line.beganAt, (times[0] ?? 0) - REWORDED_MS);
  return sliceByOffsets(line, times, from, end);
}

/** How many of a line's words the session before has counted, in this form or another. */
const countEarlierWords = (line: Line, session: Point) =>
  findLastPlace([line]) <= session.place ? line.places.length : countWordsBeforePause(line, session);

export const makeEditEntry = (trackerName: string, edit: PlacedEdit): BareEntry => ({
  time: Date.now(),
  text: '',
  id: `${trackerName}:${edit.line}`,
  edit,
});

/** Gives an entry the id and places that its line has since a restart, so that the operator's edits find it. */
export const makeRenameEntry = (
  { time, text }: BareEntry,
  { id, places }: Pick<BareEntry, 'id' | 'places'>,
): BareEntry => ({
  time,
  text: '',
  renames: text,
  id,
  places,
});

export function makeSaidEntries(
  said: SaidPart[],
  { trackerName, time, calendarOffset, session }: Context,
): BareEntry[] {
  return said.flatMap(({ line, start, end, replaces }): BareEntry[] => {
    const earlierWords = session && !replaces ? countEarlierWords(line, session) : 0;
    const from = Math.max(start, earlierWords > 0 ? findOffsetAfter(line.text, earlierWords) : 0);
    if (from >= end && !replaces) return [];
    const times = listWordTimes(line, from, end);
    const [saidAt = time] = times;
    const delays = toSteps(times, saidAt).map((delay) => Math.max(0, Math.round(delay)));
    const startsFinalRow = !line.open && from === 0 && end > 0;
    return [
      {
        time: Math.round(saidAt + calendarOffset),
        text: line.text.slice(from, end),
        id: `${trackerName}:${line.id}`,
        step: time,
        places: encodePlaces(line, from, end),
        gaps: delays.some(Boolean) ? delays : undefined,
        at: startsFinalRow ? line.at : undefined,
        continues: (start > 0 && from === start) || undefined,
        replaces,
      },
    ];
  });
}
