// Drafts become final in order: a row that the history gains is the oldest draft that has not joined yet.
// Its words only choose among several.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { findSentenceEnds } from '../text/language/sentences';
import { linesUp } from './compare';
import { findLostWords } from './departed';
import { createLine, findLastPlace, getFirstPlace, type Line, type SaidPart } from './line';
import { findOrigins } from './origins';
import {
  type Draft,
  isAmong,
  isUnjoined,
  JOIN_MS,
  STILL_MS,
  sortByPlace,
  UNJOINED_LINES,
  type WorkingTracker,
} from './state';
import { findLastChange } from './text';
import { makeLines } from './versions';
import { listWordKeys } from './words';

/** Of many rows added at once, the drafts can only be the first ones. */
const COMPARED_ROWS = 20;
/** When the history grows, the lines that left the current file within this time turn out to have been drafts. */
const EARLIER_DRAFTS_MS = 120_000;

/** Whether a departed draft is still due a final. One that left 3 s before the last such draft is not. */
function isDue(line: Line, { departed, time }: WorkingTracker): boolean {
  const waiting = departed.filter(({ isOver }) => !isOver);
  const lastDeparture = lastOf(waiting)?.since ?? time;
  return waiting.some((each) => each.line === line && lastDeparture - each.since < STILL_MS);
}

/** Whether a row may be a draft's final by their order. A draft that is too old or too new must also be like the row. */
function mayBeFinal(line: Line, row: Row, step: WorkingTracker): boolean {
  const { drafts, time } = step;
  const isInFile = drafts.includes(line);
  if (!isInFile && !isDue(line, step)) return false;
  const isOver = isInFile && time - findLastChange(drafts) >= STILL_MS;
  // Some writers put the next draft in the current file just before they append the final.
  const isNext = time - Math.min(...line.times) <= JOIN_MS;
  if (!isOver && !isNext) return true;
  const firstSentence = row.text.slice(0, findSentenceEnds(row.text)[0]);
  return linesUp(listWordKeys(line.text), listWordKeys(firstSentence));
}

/** Hides the drafts that have joined. If the last row is no draft's final, the next draft that was over is hidden too. */
function hideJoined({ drafts, time }: WorkingTracker, rows: Row[], origins: Line[][]): Draft[] {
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
 * The history has grown, so the lines that had left the current file were drafts: this takes them out of the
 * transcript. Those of a writer that had shown that it keeps no history stay, since someone else has added to it.
 */
function withdrawDrafts(step: WorkingTracker) {
  const lastFinal = step.unjoined[UNJOINED_LINES - 1];
  const since = Math.max(step.time - EARLIER_DRAFTS_MS, lastFinal?.changedAt ?? Number.NEGATIVE_INFINITY);
  const formerDrafts = step.gone.filter(({ open, changedAt }) => open && changedAt > since);
  const windows = step.drafts.filter(
    ({ slides, beganAt }) => !step.keepsHistory && slides && beganAt > since,
  );
  step.said = [
    ...step.said,
    ...[...formerDrafts, ...windows].map((line): SaidPart => ({ line, start: 0, end: 0, replaces: true })),
  ];
  step.gone = step.gone
    .filter((line) => !formerDrafts.includes(line))
    .map((line) => (line.open ? { ...line, open: false } : line));
  step.departed = step.departed.filter(({ line }) => !lastFinal || line.changedAt > since);
  step.keepsHistory = true;
  step.unjoined = [];
}

/**
 * Lines for rows that had no draft. Those too far up to be kept only go to the transcript, so their words
 * are not counted.
 */
function createFinals(rows: Row[], step: WorkingTracker): Line[] {
  const firstKept = rows.length - LIMITS.keptLines;
  return rows.map((row, index) => createLine(row, false, step, index < firstKept ? 1 : undefined));
}

/** Gives a final line for each row that the history has gained. */
export function joinDrafts(step: WorkingTracker, added: Row[]): Line[] {
  withdrawDrafts(step);
  const rows = added.slice(0, COMPARED_ROWS);
  const waiting = sortByPlace([...step.departed.map(({ line }) => line), ...step.drafts.filter(isUnjoined)]);
  const origins = findOrigins(waiting, rows, (line, row) => mayBeFinal(line, row, step));
  step.drafts = hideJoined(step, rows, origins);
  const nextDraft = step.drafts.find(
    (draft) => isUnjoined(draft) && getFirstPlace(draft) > findLastPlace(origins.flat()),
  );
  const finals = makeLines(rows, origins, step, nextDraft).map((line, index) => ({
    ...line,
    open: false,
    slides: undefined,
    wasDraft: origins[index]?.length ? true : undefined,
  }));
  const joinedDrafts = waiting.filter((line) => isAmong(line, origins.flat()));
  // A draft that a later one has overtaken will get no final.
  const lastFinalStart = Math.max(...finals.map(getFirstPlace));
  step.departed = [
    ...step.departed.filter(
      ({ line }) => !joinedDrafts.includes(line) && getFirstPlace(line) > lastFinalStart,
    ),
    ...findLostWords(joinedDrafts, finals, step),
  ];
  return [...finals, ...createFinals(added.slice(COMPARED_ROWS), step)];
}
