// A line, and the ways to make one or to take words out of it.
import * as v from 'valibot';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { findOffsetAfter, splitWords } from './words';

export const optionalFlag = v.optional(v.boolean());
const rowFlag = v.optional(v.literal(true));

/** A row with an identity. Its times are on the clock of the tracker that made it. */
export const lineSchema = v.object({
  id: v.number(),
  text: v.string(),
  at: v.number(),
  unfinished: rowFlag,
  trailsOff: rowFlag,
  /** Whether it is still a draft. */
  open: v.boolean(),
  beganAt: v.number(),
  changedAt: v.number(),
  /**
   * For each word, its place: a number that grows along the text. The third word of a sentence keeps its
   * place whatever it becomes, so "all up to place 120" means the same speech however it is reworded.
   */
  places: v.array(v.number()),
  /** For each word, when it was written as it now is. */
  times: v.array(v.number()),
  /** Set once words have left it at its start, as in a window. */
  slides: optionalFlag,
  /** Set on a line of the history that was seen in the current file. */
  wasDraft: optionalFlag,
  /** The id of the previous line of the history, if this one repeats it word for word and goes on. */
  extends: v.optional(v.number()),
});

export type Line = v.InferOutput<typeof lineSchema>;

/** A part of a line that is now final, for the transcript. Parts with the same id follow one another. */
export interface SaidPart {
  line: Line;
  start: number;
  end: number;
  /** Set if this part replaces all the earlier ones that have the line's id. */
  replaces?: true;
}

/** What it takes to make a line: the time, and the last id or place given so far. */
export type Counter = { time: number; count: number };

/** This many places stay free before a new line, so that the line above can grow into them. */
const SPARE_PLACES = 500;

/** V8 keeps a slice as a view of the whole string: without a copy, each line would hold on to 64 KiB of its file. */
export const copyString = (text: string) => ` ${text}`.slice(1);

export function createLine(
  row: Row,
  open: boolean,
  counter: Counter,
  wordCount = splitWords(row.text).length,
): Line {
  const id = counter.count + SPARE_PLACES;
  const { time } = counter;
  const times = new Array<number>(wordCount).fill(time);
  const places = times.map((_, index) => id + 1 + index);
  counter.count = id + wordCount;
  return { ...row, text: copyString(row.text), id, open, beganAt: time, changedAt: time, places, times };
}

/** The line with a row's position and ending. It is the same object if they have not changed. */
export function moveToRow<T extends Line>(line: T, { at, unfinished, trailsOff }: Row): T {
  const isSame = line.at === at && line.unfinished === unfinished && line.trailsOff === trailsOff;
  return isSame ? line : { ...line, at, unfinished, trailsOff };
}

/** A copy of the line under the counter's next id, which this uses up. */
export const withNewId = <T extends Line>(line: T, counter: Counter): T => ({ ...line, id: ++counter.count });

/** A whole line, as a part for the transcript. */
export const toSaidPart = (line: Line): SaidPart => ({ line, start: 0, end: line.text.length });

export const getFirstPlace = ({ places }: Pick<Line, 'places'>) => places[0] ?? 0;

export const findLastPlace = (lines: Line[]) =>
  lines.reduce((last, { places }) => Math.max(last, lastOf(places) ?? 0), 0);

/** A seam is the first word of a line that was merged into the one above. The places leap there: 502, 503, 1004. */
export const isSeam = ({ places }: Pick<Line, 'places'>, index: number) =>
  index > 0 && (places[index] ?? 0) > (places[index - 1] ?? 0) + 1;

/** The line without its first `count` words. Like the next two, it gives an empty list if no word remains. */
export function withoutFirstWords<T extends Line>(line: T, count: number): T[] {
  if (count <= 0) return [line];
  if (count >= line.places.length) return [];
  const text = line.text.slice(findOffsetAfter(line.text, count));
  return [{ ...line, text, places: line.places.slice(count), times: line.times.slice(count) }];
}

export function keepFirstWords<T extends Line>(line: T, count: number): T[] {
  if (count >= line.places.length) return [line];
  if (count <= 0) return [];
  const text = line.text.slice(0, findOffsetAfter(line.text, count)).trimEnd();
  return [{ ...line, text, places: line.places.slice(0, count), times: line.times.slice(0, count) }];
}

/** The line without its words from `start` up to `end`. */
export function withoutWords<T extends Line>(line: T, start: number, end: number): T[] {
  if (start >= end) return [line];
  const parts = [...keepFirstWords(line, start), ...withoutFirstWords(line, end)];
  if (parts.length < 2) return parts;
  const text = parts.map((part) => part.text).join(' ');
  const places = parts.flatMap((part) => part.places);
  return [{ ...line, text, places, times: parts.flatMap((part) => part.times) }];
}

/** How many of a line's words are at `place` or before it. */
export const countWordsUpTo = ({ places }: Pick<Line, 'places'>, place: number) =>
  findLastIndex(places, (each) => each <= place) + 1;
