// A clear and an edit travel in the settings, where one tracker's places mean nothing to another. So each
// names its words by an anchor, and every page finds that anchor in its own text.
import { findLastIndex, lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import { findOffsetAfter, listWordKeys } from '../../lines/words';
import type { Anchor } from '../../settings/schema';

/**
 * An anchor keeps the last characters of the lines before its words. A clear's has three finals, and any
 * drafts, which may yet vanish.
 */
const CONTEXT = { finals: 3, lines: 8, characters: 60 };

/** The end of a line. Half an emoji is dropped, since an API may refuse it. */
const keepEnd = (text: string) =>
  text
    .slice(-CONTEXT.characters)
    .replace(/\p{Cs}/gu, '')
    .trim();

/**
 * The words just before the named ones, back to the last line that was cut short, less that line's first,
 * broken word.
 */
export function listWordsBefore({ before }: Anchor): string[] {
  const lastCut = findLastIndex(before, ({ length }) => length >= CONTEXT.characters - 1);
  const keys = listWordKeys(before.slice(Math.max(0, lastCut)).join(' ')).filter(Boolean);
  return lastCut < 0 ? keys : keys.slice(1);
}

/** About how many bytes into the history a line is. A draft will be where the history ends. */
export function estimatePosition(lines: Line[], index: number): number {
  const final = lines[findLastIndex(lines, ({ open }, at) => at <= index && !open)];
  if (!final) return 0;
  return final === lines[index] ? final.at : final.at + final.text.length;
}

/** Names the words `start` to `end` of one of these lines, with the ends of the `count` lines before it. */
export function nameWords(lines: Line[], index: number, start: number, end: number, count = 2): Anchor {
  const { text = '', open, slides } = lines[index] ?? {};
  const from = findOffsetAfter(text, start);
  const before = [
    ...lines.slice(Math.max(0, index - count), index).map((line) => line.text),
    text.slice(0, from),
  ];
  return {
    last: text.slice(from, findOffsetAfter(text, end)).trim(),
    before: before.map(keepEnd).filter(Boolean),
    at: estimatePosition(lines, index) + from,
    open: open || undefined,
    slides,
  };
}

/** Names a text's last line, with enough earlier lines that one of them can stand in if it is deleted. */
export function nameLastLine(lines: Line[]): Anchor {
  const draftCount = lines.slice(0, -1).filter(({ open }) => open).length;
  const count = Math.min(CONTEXT.lines, CONTEXT.finals + draftCount);
  return nameWords(lines, lines.length - 1, 0, lastOf(lines)?.places.length ?? 0, count);
}

/** Names the line before an anchor's words. */
export function namePreviousLine({ before, at }: Anchor): Anchor {
  return { last: lastOf(before) ?? '', before: before.slice(0, -1), at };
}
