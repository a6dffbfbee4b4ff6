// Shows rows at the pace of a viewer who reads each word as it comes: a row leaves once it has been read.
import { findLastIndex, lastOf } from '../../base/lists';
import { findLateMs, findSpeed, listWordsToSkip } from './backlog';
import type { Ruler } from './ruler';
import { carryOver, measureWords, type PacerLine, type Word } from './words';
import { growRow, keepShownRows, startRow } from './wrap';

/** However short a row is, the eye needs this long to find it. */
const SHORTEST_MS = 1000;
/** Rows move up one at a time, so that the eye can follow. */
const SCROLL_MS = 100;

export interface PacedRow {
  /** The row's words, with the space that follows them. */
  text: string;
  /** The distance from the line's start to the row's, in the ruler's unit. */
  indent: number;
  /** Counts the rows that have been shown. */
  number: number;
}

interface PacedScreen {
  /** What is on screen of each line. */
  lines: { line: PacerLine; rows: PacedRow[] }[];
  /** How late the waiting text will show; 0 if none waits. */
  lateMs: number;
  /** How long until the screen may change by itself; infinite if it will not. */
  stableForMs: number;
}

const countUnread = (words: Word[]) => words.reduce((sum, { unread }) => sum + unread, 0);

function groupByLine(rows: Word[][]): PacedScreen['lines'] {
  const lines: PacedScreen['lines'] = [];
  for (const words of rows) {
    const [first] = words;
    if (!first?.row) continue;
    if (lastOf(lines)?.line !== first.line) lines.push({ line: first.line, rows: [] });
    const { indent, number } = first.row;
    lastOf(lines)?.rows.push({ text: words.map(({ text }) => text).join(''), indent, number });
  }
  return lines;
}

