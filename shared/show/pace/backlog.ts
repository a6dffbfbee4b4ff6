// What to do about words that wait: read faster, and in the end skip.
import { endsSentence } from '../../text/language/sentences';
import type { Word } from './words';

/** Up to this far behind, the pace is kept. Its speed then grows, up to `FASTEST` times the pace. */
const BEHIND_MS = { kept: 7000, fastest: 15_000 };
const FASTEST = 1.6;
/** No word shows later than this. A skip goes well under it, or every other line would be lost. */
const SKIP_MS = { past: 15_000, to: 7000 };

/** How late the latest of the words will show. `ahead` characters are to be read before the first does. */
export function lateness(waiting: Word[], ahead: number, perMs: number, now: number): number {
  let [characters, latest] = [ahead, 0];
  for (const { cameAt, unread } of waiting) {
    latest = Math.max(latest, now - cameAt + characters / perMs);
    characters += unread;
  }
  return latest;
}

/** The factor on the pace, given the lateness at that pace. */
export function speedFor(lateMs: number): number {
  const share = (lateMs - BEHIND_MS.kept) / (BEHIND_MS.fastest - BEHIND_MS.kept);
  return 1 + (FASTEST - 1) * Math.max(0, Math.min(1, share));
}

/**
 * The waiting words to leave out. A line that has begun is finished, and the screen goes on from the
 * start of a recent line. Only a line that is too long by itself is entered at a sentence, or a word.
 */
export function toSkip(waiting: Word[], begun: boolean, lateMs: number, perMs: number): Word[] {
  if (lateMs <= SKIP_MS.past) return [];
  let characters = 0;
  const lasts = [...waiting]
    .reverse()
    .map(({ unread }) => {
      characters += unread;
      return characters / perMs;
    })
    .reverse();
  const firstAfter = (ends: (word: Word) => boolean, withinMs: number) =>
    waiting.findIndex((_, index) => {
      const before = waiting[index - 1];
      return (lasts[index] ?? 0) <= withinMs && (before ? ends(before) : !begun);
    });
  const endsLine = (word: Word) => word.endsLine;
  const lastLine = waiting.slice(0, -1).map(endsLine).lastIndexOf(true) + 1;
  const resume = [
    firstAfter(endsLine, SKIP_MS.to),
    (lasts[lastLine] ?? 0) <= SKIP_MS.past ? lastLine : -1,
    firstAfter(({ text }) => endsSentence(text), SKIP_MS.to),
    firstAfter(() => true, SKIP_MS.to),
  ].find((index) => index >= 0);
  const rest = begun ? waiting.findIndex(endsLine) + 1 : 0;
  const finishes = (lasts[0] ?? 0) - (lasts[rest] ?? 0) <= SKIP_MS.to;
  return waiting.slice(finishes ? rest : 0, resume ?? 0);
}
