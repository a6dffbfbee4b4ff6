// An edit is made on a line, and follows it as it grows, merges, splits, or goes and comes back.

import { findLastIndex } from '../../base/lists';
import { commonCount } from '../../lines/compare';
import type { Line } from '../../lines/line';
import { lastChange, type Text } from '../../lines/text';
import { keysOf, wordsBetween } from '../../lines/words';
import { clauseEnd, covered, type PlacedEdit, sentenceEnds, spanOf } from './span';

/** A draft that its recogniser has dropped may come back for this long. */
const RETURN_MS = 30_000;
/** Fewer words may well be said twice. */
const FEWEST_WORDS = 4;

const coveredNow = (line: Line, edit: PlacedEdit) => covered(line, { ...edit, former: edit.former && edit });

/**
 * The edit over these lines. Words that its line has gained go with it, as far as the sentence's end or
 * the next line's first word. A window has no end, so there it keeps to the words that it was made on.
 */
function stretched(edit: PlacedEdit, lines: Line[], lang: string): PlacedEdit {
  const made = { ...edit, from: edit.first, to: edit.last };
  const ranges = lines.map((line) => coveredNow(line, made));
  const index = ranges.findIndex(Boolean);
  let lastIndex = findLastIndex(ranges, Boolean);
  let [start = 0] = ranges[index] ?? [];
  let [, end = 0] = ranges[lastIndex] ?? [];
  // A line that repeats the one before and goes on holds its words a second time.
  while (lines[lastIndex] && lines[lastIndex + 1]?.extends === lines[lastIndex]?.id) lastIndex++;
  const [head, tail] = [lines[index], lines[lastIndex]];
  if (!head || !tail) return edit;

  const bound = (ranges[lastIndex] && edit.next) || Number.POSITIVE_INFINITY;
  const isInside = (line: Line, count: number) => !line.slides && !sentenceEnds(line, lang).includes(count);
  while (start > 0 && (head.places[start - 1] ?? 0) > edit.previous && isInside(head, start)) start--;
  const least = end;
  while (end < tail.places.length && (tail.places[end] ?? 0) < bound && isInside(tail, end)) end++;
  // Where two lines have been merged and reworded, a comma shows the seam better than the places do.
  if ((tail.places[end] ?? 0) >= bound && isInside(tail, end)) end = clauseEnd(tail, least, end);

  const [from, to] = [
    Math.min(edit.first, head.places[start] ?? 0),
    Math.max(edit.last, tail.places[end - 1] ?? 0),
  ];
  const following = lines[lastIndex + 1]?.places[0];
  const next = edit.next ?? (following !== undefined && following > to ? following : undefined);
  return from === edit.from && to === edit.to && next === edit.next ? edit : { ...edit, from, to, next };
}

function withSpared(edit: PlacedEdit, lines: Line[]): PlacedEdit {
  const own = lines.findIndex(({ id }) => id === edit.line);
  const index = own >= 0 ? own : findLastIndex(lines, ({ places }) => places.includes(edit.first));
  const { spared = [] } = edit;
  const first = Math.max(edit.first, lines[index]?.places[0] ?? 0);
  const more = lines
    .slice(0, Math.max(0, index))
    .filter(({ id, places }) => (places[0] ?? 0) > first && !spared.includes(id));
  return more.length > 0 ? { ...edit, spared: [...spared, ...more.map(({ id }) => id)] } : edit;
}

function coveredText(edit: PlacedEdit, lines: Line[]): string {
  return lines
    .flatMap((line) => {
      const range = coveredNow(line, edit);
      return range ? wordsBetween(line.text, ...range) : [];
    })
    .join(' ')
    .trim();
}

/** The edit on another line, if its draft was dropped or written over, and a line now says the same. */
function returned(edit: PlacedEdit, { lines }: Text): PlacedEdit | undefined {
  const said = keysOf(edit.said);
  const index = lines.findIndex(({ text, changedAt }) => {
    if (changedAt <= edit.changedAt || changedAt > edit.changedAt + RETURN_MS) return false;
    const keys = keysOf(text);
    const common = commonCount(said, keys);
    return common >= FEWEST_WORDS && common >= said.length * 0.7 && common * 2 >= keys.length;
  });
  const end = lines[index]?.places.length;
  if (end === undefined) return undefined;
  const { changedAt: _changedAt, ...span } = spanOf(lines, { index, start: 0, lastIndex: index, end });
  const former = edit.former ?? { from: edit.from, to: edit.to };
  return { ...edit, ...span, from: span.first, to: span.last, former, spared: undefined };
}

export function followed(before: PlacedEdit, text: Text, lang: string): PlacedEdit {
  const edit = stretched(withSpared(before, text.lines), text.lines, lang);
  if (!text.keepsHistory || lastChange(text.lines) > edit.changedAt + RETURN_MS) return edit;
  const lines = [...text.gone.filter(({ open }) => !open), ...text.lines];
  const said = coveredText(edit, lines);
  if (said === edit.said) return edit;
  const ownLines = lines.filter(({ id }) => id === edit.line);
  const [old, all, own] = [edit.said, said, coveredText(edit, ownLines)].map(keysOf);
  const shares = (keys: string[] = [], others: string[] = []) =>
    keys.filter((key) => others.includes(key)).length * 2 >= keys.length;
  const isWrittenOver = ownLines.length > 0 && !shares(own, old) && !shares(old, own);
  if (isWrittenOver || !shares(old, all)) return returned(edit, text) ?? edit;
  return { ...edit, said };
}
