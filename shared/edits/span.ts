// Which words an edit covers. It is made on a line, and follows it as it grows, merges and splits.
import * as v from 'valibot';
import { countUpTo, type Line, lastPlaceOf } from '../lines/line';
import { keysOf, wordsOf } from '../lines/words';
import { findLastIndex, lastOf } from '../lists';
import { type Span, spanSchema } from '../settings/schema';
import { splitSentences } from '../text/sentences';

/** An edit, among one tracker's places. `from` and `to` are what it covers now that its line has grown. */
export const placedEditSchema = v.object({
  ...spanSchema.entries,
  id: v.string(),
  text: v.nullable(v.string()),
  said: v.string(),
  from: v.number(),
  to: v.number(),
});

export type PlacedEdit = v.InferOutput<typeof placedEditSchema>;
/** The least that an edit needs to know of a line. */
export type Worded = Pick<Line, 'id' | 'text' | 'places' | 'times' | 'changedAt'>;
/** Some words of a list of lines: from word `start` of one, up to word `end` of the same or a later one. */
export type Stretch = { index: number; start: number; lastIndex: number; end: number };

export function spanOf(lines: Line[], { index, start, lastIndex, end }: Stretch): Span {
  const held = lines.slice(index, lastIndex + 1);
  const [head, tail] = [held[0], lastOf(held)];
  const following = lines[lastIndex + 1];
  const last = tail?.places[end - 1] ?? 0;
  const next = tail?.places[end] ?? (following?.extends === undefined ? following?.places[0] : undefined);
  return {
    line: head?.id ?? 0,
    first: head?.places[start] ?? 0,
    last,
    previous: head?.places[start - 1] ?? lastPlaceOf(lines.slice(Math.max(0, index - 1), index)),
    next,
    words: held.slice(0, -1).reduce((sum, { places }) => sum + places.length, end - start),
    changedAt: Math.max(...held.map(({ changedAt }) => changedAt)),
  };
}

/** A line's words that are within an edit's places. Neighbours may share a place at either end. */
export function covered(line: Worded, { line: id, said, from, to }: PlacedEdit): [number, number] | null {
  const { places } = line;
  if ((places[0] ?? to + 1) > to || (lastOf(places) ?? 0) < from) return null;
  const [start, end] = [countUpTo(line, from - 1), countUpTo(line, to)];
  if (start >= end) return null;
  if (line.id === id || places[start] !== places[end - 1]) return [start, end];
  const known = keysOf(said);
  const keys = keysOf(line.text).slice(start, end);
  return keys.filter((key) => known.includes(key)).length * 2 > keys.length ? [start, end] : null;
}

const sentenceEndsOf = new WeakMap<Line, number[]>();

/** How many words a line has had at the end of each of its sentences. */
export function sentenceEnds(line: Line, lang: string): number[] {
  let count = 0;
  const ends =
    sentenceEndsOf.get(line) ??
    splitSentences(line.text, lang).map((sentence) => {
      count += /[\p{L}\p{N}]/u.test(sentence) ? wordsOf(sentence).length : 0;
      return count;
    });
  sentenceEndsOf.set(line, ends);
  return ends;
}

/**
 * The edit over these lines. Words that its line has gained go with it, as far as the sentence's end or
 * the next line's first word. A window has no end, so there it keeps to the words that it was made on.
 */
export function followed(edit: PlacedEdit, lines: Line[], lang: string): PlacedEdit {
  const made = { ...edit, from: edit.first, to: edit.last };
  const ranges = lines.map((line) => covered(line, made));
  const index = ranges.findIndex(Boolean);
  let lastIndex = findLastIndex(ranges, Boolean);
  let [start = 0] = ranges[index] ?? [];
  let [, end = 0] = ranges[lastIndex] ?? [];
  // A line that repeats the one before and goes on holds its words a second time.
  while (lines[lastIndex] && lines[lastIndex + 1]?.extends === lines[lastIndex]?.id) lastIndex++;
  const [head, tail] = [lines[index], lines[lastIndex]];
  if (!head || !tail) return edit;

  const bound = (ranges[lastIndex] && edit.next) || Number.POSITIVE_INFINITY;
  const isInside = (line: Line, count: number) => !line.slides && !sentenceEnds(line, lang).includes(count);
  while (start > 0 && (head.places[start - 1] ?? 0) > edit.previous && isInside(head, start)) start--;
  while (end < tail.places.length && (tail.places[end] ?? 0) < bound && isInside(tail, end)) end++;

  const [from, to] = [
    Math.min(edit.first, head.places[start] ?? 0),
    Math.max(edit.last, tail.places[end - 1] ?? 0),
  ];
  const following = lines[lastIndex + 1]?.places[0];
  const next = edit.next ?? (following !== undefined && following > to ? following : undefined);
  return from === edit.from && to === edit.to && next === edit.next ? edit : { ...edit, from, to, next };
}
