// A clear and an edit travel in the settings, where one tracker's places mean nothing to another. So each
// names its words by an anchor, and every page finds that anchor in its own text.
import { findLastIndex, lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import { keysOf, offsetAfter } from '../../lines/words';
import type { Anchor } from '../../settings/schema';

/** The lines before the named one: three finals, and any drafts, which may yet vanish. */
const CONTEXT = { finals: 3, lines: 8, characters: 60 };

/** A cut may fall inside an emoji, and an API may refuse half of one. */
const endOf = (text: string) =>
  text
    .slice(-CONTEXT.characters)
    .replace(/\p{Cs}/gu, '')
    .trim();

/** The words just before the named ones, as far back as the anchor has them all: it only keeps the ends of lines. */
export function listWordsBefore({ before }: Anchor): string[] {
  const lastCut = findLastIndex(before, ({ length }) => length >= CONTEXT.characters - 1);
  const keys = keysOf(before.slice(Math.max(0, lastCut)).join(' ')).filter(Boolean);
  return lastCut < 0 ? keys : keys.slice(1);
}

/** About where a line is in the history. A draft will be where the history ends. */
export function estimatePosition(lines: Line[], index: number): number {
  const final = lines[findLastIndex(lines, ({ open }, at) => at <= index && !open)];
  return final ? final.at + (final === lines[index] ? 0 : final.text.length) : 0;
}

/** Names the words `start` to `end` of one of these lines, with the ends of the `count` lines before it. */
export function nameWords(lines: Line[], index: number, start: number, end: number, count = 2): Anchor {
  const { text = '', open, slides } = lines[index] ?? {};
  const from = offsetAfter(text, start);
  const before = [
    ...lines.slice(Math.max(0, index - count), index).map((line) => line.text),
    text.slice(0, from),
  ];
  return {
    last: text.slice(from, offsetAfter(text, end)).trim(),
    before: before.map(endOf).filter(Boolean),
    at: estimatePosition(lines, index) + from,
    open: open || undefined,
    slides,
  };
}

/** Names a text's last line, with enough of those before it to stand in for it. */
export function nameEnd(lines: Line[]): Anchor {
  const count = Math.min(
    CONTEXT.lines,
    CONTEXT.finals + lines.slice(0, -1).filter(({ open }) => open).length,
  );
  return nameWords(lines, lines.length - 1, 0, lastOf(lines)?.places.length ?? 0, count);
}

/** Names the line before an anchor's words. */
export function namePrevious({ before, at }: Anchor): Anchor {
  return { last: lastOf(before) ?? '', before: before.slice(0, -1), at };
}
