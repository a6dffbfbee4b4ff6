// Carries ids, places and times from lines over to the rows that replace them. The lines may have
// been reworded, merged or split. In doubt a word takes an old place, so that a clear covers it.
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, commonCount, isRespelled, type Pair, slidCount } from './compare';
import { type Counter, detached, type Line, withPlacesUpTo } from './line';
import { endsSentence, type Word, wordsOf } from './words';

const SKIPPED_LINES = 4;

interface OldWord {
  key: string;
  place: number;
  line: Line;
  /** Absent if the line had dropped it. */
  written?: { time: number; endsSentence: boolean };
}

export interface Reworded {
  /** One for each row. */
  lines: Line[];
  /** The old lines of which nothing went into a row. */
  left: Line[];
}

function oldWordsOf(line: Line): OldWord[] {
  const words = wordsOf(line.text).map((word, index) => ({
    key: word.key,
    place: line.places[index] ?? 0,
    line,
    written: { time: line.times[index] ?? 0, endsSentence: endsSentence(line.text, word) },
  }));
  return [...words, ...(line.dropped ?? []).map((word) => ({ ...word, line }))];
}

/** One `the` in common does not tie a row to a line. Half of either does, or two words in a run. */
function isSolid(pairs: Pair[], words: Word[], old: OldWord[]): boolean {
  const [first] = pairs;
  if (!first) return false;
  const shortest = Math.min(words.length, old[first[0]]?.line.places.length ?? 0);
  const inRun = ([from, to]: Pair, index: number) =>
    pairs[index + 1]?.[0] === from + 1 && pairs[index + 1]?.[1] === to + 1;
  return pairs.length * 2 >= shortest || pairs.some(inRun);
}

/**
 * What the old words are matched by. Dropped words only count at the end of their own line. Neither do
 * those of a first line that has gone: a speaker who repeats himself would find them in the next one.
 */
function keysToMatch(old: OldWord[], after: string[]): string[] {
  let keys = old.map(({ key, written }) => (written ? key : ''));
  const lines = [...new Set(old.map(({ line }) => line))].slice(0, -1);
  const common = lines.length > 0 ? commonCount(keys, after) : 0;
  for (const line of lines.slice(0, SKIPPED_LINES)) {
    const without = keys.map((key, index) => (old[index]?.line === line ? '' : key));
    if ((common - commonCount(without, after)) * 4 > line.places.length) break;
    keys = without;
  }
  return keys;
}

/** For each row, its words that were already there, as pairs of an old word's index and their own. */
function pairsByRow(old: OldWord[], rows: Word[][]): Pair[][] {
  const after = rows.flat().map(({ key }) => key);
  const pairs = align(keysToMatch(old, after), after);
  let end = 0;
  return rows.map((words) => {
    const start = end;
    end += words.length;
    const own = pairs
      .filter(([, to]) => to >= start && to < end)
      .map(([from, to]): Pair => [from, to - start]);
    return isSolid(own, words, old) ? own : [];
  });
}

/** The places of the words past a row's last known one. `null` stands for a new place. */
function placesOfEnd(words: Word[], replaced: OldWord[], unpaired: OldWord[]): (number | null)[] {
  // `is 47` becomes `is forty seven`: there is no telling where the old words end. That holds once,
  // or a recogniser that rewords its last word at each step would never get to a new place.
  const last = lastOf(replaced);
  const wasInDoubt = last && last.line.places.filter((place) => place === last.place).length > 1;
  if (!wasInDoubt && replaced.some(({ key }, index) => words[index] && !isRespelled(key, words[index]?.key)))
    return words.map((_, index) => (replaced[index] ?? last)?.place ?? null);
  // A translation moves a word to the end of its sentence.
  const movedFrom = (word?: Word) => unpaired.find(({ key }) => key === word?.key);
  const moved = findLastIndex(words, (word, index) => index >= replaced.length && !!movedFrom(word));
  return words.map((_, index) => (index <= moved ? movedFrom(words[moved]) : replaced[index])?.place ?? null);
}

