// Finds an anchor in a text. The same words are said more than once, so what stands before them decides.
import { lastOf } from '../../base/lists';
import { commonCount } from '../../lines/compare';
import { firstPlaceOf, type Line, lastPlaceOf } from '../../lines/line';
import { keysOf, offsetAfter } from '../../lines/words';
import type { Anchor } from '../../settings/schema';
import { estimatePosition, listWordsBefore, namePrevious } from './anchor';
import {
  findRewording,
  findSameWords,
  keysOfLine,
  type Match,
  SPLIT,
  UNMISTAKABLE_WORDS,
  withSentenceStart,
} from './matches';

/** So many words before the named ones are compared, and this share of them puts a match in place. */
const CONTEXT = { words: 12, inPlace: 0.5 };
/** Out of place, a match must be so much alike, and within so many bytes of where the anchor was in the history. */
const OUT_OF_PLACE = { likeness: 0.7, bytes: 1000 };
/** What counts for a match, beside the words before it. A distance of `halfBytes` halves its nearness. */
const WEIGHTS = { likeness: 2, wholeLine: 0.2, nearness: 0.5, halfBytes: 50 };

/** Some words of a text, by their first and last places. */
export interface Found {
  /** The id of the line where they start. */
  line: number;
  from: number;
  to: number;
  /** When they last changed, if they are still as they were named. */
  changedAt?: number;
}

export const isVerbatim = (found?: Found) => found?.changedAt !== undefined;

/** Of the words before a line's word `start`, the share that the anchor has too; `undefined` if either has none. */
function compareContext(lines: Line[], index: number, start: number, anchor: Anchor): number | undefined {
  const above = lines.slice(Math.max(0, index - CONTEXT.words), index + 1).map(keysOfLine);
  const found = [...above.slice(0, -1).flat(), ...(lastOf(above)?.slice(0, Math.max(0, start)) ?? [])];
  const before = listWordsBefore(anchor);
  const count = Math.min(CONTEXT.words, found.length, before.length);
  if (count === 0) return found.length === before.length ? 1 : undefined;
  return commonCount(found.slice(-count), before.slice(-count)) / count;
}

/** Whether a line follows the anchor's words before, but for one line: deleted since, or then in neither file. */
function isOneLineOff(lines: Line[], index: number, anchor: Anchor): boolean {
  return [
    anchor.open && index > 0 ? compareContext(lines, index - 1, 0, anchor) : 0,
    anchor.before.length > 1 ? compareContext(lines, index, 0, namePrevious(anchor)) : 0,
  ].some((share = 0) => share >= CONTEXT.inPlace);
}

function rate(lines: Line[], match: Match, anchor: Anchor) {
  const { index, start, end, likeness, isSame } = match;
  const { text = '', places = [] } = lines[index] ?? {};
  const context = compareContext(lines, index, start, anchor);
  const distance = Math.abs(estimatePosition(lines, index) + offsetAfter(text, start) - anchor.at);
  const isInPlace =
    context === undefined
      ? start <= 0 && (isSame || anchor.open)
      : context >= CONTEXT.inPlace || (isSame && start === 0 && isOneLineOff(lines, index, anchor));
  const score =
    (context ?? CONTEXT.inPlace) +
    WEIGHTS.likeness * likeness +
    (start === 0 && end === places.length ? WEIGHTS.wholeLine : 0) +
    WEIGHTS.nearness / (1 + distance / WEIGHTS.halfBytes);
  return {
    ...match,
    isInPlace,
    score,
    isNear: (isSame || likeness >= OUT_OF_PLACE.likeness) && distance < OUT_OF_PLACE.bytes,
  };
}

/** The named words in their place, else another version of them there, else either of these close by. */
function findMatch(anchor: Anchor, lines: Line[]): Match | undefined {
  if (anchor.last === '') return undefined;
  const named = keysOf(anchor.last);
  const rank = (find: (line: Line, index: number) => Match[]) =>
    lines
      .flatMap(find)
      .flatMap((match) => withSentenceStart(lines, match).map((each) => rate(lines, each, anchor)))
      // Emptied files start again from the top: a show can repeat its rehearsal's words at the same position.
      .sort((a, b) => b.score - a.score || b.index - a.index);
  const same = rank((line, index) => findSameWords(line, index, named, anchor));
  const all = same.some(({ isInPlace }) => isInPlace)
    ? same
    : [...same, ...rank((_, index) => findRewording(lines, index, named, anchor))];
  return (
    all.find(({ isInPlace }) => isInPlace) ??
    all.find(({ isNear }) => isNear && named.length >= UNMISTAKABLE_WORDS)
  );
}

const wholeLine = (line?: Line): Found | undefined =>
  line && { line: line.id, from: firstPlaceOf(line), to: lastPlaceOf([line]) };

/** The named words among these lines. A draft's final is the line that followed the same words, whatever it says. */
export function findWords(anchor: Anchor, lines: Line[]): Found | undefined {
  const match = findMatch(anchor, lines);
  if (!match) {
    const previous = anchor.open ? findMatch(namePrevious(anchor), lines) : undefined;
    const next = previous && lines[previous.index + 1];
    // Where no final was known to be due, a line that is still a draft is more likely the next one.
    return anchor.keepsHistory || !next?.open ? wholeLine(next) : undefined;
  }
  const held = lines.slice(match.index, match.index + SPLIT.lines);
  const places = held.flatMap((line) => line.places);
  const { id = 0, changedAt } = held[0] ?? {};
  const from = places[match.start] ?? (places[0] ?? 0) + match.start;
  return { line: id, from, to: places[match.end - 1] ?? 0, changedAt: match.isSame ? changedAt : undefined };
}

/** The nearest of the lines before the named words that is still there. */
function findEarlier(anchor: Anchor, lines: Line[]): Found | undefined {
  if (anchor.before.length === 0) return undefined;
  const previous = namePrevious(anchor);
  return wholeLine(lines[findMatch(previous, lines)?.index ?? -1]) ?? findEarlier(previous, lines);
}

/** Where the text up to the named words ends. If they have gone, an earlier line stands in. */
export function findEnd(anchor: Anchor, lines: Line[]): Found | undefined {
  const found = findWords(anchor, lines) ?? findEarlier(anchor, lines);
  if (!found) return undefined;
  // Two lines share their places where one was wrongly taken for the other's final.
  const begun = lines.filter(
    (line) => line.id !== found.line && !line.extends && firstPlaceOf(line) <= found.from,
  );
  // The draft of a final may have been longer, and a delay still holds it.
  const index = lines.findIndex((line) => !line.open && lastPlaceOf([line]) === found.to);
  const next = index >= 0 ? lines[index + 1] : undefined;
  return { ...found, to: Math.max(found.to, lastPlaceOf(begun), next ? firstPlaceOf(next) - 1 : 0) };
}

/** The anchor's very words, in whichever view has them, else what they have become. */
export function findInViews(anchor: Anchor, views: Line[][], find: typeof findWords): Found | undefined {
  let reworded: Found | undefined;
  for (const lines of views) {
    const found = find(anchor, lines);
    if (isVerbatim(found)) return found;
    reworded ??= found;
  }
  return reworded;
}
