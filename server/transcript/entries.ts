// From what a tracker says to a journal's entries.
import type { PlacedEdit } from '../../shared/edits/span';
import type { Line, Said } from '../../shared/lines/line';
import { offsetAfter, wordsOf } from '../../shared/lines/words';
import { countBefore, type Point } from '../../shared/show/silence';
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

/** The places of the words between two offsets, each as a step from the one before. */
export function placesOf({ text, places }: Line, from = 0, end = text.length): number[] {
  const words = from > 0 || end < text.length ? wordsOf(text) : null;
  const own = places.filter(
    (_, at) => !words || ((words[at]?.end ?? 0) > from && (words[at]?.start ?? end) < end),
  );
  return own.map((place, at) => place - (own[at - 1] ?? 0));
}

export const editEntry = (trackerName: string, edit: PlacedEdit): Spoken => ({
  time: Date.now(),
  text: '',
  id: `${trackerName}:${edit.line}`,
  edit,
});

export function spokenOf(said: Said[], { trackerName, time, calendarOffset, session }: Context): Spoken[] {
  return said.flatMap(({ line, start, end, replaces }): Spoken[] => {
    const earlier = session && !replaces ? countBefore(line, session) : 0;
    const from = Math.max(start, earlier > 0 ? offsetAfter(line.text, earlier) : 0);
    if (from >= end && !replaces) return [];
    // A line of the history is timed as it joins. A current file's has been there since its first word.
    const saidAt = !line.open ? time : line.slides ? (line.times[0] ?? time) : line.beganAt;
    return [
      {
        time: Math.round(saidAt + calendarOffset),
        text: line.text.slice(from, end),
        id: `${trackerName}:${line.id}`,
        step: time,
        places: placesOf(line, from, end),
        at: !line.open && from === 0 && end > 0 ? line.at : undefined,
        continues: (start > 0 && from === start) || undefined,
        replaces,
      },
    ];
  });
}
