// Shows rows at the pace of a reader who takes each word as it comes: a row leaves once it has been read.
import { findLastIndex, lastOf } from '../../base/lists';
import { lateness, speedFor, toSkip } from './backlog';
import type { Ruler } from './ruler';
import { carryOver, type Offer, type Word, wordsIn } from './words';
import { grownRow, newRow, standingRows } from './wrap';

/** However short a row is, the eye needs this long to find it. */
const SHORTEST_MS = 1000;
/** Rows move up one at a time, so that the eye can follow. */
const SCROLL_MS = 100;

export interface PacedRow {
  /** With the space that follows it. */
  text: string;
  /** From the line's start to the row's, in the ruler's unit. */
  indent: number;
  /** Counts the rows that have been shown. */
  number: number;
}

export interface Paced {
  /** What is on screen of each line. */
  lines: { offer: Offer; rows: PacedRow[] }[];
  /** How late the waiting text will show; 0 if none waits. */
  lateMs: number;
  /** How long until the screen may change by itself; infinite if it will not. */
  stableForMs: number;
}

const unreadIn = (words: Word[]) => words.reduce((sum, { unread }) => sum + unread, 0);

function linesOf(rows: Word[][]): Paced['lines'] {
  const lines: Paced['lines'] = [];
  for (const words of rows) {
    const [first] = words;
    if (!first?.row) continue;
    if (lastOf(lines)?.offer !== first.line) lines.push({ offer: first.line, rows: [] });
    const { indent, number } = first.row;
    lastOf(lines)?.rows.push({ text: words.map(({ text }) => text).join(''), indent, number });
  }
  return lines;
}

