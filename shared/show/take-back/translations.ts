// Finds a line's translation in another language. Nothing links them but the time when they were written.
import { lastOf } from '../../base/lists';
import type { Gap } from '../../lines/gaps';
import { findLastPlace, getFirstPlace } from '../../lines/line';
import { listKnownLines, START, type Text } from '../../lines/text';
import { wasInFirstRead } from '../../lines/tracker';
import type { Cleared } from '../../settings/schema';
import { listPartsAfter } from './parts';

/** A translation is written within this time of its line. */
export const TRANSLATION_MS = 3000;
/** Lines that come closer together than this are a burst, and are told apart by their order. */
const BURST_MS = 250;

/** When a line last changed, as `performance.now()`. */
interface Timed {
  changedAt: number;
}

const measureMs = (a: Timed, b: Timed) => Math.abs(a.changedAt - b.changedAt);
const findClosest = <T extends Timed>(line: Timed, others: T[]): T | undefined =>
  [...others].sort((a, b) => measureMs(a, line) - measureMs(b, line))[0];

/** When each of a text's lines last changed, where that is known. */
const listTimes = (text: Text): number[] =>
  listKnownLines(text)
    .filter((line) => text.served || !wasInFirstRead(line))
    .map(({ changedAt }) => changedAt + text.offset)
    .sort((a, b) => a - b);

/** Of these sorted times, those that come after a pause. */
const listAfterPause = (times: number[], isPause: (ms: number) => boolean) =>
  times.filter((time, at) => isPause(time - (times[at - 1] ?? START.time)));

/** The times at which writing began again, after a pause in both languages. */
function listStarts(own: number[], other: number[]): number[] {
  const times = [...own, ...other].sort((a, b) => a - b);
  return listAfterPause(times, (ms) => ms > TRANSLATION_MS);
}

/** Which text usually comes first after a pause, as an original does: 1 for `ownText`, -1 for `otherText`, else 0. */
export function findLead(ownText: Text, otherText: Text): number {
  const own = listTimes(ownText);
  const other = listTimes(otherText);
  const votes = listStarts(own, other).map((start) => {
    const findFirst = (times: number[]) => times.find((time) => time >= start) ?? Number.NaN;
    const lag = findFirst(other) - findFirst(own);
    return Math.abs(lag) > BURST_MS && Math.abs(lag) <= TRANSLATION_MS ? Math.sign(lag) : 0;
  });
  return Math.sign(votes.reduce((sum, vote) => sum + vote, 0));
}

/** The index of the first line that came together with this one. */
function findBurstStart(lines: Timed[], index: number): number {
  const previous = lines[index - 1];
  const line = lines[index];
  return previous && line && measureMs(previous, line) < BURST_MS ? findBurstStart(lines, index - 1) : index;
}

/**
 * The translation of `own[index]` among `others`: the closest in time or, in a burst, the one at the same rank.
 * One that is more likely another line's is only taken once the wait is over. `lead` comes from `findLead`.
 */
export function findTranslation<T extends Timed>(
  own: Timed[],
  index: number,
  others: T[],
  lead: number,
  isWaitOver: boolean,
) {
  const start = findBurstStart(own, index);
  const earlier = own[start - 1];
  const first = own[start];
  const line = own[index];
  if (!first || !line) return undefined;
  const near = others.filter(
    (other) => Math.min(measureMs(other, first), measureMs(other, line)) <= TRANSLATION_MS,
  );
  const measureToEarlier = (other: Timed) => (earlier ? measureMs(other, earlier) : Number.POSITIVE_INFINITY);
  const likely = near.filter((other) => {
    if (lead === 0) return measureToEarlier(other) >= measureMs(other, first);
    // A translation does not come before its original.
    return (other.changedAt - first.changedAt) * lead > -BURST_MS;
  });
  const closest = findClosest(first, likely);
  const atSameRank = closest && likely[findBurstStart(likely, likely.indexOf(closest)) + index - start];
  if (atSameRank || !isWaitOver) return atSameRank;
  const unclaimed = near.filter((other) => measureToEarlier(other) >= BURST_MS);
  return findClosest(line, unclaimed);
}

/** How many of the lines just written in `original` have no translation in `text` yet. */
function countDue(original: Text, text: Text): number {
  const lead = findLead(original, text);
  if (lead < 0) return 0;
  const own = listTimes(original);
  const other = listTimes(text);
  const countSince = (times: number[], since = 0) => times.filter((time) => time >= since).length;
  // There are two signs: fewer lines than the original since the last pause, and bursts since the last translation.
  const resumedAt = lastOf(listStarts(own, other));
  const shortfall = countSince(own, resumedAt) - countSince(other, resumedAt);
  const unanswered = own.filter((time) => time > (lastOf(other) ?? START.time));
  const burstCount = listAfterPause(unanswered, (ms) => ms >= BURST_MS).length;
  // A known translator may be several lines behind, or have made two lines of one. Otherwise, both signs must agree.
  const due = lead > 0 ? Math.max(shortfall, burstCount) : Math.min(shortfall, burstCount);
  return Math.min(due, countSince(own, performance.now() - TRANSLATION_MS));
}

/** For each language that is behind another, how many lines it has still to translate. */
export function countAwaitedTranslations(texts: { lang: string; text: Text }[]): Cleared['awaited'] {
  const counts = texts.map(({ lang, text }): [string, number] => [
    lang,
    Math.max(0, ...texts.map((original) => countDue(original.text, text))),
  ]);
  const due = counts.filter(([, count]) => count > 0);
  return due.length > 0 ? Object.fromEntries(due) : undefined;
}

/**
 * Keeps off the translations that come just after a clear, or just after the live text has resumed. The function
 * that this gives is called at each step, with that event and the place where it fell, and returns a gap whenever
 * more of them have come. `initialId` is the id of the event that the page found as it loaded.
 */
export function watchAwaitedTranslations(lang: string, initialId: string | undefined) {
  let watch: { id: string; place: number; until: number; count: number } | undefined;
  return (event: Cleared | undefined, place: number, text: Text, now: number): Gap | undefined => {
    if (!event || event.endsDrafts) return undefined;
    // Two PCs' clocks may differ, so the event's own time only serves if this page did not see it come.
    const age = event.id === initialId ? Math.max(0, Date.now() - (event.time ?? 0)) : 0;
    if (watch?.id !== event.id) watch = { id: event.id, place, until: now - age + TRANSLATION_MS, count: 0 };
    const { until, count } = watch;
    const due = event.awaited?.[lang] ?? 0;
    if (count >= due) return undefined;
    // A window has no lines, so nothing would say where a translation ends.
    const lines = listPartsAfter(text, watch.place, lang)
      .filter(({ beganAt, slides }) => beganAt <= until && !slides)
      .slice(0, due);
    watch.count = now > until ? due : lines.length;
    const [first] = lines;
    if (!first || lines.length === count) return undefined;
    // With this time, all their words count as reworded: the rest of a draft's sentence stays off too.
    return { after: getFirstPlace(first) - 1, upTo: { place: findLastPlace(lines), time: START.time } };
  };
}
