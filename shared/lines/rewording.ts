// Whether other words in the current file are the same line, reworded, or the next one.
import { lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import {
  align,
  changesClosingNumber,
  commonCount,
  mostlyIn,
  sameWords,
  slidCount,
  startsWith,
  TELLING_WORDS,
} from './compare';
import type { Line } from './line';
import {
  ABOUT_A_SECOND,
  type Draft,
  isDoubtful,
  JOIN_MS,
  looksFinished,
  STILL_MS,
  type Tracking,
} from './state';
import { lastChange } from './text';
import { isPunctuated, keysOf } from './words';

/** A shorter draft does not wait for its final: recognisers try out such beginnings, and drop them. */
const WAITING_WORDS = 4;
/** After this long, a writer with no history has stopped correcting its line. */
const CORRECTING_MS = 2000;

export const isWorthWaitingFor = ({ places }: Line) => places.length >= WAITING_WORDS;

const isOneOfSeveral = ({ keepsHistory, drafts }: Tracking) => keepsHistory && drafts.length > 1;

/** How long a draft has stood. A recogniser that is busy with a later one has not done with it. */
export const stillFor = (draft: Line, step: Tracking) =>
  step.time - (isOneOfSeveral(step) ? lastChange(step.drafts) : draft.changedAt);

/** Whether a row that is not like the draft that it has replaced is that draft all the same: `Él`, then `Compra`. */
export function isRewording(draft: Line, row: Row, step: Tracking): boolean {
  const { time, keepsHistory, isDeclared } = step;
  const stoodMs = stillFor(draft, step);
  if (stoodMs >= STILL_MS) return false;
  if (row.text.startsWith(draft.text)) return true;
  if (!isOneOfSeveral(step) && looksFinished(draft, time) && isPunctuated(row)) return false;
  const isMuchShorter = isWorthWaitingFor(draft) && keysOf(row.text).length * 2 <= draft.places.length;
  if (keepsHistory) return isDeclared || !isMuchShorter;
  const isUnfinished = !isPunctuated(draft) || row.trailsOff === true;
  return draft.trailsOff === true || (isUnfinished && (isDeclared || stoodMs <= ABOUT_A_SECOND.most));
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
  const before = keysOf(line.text);
  const after = keysOf(row.text);
  if (sameWords(before, after) || row.text.startsWith(`${line.text} `)) return false;
  if (slidCount(before, after, line.slides) > 0) return false;
  const isGrowing = row.text.startsWith(line.text) && now - line.changedAt < ABOUT_A_SECOND.least;
  if (changesClosingNumber(before, after)) return !isGrowing;
  if (isPunctuated(line)) return looksFinished(line, now) && !row.trailsOff;
  return (
    now - line.changedAt >= CORRECTING_MS && !line.trailsOff && !isPunctuated(row) && !goesOn(before, after)
  );
}

/** Whether a draft that has joined is only being brought closer to its final, in its own file. */
export function catchesUp(draft: Draft, row: Row, now: number): boolean {
  const { text, joinedAs = '', joinedAt = 0 } = draft;
  const final = keysOf(joinedAs);
  const distance = (keys: string[]) => keys.length + final.length - 2 * commonCount(keys, final);
  const before = keysOf(text);
  const after = keysOf(row.text);
  // It had grown before it joined, and its file has been read last.
  const hasGrown = before[0] === after[0] && after.length >= before.length && mostlyIn(before, after);
  if (hasGrown && !isDoubtful(draft) && now - joinedAt <= JOIN_MS) return true;
  return sameWords(final, after) || (mostlyIn(final, after) && distance(after) < distance(before));
}

/** Whether a row goes on from a draft that had been taken to have joined. */
export function outgrows(draft: Draft, row: Row): boolean {
  const before = keysOf(draft.text);
  const after = keysOf(row.text);
  if (isDoubtful(draft) && mostlyIn(before, after)) return true;
  return (
    (before.length >= TELLING_WORDS && startsWith(after, before)) ||
    slidCount(before, after, draft.slides) > 0
  );
}

/** Whether a row is a final line as it stood in the current file, before its punctuation and its figures. */
export function isDraftOf(final: Line, row: Row): boolean {
  const finalKeys = keysOf(final.text);
  const keys = keysOf(row.text);
  if (sameWords(finalKeys, keys)) return true;
  const isAlike = mostlyIn(finalKeys, keys) && commonCount(finalKeys, keys) * 3 >= keys.length;
  return isPunctuated(final) && !isPunctuated(row) && isAlike && !changesClosingNumber(keys, finalKeys);
}