export function createPacer() {
  let words: Word[] = [];
  /** The index of the first word that has not left the screen. */
  let top = 0;
  let rows: Word[][] = [];
  let rowCount = 0;
  /** The lines that have had their turn. */
  let done = new Set<string>();
  let last: { ruler: Ruler; at: number; speed: number; perMs: number } | undefined;
  let lastShownAt = Number.NEGATIVE_INFINITY;
  let scrolledAt = Number.NEGATIVE_INFINITY;

  function read(characters: number) {
    let left = characters;
    for (const word of rows.flat()) {
      const taken = Math.min(left, word.unread);
      word.unread -= taken;
      left -= taken;
    }
  }

  /** How long until the screen has been read up to this word. */
  function msToRead(word: Word | undefined, now: number): number {
    const shown = rows.flat();
    const part = shown.slice(0, word ? shown.indexOf(word) + 1 : 0);
    if (!last || part.length === 0) return 0;
    const found = (word?.shownAt ?? now) + SHORTEST_MS / last.speed;
    return Math.max(0, found - now, unreadIn(part) / last.perMs);
  }

  const msToScroll = (now: number) =>
    Math.max(msToRead(lastOf(rows[0] ?? []), now), scrolledAt + SCROLL_MS - now);

  const waiting = () => words.slice(top).filter(({ row, skipped }) => !row && !skipped);

  function noteDone(offers: Offer[], ruler: Ruler, now: number) {
    const old = offers.filter((offer) => offer.old);
    const present = old.filter((offer) => !offer.over).slice(-ruler.rows);
    for (const offer of old) if (!present.includes(offer)) done.add(offer.id);

    const over = new Set(offers.filter((offer) => offer.over).map(({ id }) => id));
    const ends = words.flatMap((word, index) => (word.endsLine ? { word, index } : []));
    for (const [at, { word, index }] of ends.entries()) {
      const hasLeft = index < top;
      // The last line to leave stays known: the line that follows may be merged into it.
      const isFarBehind = (ends[at + 1]?.index ?? top) < top;
      const isRead = hasLeft || (word.row !== undefined && msToRead(word, now) === 0);
      if (isFarBehind || (over.has(word.line.id) && isRead)) done.add(word.line.id);
    }
  }

  function take(offers: Offer[], ruler: Ruler, now: number) {
    const isLive = ({ line }: Word) => !done.has(line.id);
    const [before, formerTop] = [words.filter(isLive), words.slice(0, top).filter(isLive).length];
    words = wordsIn(
      offers.filter(({ id }) => !done.has(id)),
      ruler,
      now,
    );
    top = carryOver(before, formerTop, words);
    if (ruler !== last?.ruler) for (const word of words) word.row = undefined;
    rows = standingRows(
      words.slice(top).filter(({ skipped }) => !skipped),
      ruler,
    );
  }

  function show(ruler: Ruler, now: number) {
    for (let next = waiting(); ; next = waiting()) {
      const bottom = lastOf(rows);
      const above = bottom && lastOf(bottom);
      const follows = above && !above.endsLine && next[0] === words[words.indexOf(above) + 1];
      if (bottom && follows) {
        const grown = grownRow(bottom, next, ruler);
        next = next.slice(grown.length - bottom.length);
        rows[rows.length - 1] = grown;
        for (const word of grown) word.row = above.row;
      }
      for (const word of rows.flat()) {
        word.shownAt ??= word.line.old ? Number.NEGATIVE_INFINITY : now;
        lastShownAt = Math.max(lastShownAt, word.shownAt);
      }
      if (next.length === 0) return;

      const fresh = newRow(next, lastOf(lastOf(rows) ?? []), ruler);
      if (rows.length >= ruler.rows) {
        if (msToScroll(now) > 0) return;
        if (fresh.words.some(({ unread }) => unread > 0)) scrolledAt = now;
        for (const word of rows.shift() ?? []) word.row = undefined;
        top = words.findIndex((word) => word === (rows[0] ?? fresh.words)[0]);
      }
      const row = { number: ++rowCount, indent: fresh.indent, flush: fresh.flush };
      for (const word of fresh.words) word.row = row;
      rows.push(fresh.words);
    }
  }

  return {
    /** When the last word was shown; infinite until all have been read. */
    shownAt: (now: number) =>
      waiting().length > 0 || (last && unreadIn(rows.flat()) > (now - last.at) * last.perMs)
        ? Number.POSITIVE_INFINITY
        : lastShownAt,

    /** How many of these lines, from the first, are of no more use. */
    passed(ids: string[]): number {
      done = new Set(ids.filter((id) => done.has(id)));
      const inUse = new Set(words.map(({ line }) => line.id));
      const live = ids.findIndex((id) => inUse.has(id));
      return findLastIndex(ids, (id, index) => done.has(id) && (live < 0 || index < live)) + 1;
    },

    /** `pace` is in characters a second. */
    update(offers: Offer[], ruler: Ruler, pace: number, now: number): Paced {
      if (last) read((now - last.at) * last.perMs);
      noteDone(offers, ruler, now);
      take(offers, ruler, now);
      last = { speed: 1, perMs: pace / 1000, ...last, ruler, at: now };
      show(ruler, now);

      const lateAt = (perMs: number) => lateness(waiting(), unreadIn(rows[0] ?? []), perMs, now);
      const speed = speedFor(lateAt(pace / 1000));
      const perMs = (speed * pace) / 1000;
      const begun = lastOf(rows.flat())?.endsLine === false;
      for (const word of toSkip(waiting(), begun, lateAt(perMs), perMs)) word.skipped = true;
      last = { ruler, at: now, speed, perMs };

      const ends = rows.flatMap((row) => row.filter((word) => word.endsLine || word === lastOf(row)));
      const waits = ends.map((word) => msToRead(word, now)).filter((ms) => ms > 0);
      // A line that was read before it left the files has no wait.
      const mayGo = ends.some((word) => word.line.over && word.endsLine && msToRead(word, now) === 0);
      if (waiting().length > 0) waits.push(msToScroll(now));
      return {
        lines: linesOf(rows),
        lateMs: lateAt(perMs),
        stableForMs: mayGo ? 0 : Math.min(...waits),
      };
    },
  };
}
