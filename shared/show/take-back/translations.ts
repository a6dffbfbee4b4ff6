// Which line of another language is a line's translation. Nothing links them but the time when they were written.
import { lastOf } from '../../base/lists';
import type { Gap } from '../../lines/gaps';
import { firstPlaceOf, lastPlaceOf } from '../../lines/line';
import { knownLines, START, type Text } from '../../lines/text';
import { wasFound } from '../../lines/tracker';
import type { Cleared } from '../../settings/schema';
import { listPartsAfter } from './parts';

/** A translation is written within this time of its line. */
export const TRANSLATION_MS = 3000;
/** Lines that come closer together than this are told apart by their order. */
const BURST_MS = 250;

/** When a line last changed, as `performance.now()`. */
export interface Timed {
  changedAt: number;
}

const distance = (a: Timed, b: Timed) => Math.abs(a.changedAt - b.changedAt);
const findClosest = <T extends Timed>(line: Timed, others: T[]): T | undefined =>
  [...others].sort((a, b) => distance(a, line) - distance(b, line))[0];

/** When each of a text's lines last changed, where that is known. */
const listTimes = (text: Text): number[] =>
  knownLines(text)
    .filter((line) => text.served || !wasFound(line))
    .map(({ changedAt }) => changedAt + text.offset)
    .sort((a, b) => a - b);

/** The times at which writing began again, after a pause in both languages. */
const listStarts = (own: number[], other: number[]) =>
  [...own, ...other]
    .sort((a, b) => a - b)
    .filter((time, at, all) => time - (all[at - 1] ?? START.time) > TRANSLATION_MS);

/** 1 if `own` usually comes first after a pause, as an original does; -1 if `other` does; else 0. */
export function findLead(ownText: Text, otherText: Text): number {
  const [own, other] = [listTimes(ownText), listTimes(otherText)];
  const votes = listStarts(own, other).map((start) => {
    const findFirst = (times: number[]) => times.find((time) => time >= start) ?? Number.NaN;
    const lag = findFirst(other) - findFirst(own);
    return Math.abs(lag) > BURST_MS && Math.abs(lag) <= TRANSLATION_MS ? Math.sign(lag) : 0;
  });
  return Math.sign(votes.reduce((sum, vote) => sum + vote, 0));
}

/** The index of the first line that came together with this one. */
function findBurstStart(lines: Timed[], index: number): number {
  const [previous, line] = [lines[index - 1], lines[index]];
  return previous && line && distance(previous, line) < BURST_MS ? findBurstStart(lines, index - 1) : index;
}

/**
 * Of `others`, the line closest in time to `own[index]`; of a burst, the one at the same rank. One that is more
 * likely another line's is only taken once the wait for a better one `isOver`.
 */
export function findTranslation<T extends Timed>(
  own: Timed[],
  index: number,
  others: T[],
  lead: number,
  isOver: boolean,
) {
  const start = findBurstStart(own, index);
  const [earlier, first, line] = [own[start - 1], own[start], own[index]];
  if (!first || !line) return undefined;
  const near = others.filter(
    (other) => Math.min(distance(other, first), distance(other, line)) <= TRANSLATION_MS,
  );
  const toEarlier = (other: Timed) => (earlier ? distance(other, earlier) : Number.POSITIVE_INFINITY);
  // A translation does not come before its original.
  const mayBeIt = (other: Timed) =>
    lead === 0
      ? toEarlier(other) >= distance(other, first)
      : (other.changedAt - first.changedAt) * lead > -BURST_MS;
  const likely = near.filter(mayBeIt);
  const closest = findClosest(first, likely);
  const inOrder = closest && likely[findBurstStart(likely, likely.indexOf(closest)) + index - start];
  if (inOrder || !isOver) return inOrder;
  return findClosest(
    line,
    near.filter((other) => toEarlier(other) >= BURST_MS),
  );
}

/** How many of the lines just written in `original` have no translation in `text` yet. */
function countDue(original: Text, text: Text): number {
  const [own, other] = [listTimes(original), listTimes(text)];
  const lead = findLead(original, text);
  const countSince = (times: number[], since = 0) => times.filter((time) => time >= since).length;
  const resumedAt = lastOf(listStarts(own, other));
  const lacking = countSince(own, resumedAt) - countSince(other, resumedAt);
  const unanswered = own.filter((time) => time > (lastOf(other) ?? START.time));
  const bursts = unanswered.filter((time, at) => time - (unanswered[at - 1] ?? START.time) >= BURST_MS);
  // A known translator may be several lines behind, or have made two lines of one. Otherwise, both signs must agree.
  const due = lead > 0 ? Math.max(lacking, bursts.length) : Math.min(lacking, bursts.length);
  return lead < 0 ? 0 : Math.min(due, countSince(own, performance.now() - TRANSLATION_MS));
}

/** For each language that is behind another, how many lines it has still to translate. */
export function findAwaited(texts: { lang: string; text: Text }[]): Cleared['awaited'] {
  const counts = texts.map(({ lang, text }): [string, number] => [
    lang,
    Math.max(0, ...texts.map((original) => countDue(original.text, text))),
  ]);
  const due = counts.filter(([, count]) => count > 0);
  return due.length > 0 ? Object.fromEntries(due) : undefined;
}

/**
 * Gives a function to call at each step, with a clear or a return to the live text and the place where it fell. It
 * returns the translations that this awaited. `atStart` is the id of the one that the page found as it loaded.
 */
export function watchAwaited(lang: string, atStart: string | undefined) {
  let watched: { id: string; place: number; until: number; count: number } | undefined;
  return (mark: Cleared | undefined, place: number, text: Text, now: number): Gap | undefined => {
    if (!mark || mark.endsDrafts) return undefined;
    // Two PCs' clocks may differ, so the mark's own time only serves where it was not seen to come.
    const age = mark.id === atStart ? Math.max(0, Date.now() - (mark.time ?? 0)) : 0;
    if (watched?.id !== mark.id)
      watched = { id: mark.id, place, until: now - age + TRANSLATION_MS, count: 0 };
    const { until, count } = watched;
    const due = mark.awaited?.[lang] ?? 0;
    if (count >= due) return undefined;
    // A window has no lines, so nothing would say where a translation ends.
    const lines = listPartsAfter(text, watched.place, lang)
      .filter(({ beganAt, slides }) => beganAt <= until && !slides)
      .slice(0, due);
    watched.count = now > until ? due : lines.length;
    const [first] = lines;
    if (!first || lines.length === count) return undefined;
    // With this time, all their words count as reworded: the rest of a draft's sentence stays off too.
    return { after: firstPlaceOf(first) - 1, upTo: { place: lastPlaceOf(lines), time: START.time } };
  };
}
