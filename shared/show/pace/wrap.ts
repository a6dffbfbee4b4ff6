// Breaks words into rows. A row that has been shown keeps its words and its start.

import { lastOf } from '../../base/lists';
import { endsSentence } from '../../text/language/sentences';
import type { Ruler } from './ruler';
import type { Word } from './words';

/** Past this many words, a line is not worth evening out. */
const EVENED_WORDS = 120;
/** A centred row only grows to one side, so it takes no more than this share of the width. */
const LOPSIDED = 0.2;
/** What each choice costs, where a row that is wholly empty costs 100. */
const COST = {
  row: 1000,
  loneWord: 300,
  insideWord: 12,
  afterShortWord: 3,
  afterComma: -14,
  afterSentence: -20,
};

const widthOf = (words: Word[]) =>
  words.reduce((sum, { width, space }) => sum + width + space, 0) - (lastOf(words)?.space ?? 0);

/** How many of the words fit, and one at least. */
function fitting(words: Word[], room: number): number {
  let used = 0;
  for (const [index, { width, space }] of words.entries()) {
    if (index > 0 && used + width > room) return index;
    used += width + space;
  }
  return words.length;
}

function costOfBreak({ text }: Word): number {
  if (endsSentence(text)) return COST.afterSentence;
  if (/[,;:、，：；،؛–—][\s»”"')\]]*$/.test(text)) return COST.afterComma;
  if (text.endsWith('-')) return COST.insideWord;
  return /^\S{1,3}\s$/.test(text) ? COST.afterShortWord : 0;
}

/** A word may be alone on its row as a whole line, or before a pause: `Oui,` but not `Good`. */
function costOfEnd(row: Word[], isFirst: boolean): number {
  const last = lastOf(row);
  const isLone = row.length <= 2 && !row.slice(0, -1).some(({ space }) => space > 0);
  if (!last || last.endsLine) return isLone && !isFirst ? COST.loneWord : 0;
  const cost = costOfBreak(last);
  const isPause = cost < 0;
  return isLone && !isPause ? cost + COST.loneWord : cost;
}

/** The first row's length, for rows as few and as even as can be. It has `least` words, and `room`. */
function evenly(words: Word[], least: number, room: number, width: number): number {
  const best = [...words.map(() => ({ cost: Number.POSITIVE_INFINITY, count: 1 })), { cost: 0, count: 0 }];
  for (let start = words.length - 1; start >= 0; start--) {
    const most = fitting(words.slice(start), start === 0 ? room : width);
    for (let count = start === 0 ? Math.min(least, most) : 1; count <= most; count++) {
      const row = words.slice(start, start + count);
      const end = costOfEnd(row, start === 0);
      const cost = COST.row + 100 * (1 - widthOf(row) / width) ** 2 + end + (best[start + count]?.cost ?? 0);
      if (cost < (best[start]?.cost ?? 0)) best[start] = { cost, count };
    }
  }
  return best[0]?.count ?? 1;
}

/** The length of the row that starts these words. Its first `least` are there already. */
function rowLength(words: Word[], least: number, room: number, width: number): number {
  const end = words.findIndex(({ endsLine }, index) => endsLine && index >= least - 1) + 1;
  const line = words.slice(0, end || words.length);
  const isEvened = end > 0 && end <= EVENED_WORDS && !lastOf(line)?.line.grows;
  return Math.max(least, isEvened ? evenly(line, least, room, width) : fitting(line, room));
}

/** Keeps the rows that still hold. Returns them, and takes the other words out of theirs. */
export function standingRows(words: Word[], { width }: Ruler): Word[][] {
  const rows: Word[][] = [];
  let index = 0;
  for (let row = words[0]?.row; row; row = words[index]?.row) {
    const start = index;
    while (words[index]?.row === row) index++;
    const all = words.slice(start, index);
    const kept = all.slice(0, fitting(all, width));
    // A corrected word may need more room than its row has left.
    row.indent = Math.max(0, Math.min(row.indent, width - widthOf(kept)));
    rows.push(kept);
    index = start + kept.length;
    if (kept.length < all.length) break;
  }
  for (const word of words.slice(index)) word.row = undefined;
  return rows;
}

/** The last row, with as many of the `waiting` words as go on it. */
export function grownRow(row: Word[], waiting: Word[], { width }: Ruler): Word[] {
  const words = [...row, ...waiting];
  const indent = row[0]?.row?.indent ?? 0;
  const grown = words.slice(0, rowLength(words, row.length, width - indent, width));
  const isLopsided = indent > 0 && widthOf(grown) - widthOf(row) > LOPSIDED * width;
  return isLopsided ? row : grown;
}

/** A new row. One that may grow starts at the edge, and so do the rest of its line and the drafts that follow. */
export function newRow(waiting: Word[], above: Word | undefined, { width, centred }: Ruler) {
  const words = waiting.slice(0, rowLength(waiting, 1, width, width));
  const { grows, open } = words[0]?.line ?? {};
  const flush = grows === true || (above?.row?.flush === true && (!above.endsLine || open === true));
  return { words, flush, indent: centred && !flush ? Math.max(0, (width - widthOf(words)) / 2) : 0 };
}
