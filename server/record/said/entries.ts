// From what a tracker says to a journal's entries.

import type { PlacedEdit } from '../../../shared/lines/edit';
import { type Line, lastPlaceOf, type Said } from '../../../shared/lines/line';
import type { Point } from '../../../shared/lines/text';
import { offsetAfter, wordsOf } from '../../../shared/lines/words';
import { countBefore } from '../../../shared/show/timing/silence';
import type { Entry } from './journal';

/** An entry, before it is given to each page and language that reads its files. */
export type Spoken = Omit<Entry, 'page' | 'lang'>;

interface Context {
  trackerName: string;
  /** The tracker's time at this step. */
  time: number;
  calendarOffset: number;
  /** Where the session began: a draft that was open then has been counted in the one before. */
  session?: Point;
}

/** A stale draft may have sat in its file long before it was overwritten. A rewording takes no longer than this. */
const REWORDED_MS = 15_000;

/** Of a value for each of a line's words, those between two offsets. */
function between<T>({ text }: Line, values: T[], from: number, end: number): T[] {
  const words = from > 0 || end < text.length ? wordsOf(text) : null;
  return values.filter(
    (_, at) => !words || ((words[at]?.end ?? 0) > from && (words[at]?.start ?? end) < end),
  );
}

const asSteps = (values: number[], first = 0) => values.map((value, at) => value - (values[at - 1] ?? first));

/** The places of the words between two offsets, each as a step from the one before. */
export const placesOf = (line: Line, from = 0, end = line.text.length) =>
  asSteps(between(line, line.places, from, end));

/** When the words between two offsets arrived. One that was reworded is no younger than those after it. */
function timesOf(line: Line, from: number, end: number): number[] {
  const times = [...line.times];
  for (let at = times.length - 2; at >= 0; at--) times[at] = Math.min(times[at] ?? 0, times[at + 1] ?? 0);
  if (!line.slides) times[0] = Math.max(line.beganAt, (times[0] ?? 0) - REWORDED_MS);
  return between(line, times, from, end);
}

/** How many of a line's words the session before has counted, in this form or another. */
const countEarlier = (line: Line, session: Point) =>
  lastPlaceOf([line]) <= session.place ? line.places.length : countBefore(line, session);

export const editEntry = (trackerName: string, edit: PlacedEdit): Spoken => ({
  time: Date.now(),
  text: '',
  id: `${trackerName}:${edit.line}`,
  edit,
});

/** Gives an entry the id and places that its line has since a restart, so that the operator's edits find it. */
export const renameEntry = (
  { time, text }: Spoken,
  { id, places }: Pick<Spoken, 'id' | 'places'>,
): Spoken => ({
  time,
  text: '',
  renames: text,
  id,
  places,
});

export function spokenOf(said: Said[], { trackerName, time, calendarOffset, session }: Context): Spoken[] {
  return said.flatMap(({ line, start, end, replaces }): Spoken[] => {
    const earlier = session && !replaces ? countEarlier(line, session) : 0;
    const from = Math.max(start, earlier > 0 ? offsetAfter(line.text, earlier) : 0);
    if (from >= end && !replaces) return [];
    const times = timesOf(line, from, end);
    const [saidAt = time] = times;
    const gaps = asSteps(times, saidAt).map((gap) => Math.max(0, Math.round(gap)));
    return [
      {
        time: Math.round(saidAt + calendarOffset),
        text: line.text.slice(from, end),
        id: `${trackerName}:${line.id}`,
        step: time,
        places: placesOf(line, from, end),
        gaps: gaps.some(Boolean) ? gaps : undefined,
        at: !line.open && from === 0 && end > 0 ? line.at : undefined,
        continues: (start > 0 && from === start) || undefined,
        replaces,
      },
    ];
  });
}
