// Finds an anchor in a text. The same words are said more than once, so what stands before them decides.
import { lastOf } from '../../base/lists';
import { countCommonWords } from '../../lines/compare';
import { findLastPlace, getFirstPlace, type Line } from '../../lines/line';
import { findOffsetAfter, listWordKeys } from '../../lines/words';
import type { Anchor } from '../../settings/schema';
import { estimatePosition, listWordsBefore, namePreviousLine } from './anchor';
import {
  findRewording,
  findSameWords,
  getLineKeys,
  type Match,
  SPLIT,
  UNMISTAKABLE_WORDS,
  withSentenceStart,
} from './matches';

/** A match is "in context" if the words before it have this share of the anchor's, among the last twelve. */
const CONTEXT = { words: 12, share: 0.5 };
/** Out of context, a match needs this likeness, and must be within this many bytes of where the anchor was. */
const OUT_OF_CONTEXT = { likeness: 0.7, bytes: 1000 };
/** What adds to a match's score, besides its context. A distance of `halfBytes` halves its nearness. */
const WEIGHTS = { likeness: 2, wholeLine: 0.2, nearness: 0.5, halfBytes: 50 };

/** Some words of a text, by their first and last places. */
interface FoundWords {
  /** The id of the line where they start. */
  line: number;
  from: number;
  to: number;
  /** When they last changed, if they are still as they were named. */
  changedAt?: number;
}

/** Whether the words were found just as they were named. */
export const isVerbatim = (found?: FoundWords) => found?.changedAt !== undefined;

/**
 * Of the words before a line's word `start`, the share that the anchor has too; `undefined` if only one of
 * them has any.
 */
function compareContext(lines: Line[], index: number, start: number, anchor: Anchor): number | undefined {
  const above = lines.slice(Math.max(0, index - CONTEXT.words), index + 1).map(getLineKeys);
  const found = [...above.slice(0, -1).flat(), ...(lastOf(above)?.slice(0, Math.max(0, start)) ?? [])];
  const before = listWordsBefore(anchor);
  const count = Math.min(CONTEXT.words, found.length, before.length);
  if (count === 0) return found.length === before.length ? 1 : undefined;
  return countCommonWords(found.slice(-count), before.slice(-count)) / count;
}

/** Whether a line is in context but for one line, which has been deleted since, or was in neither file at the time. */
function isOneLineOff(lines: Line[], index: number, anchor: Anchor): boolean {
  const fits = (share = 0) => share >= CONTEXT.share;
  if (anchor.open && index > 0 && fits(compareContext(lines, index - 1, 0, anchor))) return true;
  return anchor.before.length > 1 && fits(compareContext(lines, index, 0, namePreviousLine(anchor)));
}

/** `context` is what `compareContext` gives for the match. */
function isInContext(
  lines: Line[],
  { index, start, isSame }: Match,
  anchor: Anchor,
  context: number | undefined,
) {
  if (context === undefined) return start <= 0 && (isSame || anchor.open);
  return context >= CONTEXT.share || (isSame && start === 0 && isOneLineOff(lines, index, anchor));
}

function rateMatch(lines: Line[], match: Match, anchor: Anchor) {
  const { index, start, end, likeness, isSame } = match;
  const { text = '', places = [] } = lines[index] ?? {};
  const context = compareContext(lines, index, start, anchor);
  const distance = Math.abs(estimatePosition(lines, index) + findOffsetAfter(text, start) - anchor.at);
  const score =
    (context ?? CONTEXT.share) +
    WEIGHTS.likeness * likeness +
    (start === 0 && end === places.length ? WEIGHTS.wholeLine : 0) +
    WEIGHTS.nearness / (1 + distance / WEIGHTS.halfBytes);
  return {
    ...match,
    isInContext: isInContext(lines, match, anchor, context),
    score,
    isNear: (isSame || likeness >= OUT_OF_CONTEXT.likeness) && distance < OUT_OF_CONTEXT.bytes,
  };
}

/**
 * The best match first. Of equals the later wins: after an emptying, a show may repeat its rehearsal at the
 * same position.
 */