export function createPacer() {
  /** The words above the screen, on it, and waiting, in that order. */
  let words: Word[] = [];
  /** The index of the first word that has not left the screen. */
  let top = 0;
  let rows: Word[][] = [];
  let rowCount = 0;
  /** The lines that have had their turn. */
  let doneIds = new Set<string>();
  let lastUpdate: { ruler: Ruler; at: number; speed: number; charactersPerMs: number } | undefined;
  let lastShownAt = Number.NEGATIVE_INFINITY;
  let scrolledAt = Number.NEGATIVE_INFINITY;

  const countReadSinceUpdate = (now: number) =>
    lastUpdate ? (now - lastUpdate.at) * lastUpdate.charactersPerMs : 0;

  function markAsRead(characters: number) {
    let rest = characters;
    for (const word of rows.flat()) {
      const count = Math.min(rest, word.unread);
      word.unread -= count;
      rest -= count;
    }
  }

  /** How long until the screen has been read up to this word. */
  function msToRead(word: Word | undefined, now: number): number {
    const shownWords = rows.flat();
    const part = shownWords.slice(0, word ? shownWords.indexOf(word) + 1 : 0);
    if (!lastUpdate || part.length === 0) return 0;
    const noticedAt = (word?.shownAt ?? now) + SHORTEST_MS / lastUpdate.speed;
    return Math.max(0, noticedAt - now, countUnread(part) / lastUpdate.charactersPerMs);
  }

  const msToScroll = (now: number) =>
    Math.max(msToRead(lastOf(rows[0] ?? []), now), scrolledAt + SCROLL_MS - now);

  const listWaiting = () => words.slice(top).filter(({ row, isSkipped }) => !row && !isSkipped);

  function noteDoneLines(lines: PacerLine[], ruler: Ruler, now: number) {
    // Of the old lines, no more show than fill the screen.
    const oldLines = lines.filter(({ isOld }) => isOld);
    const oldLinesToShow = oldLines.filter(({ isOver }) => !isOver).slice(-ruler.rows);
    for (const line of oldLines) if (!oldLinesToShow.includes(line)) doneIds.add(line.id);

    const overIds = new Set(lines.filter(({ isOver }) => isOver).map(({ id }) => id));
    const lineEnds = words.flatMap((word, index) => (word.endsLine ? { word, index } : []));
    for (const [at, { word, index }] of lineEnds.entries()) {
      // The last line to leave the screen is not done yet: the line that follows may be merged into it.
      const hasNextLineLeft = (lineEnds[at + 1]?.index ?? top) < top;
      const isRead = index < top || (word.row !== undefined && msToRead(word, now) === 0);
      if (hasNextLineLeft || (overIds.has(word.line.id) && isRead)) doneIds.add(word.line.id);
    }
  }

  function replaceWords(lines: PacerLine[], ruler: Ruler, now: number) {
    const isInUse = ({ line }: Word) => !doneIds.has(line.id);
    const oldWords = words.filter(isInUse);
    const oldTop = words.slice(0, top).filter(isInUse).length;
    const linesInUse = lines.filter(({ id }) => !doneIds.has(id));
    words = measureWords(linesInUse, ruler, now);
    top = carryOver(oldWords, oldTop, words);
    if (ruler !== lastUpdate?.ruler) for (const word of words) word.row = undefined;
    const wordsToShow = words.slice(top).filter(({ isSkipped }) => !isSkipped);
    rows = keepShownRows(wordsToShow, ruler);
  }

  /** Adds to the bottom row the waiting words that continue it, and returns the others. */
  function growBottomRow(ruler: Ruler): Word[] {
    const waiting = listWaiting();
    const bottomRow = lastOf(rows) ?? [];
    const lastWord = lastOf(bottomRow);
    if (!lastWord || lastWord.endsLine || waiting[0] !== words[words.indexOf(lastWord) + 1]) return waiting;
    const longerRow = growRow(bottomRow, waiting, ruler);
    rows[rows.length - 1] = longerRow;
    for (const word of longerRow) word.row = lastWord.row;
    return waiting.slice(longerRow.length - bottomRow.length);
  }

  function noteShownWords(now: number) {
    for (const word of rows.flat()) {
      word.shownAt ??= word.line.isOld ? Number.NEGATIVE_INFINITY : now;
      lastShownAt = Math.max(lastShownAt, word.shownAt);
    }
  }

  /** Adds rows until no word waits, or until the screen is full and its top row has still to be read. */
  function fillScreen(ruler: Ruler, now: number) {
    for (;;) {
      const waiting = growBottomRow(ruler);
      noteShownWords(now);
      if (waiting.length === 0) return;

      const next = startRow(waiting, lastOf(lastOf(rows) ?? []), ruler);
      if (rows.length >= ruler.rows) {
        if (msToScroll(now) > 0) return;
        if (next.words.some(({ unread }) => unread > 0)) scrolledAt = now;
        for (const word of rows.shift() ?? []) word.row = undefined;
        top = words.findIndex((word) => word === (rows[0] ?? next.words)[0]);
      }
      const row = { number: ++rowCount, indent: next.indent, isFlush: next.isFlush };
      for (const word of next.words) word.row = row;
      rows.push(next.words);
    }
  }

  function msToNextChange(now: number): number {
    const ends = rows.flatMap((row) => row.filter((word) => word.endsLine || word === lastOf(row)));
    // A line that was read before it left the files goes at once.
    if (ends.some((word) => word.line.isOver && word.endsLine && msToRead(word, now) === 0)) return 0;
    const waits = ends.map((word) => msToRead(word, now)).filter((ms) => ms > 0);
    if (listWaiting().length > 0) waits.push(msToScroll(now));
    return Math.min(...waits);
  }

  return {
    /** When the last word was shown; infinite until all have been read. */
    shownAt(now: number): number {
      const isAllRead = listWaiting().length === 0 && countUnread(rows.flat()) <= countReadSinceUpdate(now);
      return isAllRead ? lastShownAt : Number.POSITIVE_INFINITY;
    },

    /** How many of these lines, from the first, are of no more use. It forgets the lines that are not among them. */
    countDone(ids: string[]): number {
      doneIds = new Set(ids.filter((id) => doneIds.has(id)));
      const idsInUse = new Set(words.map(({ line }) => line.id));
      const firstInUse = ids.findIndex((id) => idsInUse.has(id));
      return findLastIndex(ids, (id, index) => doneIds.has(id) && (firstInUse < 0 || index < firstInUse)) + 1;
    },

    /** `pace` is in characters a second. */
    update(lines: PacerLine[], ruler: Ruler, pace: number, now: number): PacedScreen {
      markAsRead(countReadSinceUpdate(now));
      noteDoneLines(lines, ruler, now);
      replaceWords(lines, ruler, now);
      // The screen is filled at the speed of the last update, since the new speed depends on what then waits.
      lastUpdate = { speed: 1, charactersPerMs: pace / 1000, ...lastUpdate, ruler, at: now };
      fillScreen(ruler, now);

      const lateMsAt = (rate: number) => findLateMs(listWaiting(), countUnread(rows[0] ?? []), rate, now);
      const speed = findSpeed(lateMsAt(pace / 1000));
      const charactersPerMs = (speed * pace) / 1000;
      const isMidLine = lastOf(rows.flat())?.endsLine === false;
      for (const word of listWordsToSkip(
        listWaiting(),
        isMidLine,
        lateMsAt(charactersPerMs),
        charactersPerMs,
      ))
        word.isSkipped = true;
      lastUpdate = { ruler, at: now, speed, charactersPerMs };

      return {
        lines: groupByLine(rows),
        lateMs: lateMsAt(charactersPerMs),
        stableForMs: msToNextChange(now),
      };
    },
  };
}
