// A writer that keeps no history: a line is final once another replaces it, or the file is emptied.
import { lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, changesClosingNumber, isReordered, sameWords, slidCount } from './compare';
import { type Counter, type Line, newLine, type Said, saidWhole } from './line';
import { reword } from './reword';
import { stretchesOf } from './stretches';
import { isPunctuated, keysOf, wordsOf } from './words';

/** After this long a recogniser has stopped correcting, and a like text is another line. */
const STILL_MS = 2000;

const textOf = (rows: Row[]) => rows.map(({ text }) => text).join(' ');

function continues(lines: Line[], after: string[], watchedUntil: number): boolean {
  const before = keysOf(textOf(lines));
  const last = lastOf(lines);
  if (!last) return false;
  if (sameWords(before, after)) return true;
  if (changesClosingNumber(before, after)) return false;

  const unpunctuated = !isPunctuated(last);
  // Only the row's start counts: `No.` is not the draft of `I said no to that.`
  const pairs = align(before, after.slice(0, Math.ceil(before.length * 1.5)));
  const [from, to] = lastOf(pairs) ?? [-1, -1];
  const finishesWord =
    unpunctuated && from === before.length - 2 && after[to + 1]?.startsWith(lastOf(before) ?? '');
  const linesUp = (pairs.length + (finishesWord ? 1 : 0)) * 2 > before.length;
  if (watchedUntil - last.changedAt < STILL_MS) return linesUp || isReordered(before, after);
  const goesOn = from === before.length - 1 ? to < after.length - 1 : finishesWord && pairs.length > 0;
  return linesUp && unpunctuated && goesOn === true;
}

/** What has left a window at its start. A window of characters may have cut a word in two. */
function slidOut(lines: Line[], count: number, firstKey = ''): Said[] {
  let left = count;
  return lines.flatMap((line) => {
    if (left < 0) return [];
    const words = wordsOf(line.text);
    const first = words[left];
    left -= words.length;
    if (!first) return [saidWhole(line)];
    const cutInside = first.key.endsWith(firstKey) ? first.key.length - firstKey.length : 0;
    // An opening quote or bracket stays with its word.
    const end =
      cutInside > 0
        ? first.start + cutInside
        : line.text.slice(0, first.start).replace(/[«“„¿¡(["]\s?$/, '').length;
    return end > 0 ? [{ line, start: 0, end }] : [];
  });
}

export interface CurrentChange {
  drafts: Line[];
  /** The lines that have left the file. */
  ended: Line[];
  said: Said[];
}

/** `watchedUntil` is when the file was last known to hold `drafts`. */
export function followCurrentOnly(
  drafts: Line[],
  rows: Row[],
  watchedUntil: number,
  counter: Counter,
): CurrentChange {
  const change: CurrentChange = { drafts: [], ended: [], said: [] };
  function end(lines: Line[]) {
    change.ended.push(...lines);
    change.said.push(...lines.map(saidWhole));
  }

  for (const stretch of stretchesOf(drafts, rows)) {
    const { before, staying } = stretch;
    const after = keysOf(textOf(stretch.rows));
    const slid = slidCount(keysOf(textOf(before)), after, before[0]?.slides);
    // Of several rows, the first ones may have scrolled away as the last one went on.
    const goingOn = (_: Line, index: number) => continues(before.slice(index), after, watchedUntil);
    const first = stretch.rows.length === 0 ? -1 : slid > 0 ? 0 : before.findIndex(goingOn);
    if (first < 0) {
      end(before);
      change.drafts.push(...stretch.rows.map((row) => newLine(row, true, counter)));
    } else {
      end(before.slice(0, first));
      const { lines, left } = reword(before.slice(first), stretch.rows, true, counter);
      if (slid > 0) change.said.push(...slidOut(before, slid, after[0]));
      else end(left);
      change.drafts.push(...lines);
    }
    if (staying) change.drafts.push(staying);
  }
  return change;
}
