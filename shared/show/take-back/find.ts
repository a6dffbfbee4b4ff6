// Finds an anchor's words in a text: as they were, else reworded, else by what stood before them.
import { lastOf } from '../../base/lists';
import { align, changesClosingNumber, commonCount, linesUp } from '../../lines/compare';
import { type Line, lastPlaceOf } from '../../lines/line';
import { keysOf, wordsToSentenceEnds } from '../../lines/words';
import type { Anchor } from '../../settings/schema';
import { estimatePosition, listWordsBefore } from './anchor';

/** So many words before the named ones are compared. */
const CONTEXT_WORDS = 12;
/** So many words, so much alike, are unlikely to be said twice within this many bytes of the history. */
const UNMISTAKABLE = { words: 4, likeness: 0.65, bytes: 1000 };
/** A draft may have been split over this many lines since it was named. */
const SPLIT_LINES = 3;

/** Some words of a text, by their first and last places. */
export interface Found {
  /** The id of the line where they start. */
  line: number;
  from: number;
  to: number;
  /** When they last changed, if they are still as they were named. */
  changedAt?: number;
}

/** Words from `start` up to `end` of one line. They go on into the next ones if `end` is past its own. */
interface Match {
  index: number;
  start: number;
  end: number;
  /** The share of the named words that it has: 1 for the very same. */
  likeness: number;
  /** How many of the named words have slid out before `start`. */
  lost?: number;
}

const knownKeys = new WeakMap<Line, string[]>();

function keysIn(line: Line): string[] {
  const keys = knownKeys.get(line) ?? keysOf(line.text);
  knownKeys.set(line, keys);
  return keys;
}

/** Where a line has the named words. A window, or a line past the length limit, may have lost the first ones. */
function findSameWords(line: Line, index: number, named: string[]): Match[] {
  const keys = keysIn(line);
  // The first word may have been cut in two.
  const isAt = (shift: number) =>
    named.every((key, at) => at + shift < (shift < 0 ? 1 : 0) || key === keys[at + shift]);
  const isWindow = line.slides || (keys.length === named.length && keys.length > UNMISTAKABLE.words);
  const mostLost =
    line.unfinished || line.open ? Math.max(0, named.length - (isWindow ? 1 : UNMISTAKABLE.words)) : 0;
  const matches: Match[] = [];
  for (let shift = -mostLost; shift + named.length <= keys.length; shift++)
    if (keys[shift + named.length - 1] === lastOf(named) && isAt(shift))
      matches.push({
        index,
        start: Math.max(0, shift),
        end: shift + named.length,
        likeness: 1,
        lost: Math.max(0, -shift),
      });
  return matches;
}

/** Where a line has another version of the named words, which may run on into the next lines. */
function findRewording(lines: Line[], index: number, named: string[], anchor: Anchor): Match[] {
  const [own = [], ...next] = lines.slice(index, index + SPLIT_LINES).map(keysIn);
  if (!own.some((key) => named.includes(key)) && !linesUp(named, own, 0)) return [];
  const alone = align(named, own);
  const split = align(named, [...own, ...next.flat()]);
  const isSplit = alone.length > 1 && split.length >= Math.max(alone.length + 2, named.length * 0.8);
  const pairs = isSplit ? split : alone;
  const isNextNumber = changesClosingNumber(named, own) && !anchor.keepsHistory && !isSplit;
  // A translation puts the same words in another order.
  const common = Math.max(pairs.length, [...new Set(named)].filter((key) => own.includes(key)).length);
  if (isNextNumber || !linesUp(named, own, common) || (common === 0 && !anchor.open)) return [];
  // The words at either end may be the ones that were changed.
  const [firstNamed = 0, first = 0] = pairs[0] ?? [];
  const [lastNamed = 0, last = 0] = lastOf(pairs) ?? [];
  const end = Math.min(isSplit ? last + 1 : own.length, last + named.length - lastNamed);
  const isSame = pairs.length === named.length && last - first < named.length;
  const likeness = isSame ? 1 : (0.9 * pairs.length) / named.length;
  return [{ index, start: Math.max(0, first - firstNamed), end, likeness }];
}

/** Of the words before a line's word `start`, the share that the anchor has too; `undefined` if either has none. */
function compareContext(lines: Line[], index: number, start: number, before: string[]): number | undefined {
  const above = lines.slice(Math.max(0, index - CONTEXT_WORDS), index + 1).map(keysIn);
  const found = [...above.slice(0, -1).flat(), ...(lastOf(above)?.slice(0, start) ?? [])];
  const count = Math.min(CONTEXT_WORDS, found.length, before.length);
  if (count === 0) return found.length === before.length ? 1 : undefined;
  return commonCount(found.slice(-count), before.slice(-count)) / count;
}

/** The match, and the same from the start of its sentence: a rewording may have put words in front. */
function withSentenceStart(lines: Line[], match: Match): Match[] {
  if (match.start === 0) return [match];
  const ends = wordsToSentenceEnds(lines[match.index]?.text ?? '').filter((end) => end <= match.start);
  return [match, { ...match, start: lastOf(ends) ?? 0 }];
}

