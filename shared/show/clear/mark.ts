// A mark says where a text stood at « Effacer », in words that mean something to any tracker.

import { findLastIndex, lastOf } from '../../base/lists';
import { changesClosingNumber, mostlyIn } from '../../lines/compare';
import { resembles } from '../../lines/likeness';
import { type Line, lastPlaceOf, newLine } from '../../lines/line';
import { reword } from '../../lines/reword';
import type { Text } from '../../lines/text';
import { keysOf } from '../../lines/words';
import type { Mark } from '../../settings/schema';

const CONTEXT = { finals: 3, lines: 8 };
/** Enough of a line to recognise it by. */
const CONTEXT_LENGTH = 60;

const endOf = (text: string) => [...text.slice(-CONTEXT_LENGTH * 2)].slice(-CONTEXT_LENGTH).join('');

/** About where a line is, or will be, in the history. It tells one `Merci.` from the next. */
function positionOf(lines: Line[], index: number): number {
  const final = lines[findLastIndex(lines, ({ open }, at) => at <= index && !open)];
  return final ? final.at + (final === lines[index] ? 0 : final.text.length) : 0;
}

export function markOf({ lines, keepsHistory }: Text, source?: string): Mark {
  const { text = '', open } = lastOf(lines) ?? {};
  const count = Math.min(
    CONTEXT.lines,
    CONTEXT.finals + Math.max(0, lines.filter((line) => line.open).length - 1),
  );
  return {
    at: positionOf(lines, lines.length - 1),
    before: lines.slice(-1 - count, -1).map((line) => endOf(line.text)),
    last: text,
    open,
    keepsHistory,
    source,
  };
}

/** Marked texts as lines, with every word at a place below 0. */
function markedLines(texts: string[]): Line[] {
  let place = -2 * texts.join(' ').length - 2 * texts.length;
  return texts.map((text) => newLine({ text, at: 0 }, true, { now: 0, next: () => ++place }));
}

/** 2 for the marked line itself, 1 for a later state of it, 0 for another line. */
function likeness(mark: Mark, line: Line): number {
  if (line.text === mark.last) return 2;
  const [marked, keys] = [keysOf(mark.last), keysOf(line.text)];
  if (changesClosingNumber(marked, keys) && !mark.keepsHistory) return 0;
  const grown = markedLines([mark.last]).some((each) => resembles(each, line));
  return grown || (mark.open && mostlyIn(keys, marked)) ? 1 : 0;
}

/** How many of `before` are among the lines just before `index`. A draft may be reworded, or have left. */
function contextAt(lines: Line[], index: number, before: string[], slack = 0): number {
  return before.filter((end, at) => {
    const expected = index - before.length + at;
    const near = lines.slice(
      Math.max(0, expected - slack),
      Math.max(0, Math.min(index, expected + 1 + slack)),
    );
    return near.some(({ text }) => endOf(text) === end || mostlyIn(keysOf(end), keysOf(text)));
  }).length;
}

/** `Also die` is like many lines, so mere likeness counts for less than one line of context. */
const scoreOf = (like: number, context: number) => context + (like === 2 ? 2 * CONTEXT.lines : like / 2);

/** The last place of the words of `texts` in `lines`, however they were merged or split. */
function placeWithin(texts: string[], lines: Line[]): number {
  const marked = reword(markedLines(texts), lines, true, { now: 0, next: () => 1 }).lines;
  const covered = lines.flatMap(({ places }, index) =>
    places.filter((_, at) => (marked[index]?.places[at] ?? 0) < 0),
  );
  return Math.max(0, ...covered);
}

type Lines = Pick<Text, 'lines' | 'gone' | 'keepsHistory'>;

interface Candidate {
  score: number;
  index: number;
  place(): number;
}

/** The lines that may be the marked one, on screen or just gone. */
function byLastLine(mark: Mark, { lines, gone }: Lines): Candidate[] {
  const found = lines.flatMap((line, index): Candidate[] => {
    const like = likeness(mark, line);
    if (like === 0) return [];
    const context = (contextAt(lines, index, mark.before) + contextAt(lines, index, mark.before, 2)) / 2;
    // With none of its earlier lines, only the first line of a file can be the marked one.
    if (context === 0 && !(index === 0 && (like === 2 || mark.open || line.unfinished))) return [];
    const parts = lines.slice(index, index + (mark.open ? CONTEXT.lines : 1));
    const place = () => Math.max(lastPlaceOf(lines.slice(0, index)), placeWithin([mark.last], parts));
    return [{ score: scoreOf(like, context), index, place }];
  });
  const left = gone[findLastIndex(gone, (line) => likeness(mark, line) > (mark.open ? 0 : 1))];
  if (!left) return found;
  const score = scoreOf(likeness(mark, left), mark.before.length) - 0.1;
  return [...found, { score, index: 0, place: () => placeWithin([mark.last], [left]) }];
}

/** Where the lines before the marked one are. It may have been deleted with others, or wholly reworded. */
function byContext(mark: Mark, { lines, keepsHistory }: Lines): Candidate[] {
  const { before, last, open } = mark;
  const moved = findLastIndex(lines, (line) => line.open && line.text === last);
  const reworded = open && (mark.keepsHistory || keepsHistory) && moved < 0;
  return before.flatMap((end, at) =>
    lines.flatMap((line, lineIndex): Candidate[] => {
      if (endOf(line.text) !== end) return [];
      const [count, index] = [at + 1, lineIndex + 1];
      const score = contextAt(lines, index, before.slice(0, count));
      if (score < Math.min(count, index) || score < Math.min(2, before.length)) return [];
      const drafts = reworded ? lines.slice(index, index + CONTEXT.lines) : [];
      const covered = lines.slice(0, Math.max(index, moved + 1));
      const place = () => Math.max(lastPlaceOf(covered), placeWithin([...before.slice(count), last], drafts));
      return [{ score, index, place }];
    }),
  );
}

/** The last place that the mark covers; `null` if it has scrolled away, or if this is another text. */
export function locate(mark: Mark, text: Lines): number | null {
  if (mark.last === '') return null;
  const { lines, gone } = text;
  const distance = (index: number) => Math.abs(positionOf(lines, index) - mark.at);
  const [line, context] = [byLastLine(mark, text), byContext(mark, text)].map(
    (found) => found.sort((a, b) => b.score - a.score || distance(a.index) - distance(b.index))[0],
  );
  if (line && line.score > CONTEXT.lines + 1) return line.place();
  if (line || context) return Math.max(line?.place() ?? 0, context?.place() ?? 0);
  // A capped history may have dropped the lines before it.
  return gone.length > 0 ? locate(mark, { ...text, lines: [...gone, ...lines], gone: [] }) : null;
}
