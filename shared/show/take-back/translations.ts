// Which line of another language is a line's translation. Nothing links them but the time when they were written.
import { lastOf } from '../../base/lists';
import type { Gap } from '../../lines/gaps';
import { firstPlaceOf, type Line, lastPlaceOf } from '../../lines/line';
import { knownLines, type Point, START, type Text } from '../../lines/text';
import { wasFound } from '../../lines/tracker';
import type { Cleared } from '../../settings/schema';
import { findNextPart } from './parts';

/** A translation is written within this time of its line. */
export const TRANSLATION_MS = 3000;
/** Lines that come closer together than this are told apart by their order. */
const BURST_MS = 250;

/** When a line last changed, as `performance.now()`. */
export interface Timed {
  changedAt: number;
}

const distance = (a: Timed, b: Timed) => Math.abs(a.changedAt - b.changedAt);

/** The index of the first line that came together with this one. */
function findBurstStart(lines: Timed[], index: number): number {
  const [previous, line] = [lines[index - 1], lines[index]];
  return previous && line && distance(previous, line) < BURST_MS ? findBurstStart(lines, index - 1) : index;
}

const findClosest = <T extends Timed>(line: Timed, others: T[]): T | undefined =>
  [...others].sort((a, b) => distance(a, line) - distance(b, line))[0];

/**
 * Of `others`, the line closest in time to `own[index]`; of a burst, the one at the same rank. One that is closer
 * still to an earlier line is only taken once the wait for a better one `isOver`.
 */
export function findTranslation<T extends Timed>(own: Timed[], index: number, others: T[], isOver = false) {
  const start = findBurstStart(own, index);
  const [earlier, first, line] = [own[start - 1], own[start], own[index]];
  if (!first || !line) return undefined;
  const near = others.filter(
    (other) => Math.min(distance(other, first), distance(other, line)) <= TRANSLATION_MS,
  );
  const toEarlier = (other: Timed) => (earlier ? distance(other, earlier) : Number.POSITIVE_INFINITY);
  const free = near.filter((other) => toEarlier(other) >= distance(other, first));
  const closest = findClosest(first, free);
  const inOrder = closest && free[findBurstStart(free, free.indexOf(closest)) + index - start];
  if (inOrder || !isOver) return inOrder;
  return findClosest(
    line,
    near.filter((other) => toEarlier(other) >= BURST_MS),
  );
}

/** A text's lines whose time is known. */
const listTimed = (text: Text): Timed[] =>
  knownLines(text)
    .filter((line) => text.served || !wasFound(line))
    .map(({ changedAt }: Line) => ({ changedAt: changedAt + text.offset }));

/** The languages that do not have the translation of a line which has just been written in another. */
export function findAwaited(texts: { lang: string; text: Text }[]): string[] {
  const lists = texts.map(({ lang, text }) => ({ lang, lines: listTimed(text) }));
  const lastChange = ({ lines }: { lines: Timed[] }) => lastOf(lines)?.changedAt ?? START.time;
  const [newest] = [...lists].sort((a, b) => lastChange(b) - lastChange(a));
  if (!newest || performance.now() - lastChange(newest) > TRANSLATION_MS) return [];
  // An original that is well ahead of its translation lacks nothing: it has as many lines since the last pause.
  const times = lists.flatMap(({ lines }) => lines.map(({ changedAt }) => changedAt)).sort((a, b) => b - a);
  const resumedAt = times.find((time, at) => time - (times[at + 1] ?? START.time) > TRANSLATION_MS) ?? 0;
  const count = (lines: Timed[]) => lines.filter(({ changedAt }) => changedAt >= resumedAt).length;
  const lacksIt = ({ lines }: { lines: Timed[] }) =>
    count(lines) < count(newest.lines) && !findTranslation(newest.lines, newest.lines.length - 1, lines);
  return lists.filter((list) => list !== newest && lacksIt(list)).map(({ lang }) => lang);
}

/**
 * Gives a function to call once a clear is placed, and at each step after that. It returns, once, the translation
 * that the clear awaited in this language. `atStart` is the id of the clear that the page found as it loaded.
 */
export function watchClearedTranslation(lang: string, atStart: string | undefined) {
  let watched = { id: atStart, until: START.time };
  return (cleared: Cleared | undefined, point: Point, text: Text, now: number): Gap | undefined => {
    if (cleared?.id !== watched.id) watched = { id: cleared?.id, until: now + TRANSLATION_MS };
    if (now > watched.until || cleared?.endsDrafts || !cleared?.awaited?.includes(lang)) return undefined;
    const line = findNextPart(text, point.place, lang);
    if (!line) return undefined;
    watched.until = START.time;
    // With this time, all its words count as reworded: the rest of its sentence stays off too.
    return { after: firstPlaceOf(line) - 1, upTo: { place: lastPlaceOf([line]), time: START.time } };
  };
}
