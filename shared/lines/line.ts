import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { offsetAfter, wordsOf } from './words';

/** A line with an identity. Its times are on the clock of the tracker that made it. */
export interface Line extends Row {
  id: number;
  /** Whether it is still a draft. */
  open: boolean;
  beganAt: number;
  changedAt: number;
  /**
   * For each word, its place: a number that grows along the text. The third word of a sentence keeps its
   * place whatever it becomes, so "all up to place 120" means the same speech however it is reworded.
   */
  places: number[];
  /** For each word, when it was written as it now is. */
  times: number[];
  /** Set once words have left it at its start, as in a window. */
  slides?: true;
  /** Set on a line of the history that was seen in the current file. */
  wasDraft?: true;
  /** The id of the history's line before, if this one repeats it word for word and goes on. */
  extends?: number;
}

/** A part of a line that is now final, for the transcript. Parts with the same id follow one another. */
export interface Said {
  line: Line;
  start: number;
  end: number;
  /** Set if this takes the place of all that was said under the line's id. */
  replaces?: true;
}

/** One step of the tracker: its time, and the last id or place given so far. */
export interface Counter {
  now: number;
  count: number;
}

/** So many places stay free before a new line, for the line above it to grow into. */
const SPARE_PLACES = 500;

/** V8 keeps a slice as a view of the whole, so each line would hold on to its file's last 64 KiB. */
export const detached = (text: string) => ` ${text}`.slice(1);

export function newLine(row: Row, open: boolean, counter: Counter, words = wordsOf(row.text).length): Line {
  const id = counter.count + SPARE_PLACES;
  const times = new Array<number>(words).fill(counter.now);
  counter.count = id + words;
  return {
    id,
    text: detached(row.text),
    at: row.at,
    unfinished: row.unfinished,
    trailsOff: row.trailsOff,
    open,
    beganAt: counter.now,
    changedAt: counter.now,
    places: times.map((_, index) => id + 1 + index),
    times,
  };
}

/** The same line in a row that has the same text. It is the same object unless the row has moved. */
export function inRow<T extends Line>(line: T, { at, unfinished, trailsOff }: Row): T {
  const same = line.at === at && line.unfinished === unfinished && line.trailsOff === trailsOff;
  return same ? line : { ...line, at, unfinished, trailsOff };
}

export const withNewId = <T extends Line>(line: T, counter: Counter): T => ({ ...line, id: ++counter.count });

export const saidWhole = (line: Line): Said => ({ line, start: 0, end: line.text.length });

export const firstPlaceOf = ({ places }: Pick<Line, 'places'>) => places[0] ?? 0;

export const lastPlaceOf = (lines: Line[]) =>
  lines.reduce((last, { places }) => Math.max(last, lastOf(places) ?? 0), 0);

/** Whether a line's word is the first of another line that was merged into it: the places leap there. */
export const isSeam = ({ places }: Pick<Line, 'places'>, index: number) =>
  index > 0 && (places[index] ?? 0) > (places[index - 1] ?? 0) + 1;

/** The line less its first `count` words; nothing if that is all of them. */
export function withoutFirst<T extends Line>(line: T, count: number): T[] {
  if (count <= 0) return [line];
  if (count >= line.places.length) return [];
  const text = line.text.slice(offsetAfter(line.text, count));
  return [{ ...line, text, places: line.places.slice(count), times: line.times.slice(count) }];
}

/** The line's first `count` words; nothing if that is none. */
export function onlyFirst<T extends Line>(line: T, count: number): T[] {
  if (count >= line.places.length) return [line];
  if (count <= 0) return [];
  const text = line.text.slice(0, offsetAfter(line.text, count)).trimEnd();
  return [{ ...line, text, places: line.places.slice(0, count), times: line.times.slice(0, count) }];
}

/** How many of a line's words are at `place` or before it. */
export const countUpTo = ({ places }: Pick<Line, 'places'>, place: number) =>
  findLastIndex(places, (each) => each <= place) + 1;
