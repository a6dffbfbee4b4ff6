// An edit names its line by its text and its neighbours, which mean something to any tracker.

import { findLastIndex, lastOf } from '../../base/lists';
import { align, changesClosingNumber, commonCount, startsWith } from '../../lines/compare';
import type { Line } from '../../lines/line';
import { endsSentence, keysOf, offsetAfter, wordsOf } from '../../lines/words';
import type { LineEdit, Span } from '../../settings/schema';
import { type Stretch, spanOf } from './span';

type Name = Pick<LineEdit, 'said' | 'before' | 'after' | 'at' | 'open'>;

const CONTEXT = { before: 70, after: 35 };
/** A draft may have been split over this many lines since it was named. */
const SPLIT_LINES = 3;
/** Of many lines that are alike, so many have their neighbours compared. */
const COMPARED = 16;
/** How like the named words a candidate is: the same ones, or the least that passes for a rewording. */
const [SAME, REWORDED] = [0.9, 0.4];

/** A cut may fall inside an emoji, and an API may refuse half of one. */
const whole = (text: string) => text.replace(/\p{Cs}/gu, '').trim();
const textOf = (lines: Line[]) => lines.map(({ text }) => text).join(' ');

export function nameOf(lines: Line[], { index, start, lastIndex, end }: Stretch): Name {
  const [head = '', tail = ''] = [lines[index]?.text, lines[lastIndex]?.text];
  const [from, to] = [offsetAfter(head, start), offsetAfter(tail, end)];
  const held = textOf(lines.slice(index, lastIndex + 1));
  const before = `${textOf(lines.slice(Math.max(0, index - 8), index))} ${head.slice(0, from)}`;
  const after = `${tail.slice(to)} ${textOf(lines.slice(lastIndex + 1, lastIndex + 4))}`;
  // A draft will be where the history ends.
  const final = lines[findLastIndex(lines, ({ open }, at) => at <= index && !open)];
  const draftsAbove = textOf(lines.slice(final ? lines.indexOf(final) : 0, index)).length;
  return {
    said: held.slice(from, held.length - tail.length + to).trim(),
    before: whole(before.trim().slice(-CONTEXT.before)),
    after: whole(after.trim().slice(0, CONTEXT.after)),
    at: (final?.at ?? 0) + draftsAbove + from,
    open: lines[index]?.open || undefined,
  };
}

const knownKeys = new WeakMap<Line, string[]>();

function keysIn(line: Line): string[] {
  const keys = knownKeys.get(line) ?? keysOf(line.text);
  knownKeys.set(line, keys);
  return keys;
}

interface Candidate {
  /** 1 for the very words, `SAME` for those among others, and less for a rewording. */
  like: number;
  stretch: Stretch;
  /** Set if its first words have slid out of a window, and its earlier neighbours with them. */
  slid?: boolean;
}

/** What a window still holds of the named words. */
function slidCandidates(lines: Line[], named: string[]): Candidate[] {
  const index = lines.length - 1;
  const line = lines[index];
  const keys = line?.open ? keysIn(line) : [];
  const lost = named.findIndex((_, start) => start > 0 && startsWith(keys, named.slice(start)));
  const end = named.length - lost;
  if (lost < 0 || end < (line?.slides ? 2 : 3)) return [];
  return [{ like: SAME, slid: true, stretch: { index, start: 0, lastIndex: index, end } }];
}

/** The lines that stand where a draft was. It may have been reworded out of recognition on its way there. */
function inPlaceCandidates(lines: Line[], name: Name, named: string[]): Candidate[] {
  const distance = ({ at, open }: Line) => (open ? 0 : Math.abs(at - name.at));
  const nearest = name.open
    ? [...lines].sort((a, b) => distance(a) - distance(b)).slice(0, COMPARED / 2)
    : [];
  return nearest.flatMap((line) => {
    const pairs = align(named, keysIn(line));
    const index = lines.indexOf(line);
    const stretch = { index, start: 0, lastIndex: index, end: (lastOf(pairs)?.[1] ?? 0) + 1 };
    const isAfterSame = agreement(name.before, nameOf(lines, stretch).before, 'before') >= 0.8;
    return isAfterSame && pairs.length * 4 >= named.length ? { like: REWORDED / 2, stretch } : [];
  });
}

