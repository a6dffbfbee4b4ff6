// Tells whether new words in the current file are the same line, reworded, or the next one.
import { lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import {
  align,
  changesClosingNumber,
  countCommonWords,
  countSlidWords,
  isMostlyIn,
  sameWords,
  startsWith,
  TELLING_WORDS,
} from './compare';
import type { Line } from './line';
import {
  ABOUT_A_SECOND,
  type Draft,
  isDoubtfulJoin,
  JOIN_MS,
  looksFinished,
  STILL_MS,
  type WorkingTracker,
} from './state';
import { findLastChange } from './text';
import { isPunctuated, listWordKeys } from './words';

/** A shorter draft does not wait for its final: recognisers try out such beginnings, and drop them. */
const WAITING_WORDS = 4;
/** After this long, a writer with no history has stopped correcting its line. */
const CORRECTING_MS = 2000;

export const isWorthWaitingFor = ({ places }: Line) => places.length >= WAITING_WORDS;

const isOneOfSeveral = ({ keepsHistory, drafts }: WorkingTracker) => keepsHistory && drafts.length > 1;

/** How long a draft has stood unchanged. Of several drafts, none is still while the recogniser works on any of them. */
export const measureStillMs = (draft: Line, step: WorkingTracker) =>
  step.time - (isOneOfSeveral(step) ? findLastChange(step.drafts) : draft.changedAt);

/** Whether a row rewords the draft that it replaces, though their words differ: `Él` may become `Compra`. */
export function isRewording(draft: Line, row: Row, step: WorkingTracker): boolean {
  const { time, keepsHistory, isDeclared } = step;
  const stillMs = measureStillMs(draft, step);
  if (stillMs >= STILL_MS) return false;
  if (row.text.startsWith(draft.text)) return true;
  const areBothFinished = looksFinished(draft, time) && isPunctuated(row);
  if (areBothFinished && !isOneOfSeveral(step)) return false;
  const isMuchShorter = isWorthWaitingFor(draft) && listWordKeys(row.text).length * 2 <= draft.places.length;
  if (keepsHistory) return isDeclared || !isMuchShorter;
  if (draft.trailsOff) return true;
  const isUnfinished = !isPunctuated(draft) || row.trailsOff === true;
  return isUnfinished && (isDeclared || stillMs <= ABOUT_A_SECOND.most);
}

/** Whether `after` has the last word of `before`, or finishes it, and goes on from there. */
function goesOn(before: string[], after: string[]): boolean {
  const [from, to] = lastOf(align(before, after)) ?? [-1, -1];
  if (from === before.length - 1) return to < after.length - 1;
  return from === before.length - 2 && after[to + 1]?.startsWith(lastOf(before) ?? '') === true;
}

/**
 * Whether, for a writer with no history, a row is the next line however like this one it is:
 * `Question 2` after `Question 1`, or `Who votes against?` a second after `Who votes for?`.
 */
export function isNextLine(line: Line, row: Row, now: number): boolean {
  const before = listWordKeys(line.text);
  const after = listWordKeys(row.text);
  if (sameWords(before, after) || row.text.startsWith(`${line.text} `)) return false;
  if (countSlidWords(before, after, line.slides) > 0) return false;
  const isGrowing = row.text.startsWith(line.text) && now - line.changedAt < ABOUT_A_SECOND.least;
  if (changesClosingNumber(before, after)) return !isGrowing;
  if (isPunctuated(line)) return looksFinished(line, now) && !row.trailsOff;
  if (line.trailsOff || isPunctuated(row)) return false;
  return now - line.changedAt >= CORRECTING_MS && !goesOn(before, after);
}

/** Whether a draft that has joined is only being brought closer to its final, in its own file. */
export function catchesUp(draft: Draft, row: Row, now: number): boolean {
  const { text, joinedAs = '', joinedAt = Number.NEGATIVE_INFINITY } = draft;
  const final = listWordKeys(joinedAs);
  const countDifferences = (keys: string[]) => keys.length + final.length - 2 * countCommonWords(keys, final);
  const before = listWordKeys(text);
  const after = listWordKeys(row.text);
  // The draft may have grown just before it joined, if the history was read ahead of the current file.
  const hasGrown = before[0] === after[0] && after.length >= before.length && isMostlyIn(before, after);
  if (hasGrown && !isDoubtfulJoin(draft) && now - joinedAt <= JOIN_MS) return true;
  return (
    sameWords(final, after) ||
    (isMostlyIn(final, after) && countDifferences(after) < countDifferences(before))
  );
}

/** Whether a row goes on from a draft that was thought to have joined, which shows that it had not. */
export function outgrows(draft: Draft, row: Row): boolean {
  const before = listWordKeys(draft.text);
  const after = listWordKeys(row.text);
  if (isDoubtfulJoin(draft) && isMostlyIn(before, after)) return true;
  if (before.length >= TELLING_WORDS && startsWith(after, before)) return true;
  return countSlidWords(before, after, draft.slides) > 0;
}

/** Whether a row is a final as it stood in the current file: `we sold twenty five hives` for `We sold 25 hives.` */
export function isDraftVersion(row: Row, final: Line): boolean {
  const finalKeys = listWordKeys(final.text);
  const keys = listWordKeys(row.text);
  if (sameWords(finalKeys, keys)) return true;
  const isAlike = isMostlyIn(finalKeys, keys) && countCommonWords(finalKeys, keys) * 3 >= keys.length;
  return isPunctuated(final) && !isPunctuated(row) && isAlike && !changesClosingNumber(keys, finalKeys);
}
