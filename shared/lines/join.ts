// Drafts become final in order: a row that the history gains is the oldest draft that has not joined yet.
// Its words only choose among several.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { sentenceEnds } from '../text/language/sentences';
import { linesUp } from './compare';
import { findLostWords } from './departed';
import { firstPlaceOf, type Line, lastPlaceOf, newLine, type Said } from './line';
import { findOrigins } from './origins';
import {
  type Draft,
  inPlaceOrder,
  isAmong,
  isUnjoined,
  JOIN_MS,
  STILL_MS,
  type Tracking,
  UNJOINED_LINES,
} from './state';
import { lastChange } from './text';
import { makeLines } from './versions';
import { keysOf } from './words';

/** Of many rows added at once, the drafts can only be the first ones. */
const COMPARED_ROWS = 20;
/** How long before a line of the history the current file's texts count as its drafts. */
const EARLIER_DRAFTS_MS = 120_000;

/** Whether a row is a draft's final by their order alone. */
function mayBeFinal(line: Line, row: Row, { departed, drafts, time }: Tracking): boolean {
  const due = departed.filter(({ isOver }) => !isOver);
  const leftLately = due.filter(({ since }) => (lastOf(due)?.since ?? time) - since < STILL_MS);
  const isInFile = drafts.includes(line);
  if (!isInFile && !leftLately.some((each) => each.line === line)) return false;
  const isOver = isInFile && time - lastChange(drafts) >= STILL_MS;
  // One that has only just been written is the next draft, written first.
  const isNext = time - Math.min(...line.times) <= JOIN_MS;
  const firstSentence = row.text.slice(0, sentenceEnds(row.text)[0]);
  return !(isOver || isNext) || linesUp(keysOf(line.text), keysOf(firstSentence));
}

/** The drafts that have joined are hidden. So is one that was over when another line joined in its stead. */
function hideJoined({ drafts, time }: Tracking, rows: Row[], origins: Line[][]): Draft[] {
  const lastJoined = findLastIndex(drafts, (draft) => isAmong(draft, origins.flat()));
  const isOver = (draft: Draft) => isUnjoined(draft) && time - draft.changedAt >= STILL_MS;
  const passedOver = lastOf(origins)?.length === 0 ? drafts.slice(lastJoined + 1).find(isOver) : undefined;
  return drafts.map((draft) => {
    const final =
      draft === passedOver ? lastOf(rows) : rows[findLastIndex(origins, (own) => isAmong(draft, own))];
    return final && isUnjoined(draft) ? { ...draft, joinedAs: final.text, joinedAt: time } : draft;
  });
}

/**
 * The history has grown, so what had left the current file was drafts, and is taken out of the transcript.
 * That is not so for a writer that has shown that it keeps none: someone else has added to the history.
 */
function takeBackDrafts(step: Tracking) {
  const lastFinal = step.unjoined[UNJOINED_LINES - 1];
  const since = Math.max(step.time - EARLIER_DRAFTS_MS, lastFinal?.changedAt ?? Number.NEGATIVE_INFINITY);
  const left = step.gone.filter(({ open, changedAt }) => open && changedAt > since);
  const windows = step.drafts.filter(
    ({ slides, beganAt }) => !step.keepsHistory && slides && beganAt > since,
  );
  step.said = [
    ...step.said,
    ...[...left, ...windows].map((line): Said => ({ line, start: 0, end: 0, replaces: true })),
  ];
  step.gone = step.gone
    .filter((line) => !left.includes(line))
    .map((line) => (line.open ? { ...line, open: false } : line));
  step.departed = step.departed.filter(({ line }) => !lastFinal || line.changedAt > since);
  step.keepsHistory = true;
  step.unjoined = [];
}

/** Gives a final line for each row that the history has gained. */
export function joinDrafts(step: Tracking, added: Row[]): Line[] {
  takeBackDrafts(step);
  const rows = added.slice(0, COMPARED_ROWS);
  const waiting = inPlaceOrder([...step.departed.map(({ line }) => line), ...step.drafts.filter(isUnjoined)]);
  const origins = findOrigins(waiting, rows, (line, row) => mayBeFinal(line, row, step));
  step.drafts = hideJoined(step, rows, origins);
  const next = step.drafts.find(
    (draft) => isUnjoined(draft) && firstPlaceOf(draft) > lastPlaceOf(origins.flat()),
  );
  const finals = makeLines(rows, origins, step, next).map((line, index) => ({
    ...line,
    open: false,
    slides: undefined,
    wasDraft: origins[index]?.[0] && true,
  }));
  const joined = waiting.filter((line) => isAmong(line, origins.flat()));
  // A draft that a later one has overtaken will get no final.
  const reached = Math.max(...finals.map(firstPlaceOf));
  step.departed = [
    ...step.departed.filter(({ line }) => !joined.includes(line) && firstPlaceOf(line) > reached),
    ...findLostWords(joined, finals, step),
  ];
  // Lines that will not be kept only go to the transcript, so their words are not counted.
  const later = added.slice(COMPARED_ROWS);
  const firstKept = later.length - LIMITS.keptLines;
  return [
    ...finals,
    ...later.map((row, index) => newLine(row, false, step, index < firstKept ? 1 : undefined)),
  ];
}