/** Whether a match follows the words that the anchor has before it. */
function standsInPlace(lines: Line[], { index, start, likeness }: Match, anchor: Anchor): boolean {
  const before = listWordsBefore(anchor);
  const context = compareContext(lines, index, start, before);
  if (context === undefined) return start === 0 && (likeness === 1 || anchor.open === true);
  // The line just above a draft may have been on its way from one file to the other.
  const maySkipLine = anchor.open && start === 0 && likeness === 1 && index > 0;
  return (
    context >= 0.5 || (maySkipLine === true && (compareContext(lines, index - 1, 0, before) ?? 0) >= 0.5)
  );
}

/** The same words are said more than once, so the best match follows the same words, at the same position. */
function rankMatches(lines: Line[], matches: Match[], anchor: Anchor) {
  const before = listWordsBefore(anchor);
  const ranked = matches
    .flatMap((each) => withSentenceStart(lines, each))
    .map((match) => {
      const context = compareContext(lines, match.index, match.start, before);
      const distance = Math.abs(estimatePosition(lines, match.index) - anchor.at);
      const isInPlace = standsInPlace(lines, match, anchor);
      const isWholeLine = match.start === 0 && match.end === lines[match.index]?.places.length;
      const score =
        2 * match.likeness + (context ?? 0.5) + (isWholeLine ? 0.2 : 0) - distance / (distance + 50) / 2;
      return { match, isInPlace, distance, score };
    });
  return ranked.sort((a, b) => b.score - a.score);
}

/** The named words in their place, else another version of them there, else either of these close by. */
function findMatch(anchor: Anchor, lines: Line[]): Match | undefined {
  if (anchor.last === '') return undefined;
  const named = keysOf(anchor.last);
  const same = rankMatches(
    lines,
    lines.flatMap((line, index) => findSameWords(line, index, named)),
    anchor,
  );
  const inPlace = same.find(({ isInPlace }) => isInPlace);
  if (inPlace) return inPlace.match;
  const reworded = rankMatches(
    lines,
    lines.flatMap((_, index) => findRewording(lines, index, named, anchor)),
    anchor,
  );
  const unmistakable = [...same, ...reworded].find(
    ({ match, distance }) =>
      named.length >= UNMISTAKABLE.words &&
      match.likeness >= UNMISTAKABLE.likeness &&
      distance < UNMISTAKABLE.bytes,
  );
  return (reworded.find(({ isInPlace }) => isInPlace) ?? unmistakable)?.match;
}

/** The index of the line that stood just before the named words; -1 if it is not there. */
function findPrevious(anchor: Anchor, lines: Line[]): number {
  const context = listWordsBefore(anchor);
  const candidates = lines.flatMap((line, index) => {
    const keys = keysIn(line);
    const share = compareContext(lines, index, keys.length, context) ?? 0;
    const isLike = share >= (lastOf(keys) === lastOf(context) ? 0.6 : 0.8);
    return isLike ? { index, share, distance: Math.abs(line.at - anchor.at) } : [];
  });
  return candidates.sort((a, b) => b.share - a.share || a.distance - b.distance)[0]?.index ?? -1;
}

function toFound(lines: Line[], { index, start, end, likeness, lost = 0 }: Match): Found {
  const held = lines.slice(index, index + SPLIT_LINES);
  const places = held.flatMap((line) => line.places);
  const { id = 0, changedAt } = held[0] ?? {};
  return {
    line: id,
    from: (places[start] ?? 0) - lost,
    to: places[end - 1] ?? 0,
    changedAt: likeness === 1 ? changedAt : undefined,
  };
}

const wholeLine = (lines: Line[], index: number) =>
  toFound(lines, { index, start: 0, end: lines[index]?.places.length ?? 0, likeness: 0 });

/** The named words among these lines. A draft's final is the line that followed the same words, whatever it says. */
export function findAnchor(anchor: Anchor, lines: Line[]): Found | undefined {
  const match = findMatch(anchor, lines);
  if (match) return toFound(lines, match);
  const index = anchor.open ? findPrevious(anchor, lines) + 1 : 0;
  const next = index > 0 ? lines[index] : undefined;
  return next && (anchor.keepsHistory ?? !next.open) ? wholeLine(lines, index) : undefined;
}

function findEarlier(anchor: Anchor, lines: Line[]): Found | undefined {
  for (let count = anchor.before.length; count > 0; count--) {
    const index = findPrevious({ ...anchor, before: anchor.before.slice(0, count) }, lines);
    if (index >= 0) return wholeLine(lines, index);
  }
  return undefined;
}

/** Where the text up to the named words ends. If they have gone, the nearest line before them stands in. */
export function findEnd(anchor: Anchor, lines: Line[]): Found | undefined {
  const found = findAnchor(anchor, lines) ?? findEarlier(anchor, lines);
  if (!found) return undefined;
  // A draft that was wrongly taken to have joined shares its places with a line above it.
  const above = lines.slice(
    0,
    lines.findIndex(({ id }) => id === found.line),
  );
  return { ...found, to: Math.max(found.to, lastPlaceOf(above)) };
}

/** The anchor's very words, in whichever view has them, else what they have become. */
export function findInViews(anchor: Anchor, views: Line[][], find = findAnchor): Found | undefined {
  let reworded: Found | undefined;
  for (const lines of views) {
    const found = find(anchor, lines);
    if (found?.changedAt !== undefined) return found;
    reworded ??= found;
  }
  return reworded;
}
