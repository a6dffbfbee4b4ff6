// What the pacer does when too many words wait: it goes faster, and in the end skips some.
import { endsSentence } from '../../text/language/sentences';
import type { Word } from './words';

/** The pace is kept up to `from` behind. The speed then grows, and is `FASTEST` times the pace at `to` behind. */
const SPEED_UP_MS = { from: 7000, to: 15_000 };
const FASTEST = 1.6;
/** Words are skipped beyond `limit` behind. A skip goes down to `target`, or every other line would be lost. */
const SKIP_MS = { limit: 15_000, target: 7000 };

/** The longest that any of the words will have waited when it shows. `charactersAhead` are to be read first. */
export function findLateMs(
  waiting: Word[],
  charactersAhead: number,
  charactersPerMs: number,
  now: number,
): number {
  let characters = charactersAhead;
  let lateMs = 0;
  for (const { cameAt, unread } of waiting) {
    lateMs = Math.max(lateMs, now - cameAt + characters / charactersPerMs);
    characters += unread;
  }
  return lateMs;
}

/** By how much to multiply the pace, given how late the text would be at that pace. */
export function findSpeed(lateMs: number): number {
  const share = (lateMs - SPEED_UP_MS.from) / (SPEED_UP_MS.to - SPEED_UP_MS.from);
  return 1 + (FASTEST - 1) * Math.max(0, Math.min(1, share));
}

/** For each word, how long it takes to read from there to the end. */
function listMsToEnd(words: Word[], charactersPerMs: number): number[] {
  const times: number[] = [];
  let characters = 0;
  for (const { unread } of [...words].reverse()) {
    characters += unread;
    times.push(characters / charactersPerMs);
  }
  return times.reverse();
}

/**
 * The waiting words to leave out. A line that has begun is finished, and the screen goes on from the
 * start of a recent line. Only a line that is too long by itself is entered at a sentence, or a word.
 */
export function listWordsToSkip(
  waiting: Word[],
  isMidLine: boolean,
  lateMs: number,
  charactersPerMs: number,
): Word[] {
  if (lateMs <= SKIP_MS.limit) return [];
  const times = listMsToEnd(waiting, charactersPerMs);
  const msFrom = (index: number) => times[index] ?? 0;
  /** The first word that is near enough to the end, and that follows a break of this kind. */
  const findFirstAfter = (isBreak: (word: Word) => boolean) =>
    waiting.findIndex((_, index) => {
      const previous = waiting[index - 1];
      return msFrom(index) <= SKIP_MS.target && (previous ? isBreak(previous) : !isMidLine);
    });
  const endsLine = (word: Word) => word.endsLine;
  const lastLineStart = waiting.slice(0, -1).map(endsLine).lastIndexOf(true) + 1;
  const skipEnd = [
    findFirstAfter(endsLine),
    msFrom(lastLineStart) <= SKIP_MS.limit ? lastLineStart : -1,
    findFirstAfter(({ text }) => endsSentence(text)),
    findFirstAfter(() => true),
  ].find((index) => index >= 0);
  const begunLineEnd = isMidLine ? waiting.findIndex(endsLine) + 1 : 0;
  const hasTimeToFinish = msFrom(0) - msFrom(begunLineEnd) <= SKIP_MS.target;
  return waiting.slice(hasTimeToFinish ? begunLineEnd : 0, skipEnd ?? 0);
}
