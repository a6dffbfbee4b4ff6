// A mark says where a text stood at « Effacer », in words that mean something to any tracker.
import { changesClosingNumber, mostlyIn } from '../lines/compare';
import { resembles } from '../lines/likeness';
import { type Line, lastPlaceOf, newLine } from '../lines/line';
import { reword } from '../lines/reword';
import type { Text } from '../lines/text';
import { keysOf } from '../lines/words';
import { findLastIndex, lastOf } from '../lists';
import type { Mark } from '../settings/schema';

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

/** The marked line, with every word at a place below 0. */
function markedLine({ last }: Mark): Line {
  let place = -2 * last.length - 2;
  return newLine({ text: last, at: 0 }, true, { now: 0, next: () => ++place });
}

/** 2 for the marked line itself, 1 for a later state of it, 0 for another line. */
function likeness(mark: Mark, line: Line): number {
  if (line.text === mark.last) return 2;
  const [marked, keys] = [keysOf(mark.last), keysOf(line.text)];
  if (changesClosingNumber(marked, keys) && !mark.keepsHistory) return 0;
  return resembles(markedLine(mark), line) || (mark.open && mostlyIn(keys, marked)) ? 1 : 0;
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

/** The last place of the marked line's words. They may have been split over the next lines. */
function placeWithin(mark: Mark, lines: Line[]): number {
  const later = { now: 0, next: () => 1 };
  const marked = reword([markedLine(mark)], mark.open ? lines : lines.slice(0, 1), true, later).lines;
  return Math.max(
    0,
    ...marked.flatMap(
      ({ places }, index) => lines[index]?.places.filter((_, at) => (places[at] ?? 0) < 0) ?? [],
    ),
  );
}

/** The last place that the mark covers; `null` if it has scrolled away, or if this is another text. */
export function locate(
  mark: Mark,
  { lines, gone, keepsHistory }: Pick<Text, 'lines' | 'gone' | 'keepsHistory'>,
): number | null {
  if (mark.last === '') return null;
  const found: { score: number; index: number; place(): number }[] = [];
  const placeBefore = (index: number) => lastPlaceOf(lines.slice(0, index));

  for (const [index, line] of lines.entries()) {
    const like = likeness(mark, line);
    const context =
      like > 0 ? (contextAt(lines, index, mark.before) + contextAt(lines, index, mark.before, 2)) / 2 : 0;
    // With none of its earlier lines, only the first line of a file can be the marked one.
    if (like === 0 || (context === 0 && !(index === 0 && (like === 2 || mark.open || line.unfinished))))
      continue;
    const place = () =>
      Math.max(placeBefore(index), placeWithin(mark, lines.slice(index, index + CONTEXT.lines)));
    found.push({ score: 10 * like + context, index, place });
  }

  // The marked line may have left its file, been deleted with a few others, or been wholly reworded.
  const left = gone[findLastIndex(gone, (line) => likeness(mark, line) > (mark.open ? 0 : 1))];
  if (left)
    found.push({ score: 10 * likeness(mark, left) - 1, index: 0, place: () => placeWithin(mark, [left]) });
  const moved = lines.find(({ open, text }) => open && text === mark.last);
  const reworded = mark.open && (mark.keepsHistory || keepsHistory) && !moved && !left;
  for (let count = mark.before.length; count > 0; count--) {
    for (let index = 1; index <= lines.length; index++) {
      if (endOf(lines[index - 1]?.text ?? '') !== mark.before[count - 1]) continue;
      const context = contextAt(lines, index, mark.before.slice(0, count));
      if (context < Math.min(count, index) || context < Math.min(2, mark.before.length)) continue;
      const end = reworded ? index + mark.before.length - count + 1 : index;
      found.push({
        score: context,
        index,
        place: () => Math.max(placeBefore(end), lastPlaceOf(moved ? [moved] : [])),
      });
    }
  }

  const distance = (index: number) => Math.abs(positionOf(lines, index) - mark.at);
  found.sort((a, b) => b.score - a.score || distance(a.index) - distance(b.index));
  if (found[0] || gone.length === 0) return found[0]?.place() ?? null;
  // A capped history may have dropped the lines before it.
  return locate(mark, { lines: [...gone, ...lines], gone: [], keepsHistory });
}
