// Makes the next version of a line from the row that has replaced it. A word takes the place of the word
// that stood at its position: nothing works out which new word stands for which old one.
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, countSlidWords, findFiguresEnd, type Pair } from './compare';
import {
  type Counter,
  copyString,
  createLine,
  findLastPlace,
  getFirstPlace,
  isSeam,
  type Line,
  withNewId,
} from './line';
import { isAmong } from './state';
import { findSentenceBreak, followsPause, listSentenceBreaks, listWordKeys, splitWords } from './words';

interface OldWord {
  key: string;
  place: number;
  time: number;
  /** Whether positions are counted afresh from this word, which starts a sentence or a line that was merged in. */
  restarts: boolean;
}

function listOldWords(line: Line): OldWord[] {
  const sentenceStarts = [0, ...listSentenceBreaks(line.text)];
  return listWordKeys(line.text).map((key, index) => ({
    key,
    place: line.places[index] ?? 0,
    time: line.times[index] ?? 0,
    restarts: sentenceStarts.includes(index) || isSeam(line, index),
  }));
}

/**
 * Where each old sentence starts in the new text, as pairs of an old word's index and a new one's. A word
 * that is put into one sentence then shifts no place in the next.
 */
function findRestarts(old: OldWord[], text: string, common: Pair[]): Pair[] {
  const words = splitWords(text);
  const restarts = common.flatMap(([from, to], index): Pair[] => {
    const [lastFrom, lastTo] = common[index - 1] ?? [0, -1];
    const oldStart = lastFrom + 1 + findLastIndex(old.slice(lastFrom + 1, from + 1), (word) => word.restarts);
    if (oldStart === lastFrom) return [];
    // It starts at the last punctuation before this shared word, else as many words before it as it did.
    const pause = findLastIndex(words.slice(lastTo + 1, to + 1), (word) => followsPause(text, word));
    const asFarBack = Math.max(lastTo + 1, to - (from - oldStart));
    return [[oldStart, pause >= 0 ? lastTo + 1 + pause : asFarBack]];
  });
  return restarts[0]?.[1] === 0 ? restarts : [[0, 0], ...restarts];
}

/** The places of `count` words that stand where `old` did. Any extra words get the next places, up to `limit`. */
function takePlaces(old: OldWord[], count: number, limit: number): number[] {
  const last = lastOf(old)?.place ?? 0;
  const getExtraPlace = (index: number) => Math.max(last, Math.min(limit, last + index - old.length + 1));
  return Array.from({ length: count }, (_, index) => old[index]?.place ?? getExtraPlace(index));
}

/**
 * Where a new sentence starts after figures. `It was 250.` stands for all of `it was two hundred and fifty`, so
 * the words after it are new, and must not take the places of `hundred and fifty`.
 */
function findNewSentence(text: string, common: Pair[]): number | undefined {
  const figuresEnd = findFiguresEnd(listWordKeys(text), (lastOf(common)?.[1] ?? -1) + 1);
  return figuresEnd === undefined ? undefined : findSentenceBreak(text, figuresEnd);
}

/** A place for each word of `text`, none above `limit`. `common` pairs the old words with those that are unchanged. */
function placeWords(old: OldWord[], text: string, common: Pair[], limit: number): number[] {
  const restarts = findRestarts(old, text, common);
  const places = restarts.flatMap(([from, to], index) => {
    const [nextFrom, nextTo] = restarts[index + 1] ?? [old.length, splitWords(text).length];
    return takePlaces(old.slice(from, nextFrom), nextTo - to, (old[nextFrom]?.place ?? limit + 1) - 1);
  });
  const firstNew = findNewSentence(text, common) ?? places.length;
  const last = Math.max(lastOf(old)?.place ?? 0, places[firstNew - 1] ?? 0);
  for (let index = firstNew; index < places.length; index++)
    places[index] = Math.min(limit, last + 1 + index - firstNew);
  // Origins may overlap, and places never go down along a line.
  for (let index = places.length - 2; index >= 0; index--)
    places[index] = Math.min(places[index] ?? 0, places[index + 1] ?? 0);
  return places;
}

/** A word keeps its time, unless the words just before it were taken out: the line has then changed there. */
function dateWords(old: OldWord[], keys: string[], common: Pair[], now: number): number[] {
  const times = keys.map(() => now);
  for (const [index, [from, to]] of common.entries()) {
    const [lastFrom, lastTo] = common[index - 1] ?? [-1, -1];
    const followsCut = from > lastFrom + 1 && to === lastTo + 1 && !old[from]?.restarts;
    if (!followsCut) times[to] = old[from]?.time ?? now;
  }
  // A window of characters cuts its first word in two.
  if (old[0]?.key.endsWith(keys[0] ?? '')) times[0] = old[0].time;
  return times;
}

function makeNextVersion(first: Line, origins: Line[], row: Row, now: number, limit: number): Line {
  const keys = listWordKeys(row.text);
  // Of two versions of one draft, which have the same places, the later one counts.
  const originWords = origins.filter(({ id }, index) => id !== origins[index + 1]?.id).flatMap(listOldWords);
  const originKeys = originWords.map(({ key }) => key);
  const slidWordCount = countSlidWords(originKeys, keys, first.slides);
  const old = originWords.slice(slidWordCount);
  const common = align(originKeys.slice(slidWordCount), keys);
  return {
    ...row,
    text: copyString(row.text),
    id: first.id,
    open: first.open,
    beganAt: first.beganAt,
    changedAt: first.text === row.text ? first.changedAt : now,
    places: placeWords(old, row.text, common, limit),
    times: dateWords(old, keys, common, now),
    slides: slidWordCount > 0 || first.slides || undefined,
  };
}

/** Places grow along the text, so a new line above an older one cannot take new places. Its own end at `limit`. */
function createLineAbove(row: Row, counter: Counter, limit: number): Line {
  const line = createLine(row, true, counter);
  return {
    ...line,
    places: line.places.map((_, index, { length }) => Math.max(1, limit - length + 1 + index)),
  };
}

/** A line for each row, given its origins. `below` is the line that stands under them all, unchanged. */
export function makeLines(rows: Row[], origins: Line[][], counter: Counter, below?: Line): Line[] {
  const firstNewRow = below ? rows.length : findLastIndex(origins, ({ length }) => length > 0) + 1;
  const lines: Line[] = [];
  // From the bottom up, since each line's places must end before the next one's.
  for (const [index, row] of [...rows.slice(0, firstNewRow).entries()].reverse()) {
    const next = lines[0] ?? below;
    const limit = next ? getFirstPlace(next) - 1 : Number.POSITIVE_INFINITY;
    const rowOrigins = origins[index] ?? [];
    const line = rowOrigins[0]
      ? makeNextVersion(rowOrigins[0], rowOrigins, row, counter.time, limit)
      : createLineAbove(row, counter, limit);
    counter.count = Math.max(counter.count, findLastPlace([line]));
    // Of a line that was split, the first part keeps the id.
    const isLaterPart = isAmong(line, origins[index - 1] ?? []);
    lines.unshift(isLaterPart ? withNewId(line, counter) : line);
  }
  return [...lines, ...rows.slice(firstNewRow).map((row) => createLine(row, true, counter))];
}
