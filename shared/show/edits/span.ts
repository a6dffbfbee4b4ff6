// Which words an edit covers.
import * as v from 'valibot';
import { lastOf } from '../../base/lists';
import { countUpTo, type Line, lastPlaceOf } from '../../lines/line';
import { keysOf, wordsOf } from '../../lines/words';
import { type Span, spanSchema } from '../../settings/schema';
import { splitSentences } from '../../text/language/sentences';

/** An edit, among one tracker's places. `from` and `to` are what it covers now that its line has grown. */
export const placedEditSchema = v.object({
  ...spanSchema.entries,
  id: v.string(),
  text: v.nullable(v.string()),
  /** What its line last said. */
  said: v.string(),
  from: v.number(),
  to: v.number(),
  /** Lines that come before its own but were read after its first words, and so lie among its places. */
  spared: v.optional(v.array(v.number())),
  /** Where its line was before it came back elsewhere. A delay still has it there. */
  former: v.optional(v.object({ from: v.number(), to: v.number() })),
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

/** The first count of words, from `least` to `most`, that ends a clause; else `most`. */
export function clauseEnd({ text }: Worded, least: number, most: number): number {
  const index = wordsOf(text).findIndex(
    ({ end }, at) => at >= least - 1 && at < most && /^\s?[,;:，、]/.test(text.slice(end)),
  );
  return index < 0 ? most : index + 1;
}

function within(line: Worded, { from, to }: { from: number; to: number }): [number, number] | null {
  const { places } = line;
  if ((places[0] ?? to + 1) > to || (lastOf(places) ?? 0) < from) return null;
  const [start, end] = [countUpTo(line, from - 1), countUpTo(line, to)];
  if (start >= end) return null;
  // Words that were put between two merged lines have the place of the word before them.
  const tied = countUpTo(line, to - 1) + 1;
  return [start, tied < end && end < places.length ? clauseEnd(line, tied, end) : end];
}

function isMostlyOf(said: string, { text }: Worded, [start, end]: [number, number]): boolean {
  const [known, keys] = [keysOf(said), keysOf(text).slice(start, end)];
  return keys.filter((key) => known.includes(key)).length * 2 > keys.length;
}

/**
 * A line's words that are within an edit's places. Another line may share one at either end, or all of
 * them if it was written over the edit's draft, so there the words count too.
 */
export function covered(line: Worded, edit: PlacedEdit): [start: number, end: number] | null {
  if (edit.spared?.includes(line.id)) return null;
  const range = within(line, edit);
  const isPlain = range && !edit.former && line.places[range[0]] !== line.places[range[1] - 1];
  if (range && (line.id === edit.line || isPlain)) return range;
  const unsure = range ?? (edit.former && within(line, edit.former));
  return unsure && isMostlyOf(edit.said, line, unsure) ? unsure : null;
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

/** The edit that each word of a line is under. Where two cover a word, the later one has it. */
export function ownersOf(line: Worded, edits: PlacedEdit[]): (PlacedEdit | undefined)[] {
  const owners: (PlacedEdit | undefined)[] = [];
  for (const edit of edits) {
    const [start = 0, end = 0] = covered(line, edit) ?? [];
    for (let index = start; index < end; index++) owners[index] = edit;
  }
  return owners;
}
