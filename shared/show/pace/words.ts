// The pacer's unit: a word, or whatever else a row never breaks, with all that is known of its showing.

import { findLastIndex } from '../../base/lists';
import { align } from '../../lines/compare';
import { keysOf } from '../../lines/words';
import { lettersOf, piecesOf } from './pieces';
import type { Ruler } from './ruler';

/** A line for the pacer. */
export interface Offer {
  id: string;
  text: string;
  /** It is a draft. */
  open?: boolean;
  /** More words are expected. */
  grows?: boolean;
  /** It has left the files, and goes once it has been read. */
  over?: boolean;
  /** It was there before the page looked, and counts as read. */
  old?: boolean;
}

/** A row on screen. Its words share this object. */
interface Row {
  /** Counts the rows that have been shown. */
  number: number;
  indent: number;
  /** Whether it starts at the edge, as growing text does. */
  flush: boolean;
}

export interface Word {
  /** With the space that follows it. */
  text: string;
  key: string;
  line: Offer;
  endsLine: boolean;
  width: number;
  /** The width of that space. */
  space: number;
  cameAt: number;
  /** How many of its characters are still to be read. */
  unread: number;
  shownAt?: number;
  row?: Row;
  skipped?: boolean;
}

/** A sign of these scripts takes about twice as long to read as a letter. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** So many changed words still take the place of the old ones, in their rows. */
const CORRECTED_WORDS = 3;
const CLAUSE_WORDS = 6;

const charactersOf = (text: string) => text.length + (text.match(DENSE)?.length ?? 0);

export function wordsIn(lines: Offer[], ruler: Ruler, now: number): Word[] {
  const widthsOf = (texts: string[]) => ruler.measure(texts.map((text) => text.trimEnd()));
  const pieces = lines.map(({ text }) => piecesOf(`${text} `));
  const allWidths = widthsOf(pieces.flat());
  const wide = new Set(pieces.flat().filter((_, index) => (allWidths[index] ?? 0) > ruler.width));
  const [space = 0] = ruler.measure(['\u00a0']);
  return lines.flatMap((line, index) => {
    const texts = pieces[index]?.flatMap((piece) => (wide.has(piece) ? lettersOf(piece) : piece)) ?? [];
    const widths = widthsOf(texts);
    return texts.map((text, at) => ({
      text,
      key: keysOf(text.trim()).join(' '),
      line,
      endsLine: at === texts.length - 1,
      width: widths[at] ?? 0,
      space: /\s$/.test(text) ? space : 0,
      cameAt: now,
      unread: line.old ? 0 : charactersOf(text),
    }));
  });
}

/** The words that are the same in both lists, as pairs of indexes, then the two lengths. */
function samePairs(before: Word[], after: Word[]): [number, number][] {
  let start = 0;
  while (start < before.length && before[start]?.key === after[start]?.key) start++;
  const [left = [], right = []] = [before, after].map((words) => words.slice(start).map(({ key }) => key));
  return [
    ...Array.from({ length: start }, (_, index): [number, number] => [index, index]),
    ...align(left, right).map(([from, to]): [number, number] => [start + from, start + to]),
    [before.length, after.length],
  ];
}

/** Where the clause that holds a word starts, if that is near. */
function clauseStart(words: Word[], index: number): number {
  const before = words.slice(Math.max(0, index - CLAUSE_WORDS), index);
  const end = findLastIndex(before, ({ text, endsLine }) => endsLine || /[.,;:!?…]\W*$/.test(text));
  return end < 0 && index > CLAUSE_WORDS ? index : index - before.length + end + 1;
}

/**
 * Gives the words of a text that has changed what was known of the same words before. `top` is the
 * first word on screen; its new index is returned. From a change on, the screen has to be read again.
 */
export function carryOver(before: Word[], top: number, after: Word[]): number {
  let [from, to, newTop] = [0, 0, 0];
  /** The first new word above the screen, the first on it, and the first that no longer has a row. */
  let [missed, reread, rewrap] = [after.length, after.length, after.length];
  let missesPhrase = false;
  for (const [oldIndex, index] of samePairs(before, after)) {
    const [old, word] = [before[oldIndex], after[index]];
    if (from <= top) newTop = Math.min(index, to + top - from);
    const above = Math.min(index, newTop) - to;
    if (above > 0 && !after[to]?.line.old) missed = Math.min(missed, to);
    missesPhrase ||= above > CORRECTED_WORDS;

    const start = Math.max(to, newTop);
    const [lost, gained] = [before.slice(from, oldIndex).filter(({ row }) => row), after.slice(start, index)];
    // Past the screen's last word, text is only added.
    const put = old?.row ? gained : gained.slice(0, lost.length);
    if (lost.length + put.length > 0) reread = Math.min(reread, start);
    // A row that has kept none of its words has nothing to hold still.
    const isRetyped =
      gained.length > lost.length &&
      lost.length > 0 &&
      before.every((each) => each.row !== lost[0]?.row || lost.includes(each));
    if (isRetyped || Math.max(lost.length, put.length) > CORRECTED_WORDS) rewrap = Math.min(rewrap, start);
    for (const [at, each] of put.entries()) {
      const replaced = lost[at] ?? after[start + at - 1];
      if (replaced?.line.id === each.line.id) each.row = replaced.row;
    }

    if (old && word) {
      const { cameAt, shownAt, skipped, row, unread } = old;
      Object.assign(word, { cameAt, shownAt, skipped, row, unread });
    }
    [from, to] = [oldIndex + 1, index + 1];
  }

  // The screen goes back for a phrase that came late, or for the start of a sentence that is turned round.
  const isTurned = after[missed]?.line === after[newTop]?.line && reread < newTop + CORRECTED_WORDS;
  if (missed < newTop && (missesPhrase || isTurned)) {
    newTop = clauseStart(after, missed);
    [reread, rewrap] = [newTop, newTop];
  }
  for (const word of after.slice(rewrap)) word.row = undefined;
  for (const word of after.slice(reread)) if (!word.line.old) word.unread = charactersOf(word.text);
  return newTop;
}
