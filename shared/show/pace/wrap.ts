// Breaks words into rows. A row that has been shown keeps its words and its start.

import { lastOf } from '../../base/lists';
import { endsSentence } from '../../text/language/sentences';
import type { Ruler } from './ruler';
import type { Word } from './words';

/** Past this many words, a line is not worth evening out. */
const EVENED_WORDS = 120;
/** A centred row only grows to one side, so it gains no more than this share of the width at a time. */
const CENTRED_GROWTH = 0.2;
/** What each choice costs, where a row that is wholly empty costs 100. */
const COST = {
  row: 1000,
  loneWord: 300,
  insideWord: 12,
  afterShortWord: 3,
  afterComma: -14,
  afterSentence: -20,
};

const sumWidths = (words: Word[]) =>
  words.reduce((sum, { width, spaceWidth }) => sum + width + spaceWidth, 0) -
  (lastOf(words)?.spaceWidth ?? 0);

/** How many of the words fit, and one at least. */
function countFitting(words: Word[], room: number): number {
  let used = 0;
  for (const [index, { width, spaceWidth }] of words.entries()) {
    if (index > 0 && used + width > room) return index;
    used += width + spaceWidth;
  }
  return words.length;
}

function findBreakCost({ text }: Word): number {
  if (endsSentence(text)) return COST.afterSentence;
  if (/[,;:、，：；،؛–—][\s»”"')\]]*$/.test(text)) return COST.afterComma;
  if (text.endsWith('-')) return COST.insideWord;
  return /^\S{1,3}\s$/.test(text) ? COST.afterShortWord : 0;
}

/** A word may be alone on its row as a whole line, or before a pause: `Oui,` but not `Good`. */
function findRowEndCost(row: Word[], isFirst: boolean): number {
  const last = lastOf(row);
  const isLone = row.length <= 2 && !row.slice(0, -1).some(({ spaceWidth }) => spaceWidth > 0);
  if (!last || last.endsLine) return isLone && !isFirst ? COST.loneWord : 0;
  const cost = findBreakCost(last);
  const isPause = cost < 0;
  return isLone && !isPause ? cost + COST.loneWord : cost;
}

/** How many words the first row takes, for rows as few and as even as can be. It has `room`, and the others `width`. */
function findEvenLength(words: Word[], minWords: number, room: number, width: number): number {
  // For each word, the cheapest way to wrap the text from there on, and the length of that way's first row.
  const best = [...words.map(() => ({ cost: Number.POSITIVE_INFINITY, count: 1 })), { cost: 0, count: 0 }];
  for (let start = words.length - 1; start >= 0; start--) {
    const maxWords = countFitting(words.slice(start), start === 0 ? room : width);
    for (let count = start === 0 ? Math.min(minWords, maxWords) : 1; count <= maxWords; count++) {
      const row = words.slice(start, start + count);
      const rowCost = COST.row + 100 * (1 - sumWidths(row) / width) ** 2 + findRowEndCost(row, start === 0);
      const cost = rowCost + (best[start + count]?.cost ?? 0);
      if (cost < (best[start]?.cost ?? 0)) best[start] = { cost, count };
    }
  }
  return best[0]?.count ?? 1;
}

/** How many of these words make the next row. The first `minWords` are on screen already. */
function findRowLength(words: Word[], minWords: number, room: number, width: number): number {
  const end = words.findIndex(({ endsLine }, index) => endsLine && index >= minWords - 1) + 1;
  const line = words.slice(0, end || words.length);
  const isEvened = end > 0 && end <= EVENED_WORDS && !lastOf(line)?.line.isGrowing;
  return Math.max(
    minWords,
    isEvened ? findEvenLength(line, minWords, room, width) : countFitting(line, room),
  );
}

/** Returns the rows on screen, up to the first word that no longer fits its row. The words from there on lose theirs. */
export function keepShownRows(words: Word[], { width }: Ruler): Word[][] {
  const rows: Word[][] = [];
  let index = 0;
  for (let row = words[0]?.row; row; row = words[index]?.row) {
    const start = index;
    while (words[index]?.row === row) index++;
    const rowWords = words.slice(start, index);
    const fittingWords = rowWords.slice(0, countFitting(rowWords, width));
    // A corrected word may need more room than its row has left.
    row.indent = Math.max(0, Math.min(row.indent, width - sumWidths(fittingWords)));
    rows.push(fittingWords);
    index = start + fittingWords.length;
    if (fittingWords.length < rowWords.length) break;
  }
  for (const word of words.slice(index)) word.row = undefined;
  return rows;
}

/** The last row, with as many of the `waiting` words as go on it. */
export function growRow(row: Word[], waiting: Word[], { width }: Ruler): Word[] {
  const words = [...row, ...waiting];
  const indent = row[0]?.row?.indent ?? 0;
  const longerRow = words.slice(0, findRowLength(words, row.length, width - indent, width));
  const wouldBeLopsided = indent > 0 && sumWidths(longerRow) - sumWidths(row) > CENTRED_GROWTH * width;
  return wouldBeLopsided ? row : longerRow;
}

/** A row that may grow starts at the edge, and so do the rest of its line and the drafts that follow. */
export function startRow(waiting: Word[], above: Word | undefined, { width, centred }: Ruler) {
  const words = waiting.slice(0, findRowLength(waiting, 1, width, width));
  const { isGrowing, open } = words[0]?.line ?? {};
  const continuesFlushRow = above?.row?.isFlush === true && (!above.endsLine || open === true);
  const isFlush = isGrowing === true || continuesFlushRow;
  return { words, isFlush, indent: centred && !isFlush ? Math.max(0, (width - sumWidths(words)) / 2) : 0 };
}