export function reword(before: Line[], rows: Row[], open: boolean, { now, next }: Counter): Reworded {
  const rowWords = rows.map(({ text }) => wordsOf(text));
  const all = before.flatMap(oldWordsOf);
  const slid = slidCount(
    all.filter(({ written }) => written).map(({ key }) => key),
    rowWords.flat().map(({ key }) => key),
    before[0]?.slides,
  );
  const old = all.slice(slid);
  const pairs = pairsByRow(old, rowWords);
  const paired = new Set(pairs.flat().map(([from]) => from));
  const unpaired = old.filter(({ written }, index) => written && !paired.has(index));
  const used = new Set<Line>();
  const named = new Set<Line>();
  /** The first old word that no row has taken. */
  let cursor = 0;

  const endOf = (line?: Line) => findLastIndex(old, (word) => word.line === line) + 1;

  /** The old words that a row stands for. With no word in common, the next line that is still whole. */
  function spanOf(own: Pair[], limit: number, last: boolean): [start: number, end: number] {
    const [first, final] = [own[0]?.[0], lastOf(own)?.[0]];
    if (first === undefined || final === undefined) {
      const start = old.findIndex(({ line }, index) => index >= cursor && !used.has(line));
      return start >= 0 && endOf(old[start]?.line) <= limit
        ? [start, endOf(old[start]?.line)]
        : [cursor, cursor];
    }
    const lineStart = old.findIndex(({ line }) => line === old[first]?.line);
    const grows = (lastOf(own)?.[1] ?? 0) < (lastOf(rowWords)?.length ?? 0) - 1;
    return [Math.max(cursor, lineStart), last && grows ? limit : Math.min(limit, endOf(old[final]?.line))];
  }

  const lines = rows.map((row, rowIndex): Line => {
    const [words = [], own = []] = [rowWords[rowIndex], pairs[rowIndex]];
    const limit = pairs.slice(rowIndex + 1).flat()[0]?.[0] ?? old.length;
    const [start, end] = spanOf(own, limit, rowIndex === rows.length - 1);
    const sources = [...new Set(old.slice(start, end).map(({ line }) => line))];
    const heirOf = sources.find((line) => !named.has(line));
    const id = heirOf?.id ?? next();
    if (heirOf) named.add(heirOf);
    for (const line of sources) used.add(line);

    const places: number[] = [];
    const times = words.map(() => now);
    let from = start;
    for (const [oldIndex, index] of own) {
      const { place = 0, written } = old[oldIndex] ?? {};
      // Words put in before this one replace those that have gone, or else go with the word before.
      const gap = from < oldIndex ? old[from]?.place : lastOf(places);
      while (places.length < index) places.push(gap ?? id);
      places.push(place);
      // `Non.` and `Non coupable` do not start with the same thing.
      const word = words[index];
      const reopened = written?.endsSentence && word && !endsSentence(row.text, word);
      if (written && !reopened) times[index] = written.time;
      from = oldIndex + 1;
    }
    const [ending, replaced] = [words.slice(places.length), old.slice(from, end)];
    // What stands before older text is no newer than that text.
    const following = old[limit];
    const ends =
      own.length > 0 ? placesOfEnd(ending, replaced, unpaired) : ending.map(() => replaced[0]?.place);
    for (const place of ends)
      places.push(place ?? (following ? Math.max(following.place - 1, lastOf(places) ?? 0) : next()));
    cursor = end;

    const dropped = limit === end && limit < old.length ? [] : replaced.slice(ending.length);
    const line: Line = {
      ...row,
      text: detached(row.text),
      id,
      open,
      beganAt: sources[0]?.beganAt ?? now,
      changedAt: heirOf?.text === row.text ? heirOf.changedAt : now,
      places,
      times,
      ...(dropped.length > 0 && { dropped: dropped.map(({ key, place }) => ({ key, place })) }),
      ...((slid > 0 || heirOf?.slides) && { slides: true }),
    };
    return withPlacesUpTo(line, () => Number.POSITIVE_INFINITY);
  });
  return { lines, left: before.filter((line) => !used.has(line)) };
}