/** The stretches that start in one line and may be the named one, each with how like it they are. */
function candidatesAt(lines: Line[], index: number, named: string[]): Candidate[] {
  const held = lines.slice(index, index + SPLIT_LINES).map(keysIn);
  const [keys = []] = held;
  const isAbout = (each: string[]) => named.filter((key) => each.includes(key)).length * 2 >= named.length;
  if (!keys.some((key) => named.includes(key)) || !isAbout(held.flat())) return [];
  const exact = keys.flatMap((_, start) => {
    if (!named.every((key, at) => key === keys[start + at])) return [];
    const like = keys.length === named.length ? 1 : SAME;
    return { like, stretch: { index, start, lastIndex: index, end: start + named.length } };
  });
  if (exact.length > 0) return exact;

  const words = held.flatMap((each, line) => each.map((key, at) => ({ key, line, at })));
  const [alone = [], split = []] = [keys, words.map(({ key }) => key)].map((each) => align(named, each));
  const isSplit = split.length >= Math.max(alone.length + 2, named.length * 0.8);
  const pairs = isSplit ? split : alone;
  const [first, last] = [pairs[0], lastOf(pairs)];
  const [head, tail] = [words[first?.[1] ?? -1], words[last?.[1] ?? -1]];
  if (!first || !last || head?.line !== 0 || !tail || pairs.length * 2 < named.length) return [];
  if (!isSplit && changesClosingNumber(named, keys) && !lines[index]?.wasDraft) return [];
  // The words at either end may be the ones that were changed.
  const start = Math.max(0, head.at - first[0]);
  const end = Math.min(held[tail.line]?.length ?? 0, tail.at + named.length - last[0]);
  const like = (0.8 * pairs.length) / Math.max(named.length, last[1] - first[1] + 1);
  return [{ like, stretch: { index, start, lastIndex: index + tail.line, end } }];
}

/** How far two contexts agree, from 0 to 1. A tracker may not have seen what came before. */
function agreement(named: string, found: string, side: 'before' | 'after'): number {
  if (!named || !found) return named === found ? 1 : 0.5;
  const both = [keysOf(named), keysOf(found)];
  const count = Math.min(...both.map(({ length }) => length));
  const [a = [], b = []] = both.map((keys) =>
    side === 'before' ? keys.slice(-count) : keys.slice(0, count),
  );
  return commonCount(a, b) / count;
}

/** The same stretch from the start of its sentence: a rewording may have put words in front. */
function fromSentenceStart(lines: Line[], stretch: Stretch): Stretch {
  const text = lines[stretch.index]?.text ?? '';
  const before = wordsOf(text).slice(0, stretch.start);
  return { ...stretch, start: findLastIndex(before, (word) => endsSentence(text, word)) + 1 };
}

export interface Found {
  /** The higher, the surer. */
  score: number;
  /** Whether it is the same text in the same place, which nothing can better. */
  exact: boolean;
  reworded: boolean;
  span: Span;
}

/** The named line among these, if it is there. */
export function findNamed(name: Name, lines: Line[]): Found | undefined {
  const named = keysOf(name.said);
  const roughDistance = ({ index }: Stretch) =>
    lines[index]?.open ? 0 : Math.abs((lines[index]?.at ?? 0) - name.at);
  const likeliest = lines
    .flatMap((_, index) => candidatesAt(lines, index, named))
    .filter(({ like }) => like >= REWORDED)
    .reverse()
    .sort((a, b) => b.like - a.like || roughDistance(a.stretch) - roughDistance(b.stretch))
    .slice(0, COMPARED);

  let best: Found | undefined;
  for (const { like, slid, stretch: bare } of [
    ...likeliest,
    ...slidCandidates(lines, named),
    ...inPlaceCandidates(lines, name, named),
  ]) {
    for (const stretch of bare.start > 0 ? [bare, fromSentenceStart(lines, bare)] : [bare]) {
      const found = nameOf(lines, stretch);
      const before = slid ? 0.5 : agreement(name.before, found.before, 'before');
      const after = name.after && found.after ? agreement(name.after, found.after, 'after') : 0;
      const distance = Math.abs(found.at - name.at);
      // The same words are said more than once: `Merci.` is only this one between these neighbours.
      const isPlaced = Math.max(before, after) > 0.5 || (like >= SAME && (before === 0.5 || distance === 0));
      const score = 2 * like + before + after / 2 - distance / (distance + 50) / 2;
      if (!isPlaced || score <= (best?.score ?? 0)) continue;
      // Words that follow it in its line are its own growth, unless they are the neighbour that was named.
      const wholeEnd = lines[stretch.lastIndex]?.places.length ?? 0;
      const { next } = spanOf(lines, after > 0.5 || slid ? stretch : { ...stretch, end: wholeEnd });
      best = {
        score,
        reworded: like < SAME,
        exact: like === 1 && before === 1 && distance === 0,
        span: { ...spanOf(lines, stretch), next },
      };
    }
  }
  return best;
}
