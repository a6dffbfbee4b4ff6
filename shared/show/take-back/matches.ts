// Lists where a line has an anchor's words, as they were or reworded. `find.ts` chooses among these matches.
import { lastOf } from '../../base/lists';
import { align, changesClosingNumber, linesUp } from '../../lines/compare';
import type { Line } from '../../lines/line';
import { listSentenceBreaks, listWordKeys } from '../../lines/words';
import type { Anchor } from '../../settings/schema';

/** This many words are unlikely to be said twice in a row by chance. */
export const UNMISTAKABLE_WORDS = 4;
/** A draft may have been split over this many lines since it was named, if they have this share of its words. */
export const SPLIT = { lines: 3, share: 0.8 };

/**
 * Words `start` up to `end` of the line at `index`. Those before 0 have slid out of it; those past its end
 * are in the next.
 */
export interface Match {
  index: number;
  start: number;
  end: number;
  /** The share of the named words that it has. */
  likeness: number;
  /** Set if the words have not been reworded. */
  isSame: boolean;
}

const knownKeys = new WeakMap<Line, string[]>();

/** A line's keys, worked out once: a search compares each line many times. */
export function getLineKeys(line: Line): string[] {
  const keys = knownKeys.get(line) ?? listWordKeys(line.text);
  knownKeys.set(line, keys);
  return keys;
}

/** How many of the named words a line may have lost at its start, as a window or a line past the length limit does. */
function countLosableWords(line: Line, named: string[], anchor: Anchor): number {
  if (!line.unfinished && !line.open) return 0;
  const keys = getLineKeys(line);
  // A page that has read a window only once has not seen it slide.
  const hasMovedOn = keys.length === named.length && keys.some((key) => !named.includes(key));
  const looksLikeWindow = anchor.before.length === 0 && hasMovedOn && keys.length > UNMISTAKABLE_WORDS;
  const wordsNeeded = line.slides || looksLikeWindow ? 1 : UNMISTAKABLE_WORDS;
  return Math.max(0, named.length - wordsNeeded);
}

/** Each occurrence of the named words in a line. The first of them may have slid out of it. */
export function findSameWords(line: Line, index: number, named: string[], anchor: Anchor): Match[] {
  const keys = getLineKeys(line);
  const matches: Match[] = [];
  for (let start = -countLosableWords(line, named, anchor); start + named.length <= keys.length; start++) {
    // Once words have slid out, the first one that remains may have been cut in two.
    const isThere = (key: string, at: number) =>
      start < 0 && at === -start ? key.endsWith(keys[0] ?? '') : key === (keys[start + at] ?? key);
    const likeness = 1 + Math.min(0, start) / named.length;
    if (named.every(isThere))
      matches.push({ index, start, end: start + named.length, likeness, isSame: true });
  }
  return matches;
}

/** Another version of the named words in a line. It may run on into the next lines. */
export function findRewording(lines: Line[], index: number, named: string[], anchor: Anchor): Match[] {
  const [own = [], ...next] = lines.slice(index, index + SPLIT.lines).map(getLineKeys);
  // Shared words count in any order, since a translation moves its words about.
  const sharedCount = named.filter((key) => own.includes(key)).length;
  if (sharedCount === 0 && !(anchor.open && linesUp(named, own, 0))) return [];
  const ownPairs = align(named, own);
  const splitPairs = align(named, [...own, ...next.flat()]);
  const isSplit =
    ownPairs.length > 1 && splitPairs.length >= Math.max(ownPairs.length + 2, named.length * SPLIT.share);
  const isNextNumber = changesClosingNumber(named, own) && !anchor.keepsHistory;
  // Where a final was due for the named draft, half of its words will do.
  const mayBeFinal = anchor.open && anchor.keepsHistory && sharedCount * 2 >= named.length;
  const isAlike = linesUp(named, own, sharedCount) || mayBeFinal;
  if (!isSplit && (isNextNumber || !isAlike)) return [];

  // The words at either end may be the ones that were changed.
  const pairs = isSplit ? splitPairs : ownPairs;
  const [firstNamed = 0, first = 0] = pairs[0] ?? [];
  const [lastNamed = 0, last = 0] = lastOf(pairs) ?? [];
  const end = Math.min(isSplit ? last + 1 : own.length, last + named.length - lastNamed);
  const isSame = pairs.length === named.length && last - first < named.length;
  return [
    { index, start: Math.max(0, first - firstNamed), end, likeness: pairs.length / named.length, isSame },
  ];
}

/** The match, and the same from the start of its sentence: a rewording may have put words in front. */
export function withSentenceStart(lines: Line[], match: Match): Match[] {
  if (match.start <= 0) return [match];
  const ends = listSentenceBreaks(lines[match.index]?.text ?? '').filter((end) => end <= match.start);
  return [match, { ...match, start: lastOf(ends) ?? 0 }];
}
