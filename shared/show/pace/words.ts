// The pacer's unit: a word, or whatever else a row never breaks, with its width, its row and how far it is read.

import { findLastIndex } from '../../base/lists';
import { align } from '../../lines/compare';
import { listWordKeys } from '../../lines/words';
import { splitLetters, splitPieces } from './pieces';
import type { Ruler } from './ruler';

/** A line as the pacer is given it. */
export interface PacerLine {
  id: string;
  text: string;
  /** The line is a draft. */
  open?: boolean;
  /** More words are expected. */
  isGrowing?: boolean;
  /** The line has left the files, and goes once it has been read. */
  isOver?: boolean;
  /** The line was there before the page looked, and counts as read. */
  isOld?: boolean;
}

/** A row on screen. Its words share this object. */
interface Row {
  /** Counts the rows that have been shown. */
  number: number;
  indent: number;
  /** Whether the row starts at the edge, as growing text does. */
  isFlush: boolean;
}

export interface Word {
  /** With the space that follows it. */
  text: string;
  key: string;
  line: PacerLine;
  endsLine: boolean;
  width: number;
  /** The width of the space that follows it; 0 if none does. */
  spaceWidth: number;
  /** When the pacer was first given the word. */
  cameAt: number;
  /** How many of its characters are still to be read. */
  unread: number;
  shownAt?: number;
  row?: Row;
  isSkipped?: boolean;
}

/** A sign of these scripts takes about twice as long to read as a letter. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** Up to this many changed words go into the rows of those that they replace. With more, the rows are broken anew. */
const CORRECTED_WORDS = 3;
/** The start of a clause is looked for this many words back. */
const CLAUSE_WORDS = 6;

/** How much there is to read in a text. */
const countCharacters = (text: string) => text.length + (text.match(DENSE)?.length ?? 0);

export function measureWords(lines: PacerLine[], ruler: Ruler, now: number): Word[] {
  const measureTrimmed = (texts: string[]) => ruler.measure(texts.map((text) => text.trimEnd()));
  const pieces = lines.map(({ text }) => splitPieces(`${text} `));
  const allWidths = measureTrimmed(pieces.flat());
  const widePieces = new Set(pieces.flat().filter((_, index) => (allWidths[index] ?? 0) > ruler.width));
  const [spaceWidth = 0] = ruler.measure(['\u00a0']);
  return lines.flatMap((line, index) => {
    const texts =
      pieces[index]?.flatMap((piece) => (widePieces.has(piece) ? splitLetters(piece) : piece)) ?? [];
    const widths = measureTrimmed(texts);
    return texts.map((text, at) => ({
      text,
      key: listWordKeys(text.trim()).join(' '),
      line,
      endsLine: at === texts.length - 1,
      width: widths[at] ?? 0,
      spaceWidth: /\s$/.test(text) ? spaceWidth : 0,
      cameAt: now,
      unread: line.isOld ? 0 : countCharacters(text),
    }));
  });
}

/** The indexes of the words that are the same in both lists. The last pair is the two lengths. */
function pairSameWords(oldWords: Word[], words: Word[]): [number, number][] {
  let start = 0;
  while (start < oldWords.length && oldWords[start]?.key === words[start]?.key) start++;
  const listRest = (list: Word[]) => list.slice(start).map(({ key }) => key);
  return [
    ...Array.from({ length: start }, (_, index): [number, number] => [index, index]),
    ...align(listRest(oldWords), listRest(words)).map(([from, to]): [number, number] => [
      start + from,
      start + to,
    ]),
    [oldWords.length, words.length],
  ];
}

/** Where the clause that holds a word starts, if that is near; else the word's own index. */
function findClauseStart(words: Word[], index: number): number {
  const nearWords = words.slice(Math.max(0, index - CLAUSE_WORDS), index);
  const end = findLastIndex(nearWords, ({ text, endsLine }) => endsLine || /[.,;:!?…]\W*$/.test(text));
  return end < 0 && index > CLAUSE_WORDS ? index : index - nearWords.length + end + 1;
}

/** Whether these words made up the whole of a row. */
const isWholeRow = (part: Word[], all: Word[]) =>
  part.length > 0 && all.every((word) => word.row !== part[0]?.row || part.includes(word));

/**
 * Copies what was known of `oldWords` to the same words in a text that has changed. `oldTop` is the index of the
 * first word on screen, and its new index is returned. From a change on, the screen has to be read again.
 */
export function carryOver(oldWords: Word[], oldTop: number, words: Word[]): number {
  let top = 0;
  /** The first new word that falls above the screen, where nobody would see it. */
  let firstMissed = words.length;
  let missesPhrase = false;
  let rereadFrom = words.length;
  let rewrapFrom = words.length;
  // Each turn handles one change, which starts at these indexes, and then the unchanged word that follows it.
  let oldChangeStart = 0;
  let changeStart = 0;
  for (const [oldIndex, index] of pairSameWords(oldWords, words)) {
    if (oldChangeStart <= oldTop) top = Math.min(index, changeStart + oldTop - oldChangeStart);
    const missedCount = Math.min(index, top) - changeStart;
    if (missedCount > 0 && !words[changeStart]?.line.isOld) firstMissed = Math.min(firstMissed, changeStart);
    missesPhrase ||= missedCount > CORRECTED_WORDS;

    const oldWord = oldWords[oldIndex];
    const start = Math.max(changeStart, top);
    const lostWords = oldWords.slice(oldChangeStart, oldIndex).filter(({ row }) => row);
    const newWords = words.slice(start, index);
    // Past the screen's last word, the extra words replace nothing: they wait for their turn.
    const replacements = oldWord?.row ? newWords : newWords.slice(0, lostWords.length);
    const changeSize = Math.max(lostWords.length, replacements.length);
    if (changeSize > 0) rereadFrom = Math.min(rereadFrom, start);
    // A row that has kept none of its words has nothing to hold still.
    const isRetyped = newWords.length > lostWords.length && isWholeRow(lostWords, oldWords);
    if (isRetyped || changeSize > CORRECTED_WORDS) rewrapFrom = Math.min(rewrapFrom, start);
    for (const [at, replacement] of replacements.entries()) {
      const neighbour = lostWords[at] ?? words[start + at - 1];
      if (neighbour?.line.id === replacement.line.id) replacement.row = neighbour.row;
    }

    const word = words[index];
    if (oldWord && word) {
      const { cameAt, shownAt, isSkipped, row, unread } = oldWord;
      Object.assign(word, { cameAt, shownAt, isSkipped, row, unread });
    }
    oldChangeStart = oldIndex + 1;
    changeStart = index + 1;
  }

  // The screen goes back for a phrase that came late, or for the start of a sentence whose words were reordered.
  const isReordered = words[firstMissed]?.line === words[top]?.line && rereadFrom < top + CORRECTED_WORDS;
  if (firstMissed < top && (missesPhrase || isReordered)) {
    top = findClauseStart(words, firstMissed);
    rereadFrom = top;
    rewrapFrom = top;
  }
  for (const word of words.slice(rewrapFrom)) word.row = undefined;
  for (const word of words.slice(rereadFrom)) if (!word.line.isOld) word.unread = countCharacters(word.text);
  return top;
}