function rankMatches(matches: Match[], lines: Line[], anchor: Anchor) {
  return matches
    .flatMap((match) => withSentenceStart(lines, match))
    .map((match) => rateMatch(lines, match, anchor))
    .sort((a, b) => b.score - a.score || b.index - a.index);
}

/** The named words in context, else another version of them in context, else either of these close by. */
function findMatch(anchor: Anchor, lines: Line[]): Match | undefined {
  if (anchor.last === '') return undefined;
  const named = listWordKeys(anchor.last);
  const sameWords = lines.flatMap((line, index) => findSameWords(line, index, named, anchor));
  const rankedSameWords = rankMatches(sameWords, lines, anchor);
  const best = rankedSameWords.find((match) => match.isInContext);
  if (best) return best;

  const rewordings = lines.flatMap((_, index) => findRewording(lines, index, named, anchor));
  const matches = [...rankedSameWords, ...rankMatches(rewordings, lines, anchor)];
  return (
    matches.find((match) => match.isInContext) ??
    matches.find(({ isNear }) => isNear && named.length >= UNMISTAKABLE_WORDS)
  );
}

/** All the words of a line. */
export const locateLine = (line: Line): FoundWords => ({
  line: line.id,
  from: getFirstPlace(line),
  to: findLastPlace([line]),
});

/** What a named draft has become, whatever it now says: the line that follows the same words as the draft did. */
function findDraftByOrder(anchor: Anchor, lines: Line[]): FoundWords | undefined {
  const previous = findMatch(namePreviousLine(anchor), lines);
  const line = previous && lines[previous.index + 1];
  if (!line) return undefined;
  // Where no final was known to be due, a line that is still a draft is more likely the next one.
  return line.open && !anchor.keepsHistory ? undefined : locateLine(line);
}

/** The named words among these lines, or what they have become. */
export function findNamedWords(anchor: Anchor, lines: Line[]): FoundWords | undefined {
  const match = findMatch(anchor, lines);
  if (!match) return anchor.open ? findDraftByOrder(anchor, lines) : undefined;
  const spannedLines = lines.slice(match.index, match.index + SPLIT.lines);
  const places = spannedLines.flatMap((line) => line.places);
  const { id = 0, changedAt } = spannedLines[0] ?? {};
  const from = places[match.start] ?? (places[0] ?? 0) + match.start;
  return { line: id, from, to: places[match.end - 1] ?? 0, changedAt: match.isSame ? changedAt : undefined };
}

/** The nearest of the lines before the named words that is still there. */
function findEarlierLine(anchor: Anchor, lines: Line[]): FoundWords | undefined {
  if (anchor.before.length === 0) return undefined;
  const previous = namePreviousLine(anchor);
  const match = findMatch(previous, lines);
  const line = match && lines[match.index];
  return line ? locateLine(line) : findEarlierLine(previous, lines);
}

/** Where the text up to the named words ends. If they have gone, an earlier line stands in. */
export function findAnchorEnd(anchor: Anchor, lines: Line[]): FoundWords | undefined {
  const found = findNamedWords(anchor, lines) ?? findEarlierLine(anchor, lines);
  if (!found) return undefined;
  // Two lines share their places where one was wrongly taken for the other's final.
  const begunLines = lines.filter(
    (line) => line.id !== found.line && !line.extends && getFirstPlace(line) <= found.from,
  );
  // A final's draft may have been longer, and a delay may still hold it. So go on to just before the next line.
  const index = lines.findIndex((line) => !line.open && findLastPlace([line]) === found.to);
  const next = index >= 0 ? lines[index + 1] : undefined;
  return { ...found, to: Math.max(found.to, findLastPlace(begunLines), next ? getFirstPlace(next) - 1 : 0) };
}

/** Looks in each state that the text has lately been in. The anchor's very words win over a rewording. */
export function findInStates(
  anchor: Anchor,
  states: Line[][],
  find: typeof findNamedWords,
): FoundWords | undefined {
  let reworded: FoundWords | undefined;
  for (const lines of states) {
    const found = find(anchor, lines);
    if (isVerbatim(found)) return found;
    reworded ??= found;
  }
  return reworded;
}
