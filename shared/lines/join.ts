// Drafts become final in order: a row that the history gains is the oldest draft that has not joined yet.
// Its words only choose among several.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { sentenceEnds } from '../text/language/sentences';
import { linesUp } from './compare';
import { findLostWords } from './departed';
import {
  type Draft,
  type Drafts,
  inPlaceOrder,
  isAmong,
  isUnjoined,
  JOIN_MS,
  STILL_MS,
  UNJOINED_LINES,
} from './drafts';
import { type Counter, firstPlaceOf, type Line, lastPlaceOf, newLine, type Said } from './line';
import { findOrigins } from './origins';
import { lastChange } from './text';
import { makeLines } from './versions';
import { keysOf } from './words';

/** Of many rows added at once, the drafts can only be the first ones. */
const COMPARED_ROWS = 20;
/** How long before a line of the history the current file's texts count as its drafts. */
const EARLIER_DRAFTS_MS = 120_000;

/** Gives a test of whether a row is a draft's final by their order alone. */
function mayBeFinalOf({ departed, drafts }: Drafts, now: number) {
  const lastLeftAt = lastOf(departed.filter(({ isOver }) => !isOver))?.since ?? now;
  const leftLately = departed.filter(({ isOver, since }) => !isOver && lastLeftAt - since < STILL_MS);
  return (line: Line, row: Row) => {
    const isInFile = drafts.includes(line);
    if (!isInFile && !leftLately.some((each) => each.line === line)) return false;
    const isOver = isInFile && now - lastChange(drafts) >= STILL_MS;
    // One that has only just been written is the next draft, written first.
    const isNext = now - Math.min(...line.times) <= JOIN_MS;
    return (
      !(isOver || isNext) || linesUp(keysOf(line.text), keysOf(row.text.slice(0, sentenceEnds(row.text)[0])))
    );
  };
}

/** Lines that will not be kept only go to the transcript, so their words are not counted. */
function makeLaterLines(rows: Row[], counter: Counter): Line[] {
  const firstKept = rows.length - LIMITS.keptLines;
  return rows.map((row, index) => newLine(row, false, counter, index < firstKept ? 1 : undefined));
}

/** The drafts that have joined are hidden. So is one that was over when another line joined in its stead. */
function hideJoined({ drafts }: Drafts, rows: Row[], origins: Line[][], now: number): Drafts['drafts'] {
  const lastJoined = findLastIndex(drafts, (draft) => isAmong(draft, origins.flat()));
  const isOver = (draft: Draft) => isUnjoined(draft) && now - draft.changedAt >= STILL_MS;
  const passedOver = lastOf(origins)?.length === 0 ? drafts.slice(lastJoined + 1).find(isOver) : undefined;
  return drafts.map((draft) => {
    const final =
      draft === passedOver ? lastOf(rows) : rows[findLastIndex(origins, (own) => isAmong(draft, own))];
    return final && isUnjoined(draft) ? { ...draft, joinedAs: final.text, joinedAt: now } : draft;
  });
}

/**
 * The history has grown, so what had left the current file was drafts, and is taken out of the transcript.
 * That is not so for a writer that has shown that it keeps none: someone else has added to the history.
 */
function takeBackDrafts<T extends Drafts>(state: T, now: number): { state: T; said: Said[] } {
  const lastFinal = state.unjoined.length === UNJOINED_LINES ? lastOf(state.unjoined) : undefined;
  const since = Math.max(now - EARLIER_DRAFTS_MS, lastFinal?.changedAt ?? Number.NEGATIVE_INFINITY);
  const left = state.gone.filter(({ open, changedAt }) => open && changedAt > since);
  const windows = state.keepsHistory
    ? []
    : state.drafts.filter(({ slides, beganAt }) => slides && beganAt > since);
  return {
    state: {
      ...state,
      keepsHistory: true,
      unjoined: [],
      gone: state.gone.flatMap((line) =>
        left.includes(line) ? [] : line.open ? { ...line, open: false } : line,
      ),
      departed: state.departed.filter(({ line }) => !lastFinal || line.changedAt > since),
    },
    said: [...left, ...windows].map((line) => ({ line, start: 0, end: 0, replaces: true })),
  };
}

/** Gives a final line for each row that the history has gained. */
export function joinDrafts<T extends Drafts>(before: T, added: Row[], counter: Counter) {
  const { state, said } = takeBackDrafts(before, counter.now);
  const rows = added.slice(0, COMPARED_ROWS);
  const waiting = inPlaceOrder([
    ...state.departed.map(({ line }) => line),
    ...state.drafts.filter(isUnjoined),
  ]);
  const origins = findOrigins(waiting, rows, mayBeFinalOf(state, counter.now));
  const drafts = hideJoined(state, rows, origins, counter.now);
  const next = drafts.find((draft) => isUnjoined(draft) && firstPlaceOf(draft) > lastPlaceOf(origins.flat()));
  const finals = makeLines(rows, origins, counter, next).map(
    (line, index): Line => ({
      ...line,
      open: false,
      slides: undefined,
      wasDraft: origins[index]?.[0] && true,
    }),
  );
  const joined = waiting.filter((line) => isAmong(line, origins.flat()));
  // A draft that a later one has overtaken will get no final.
  const reached = Math.max(...finals.map(firstPlaceOf));
  const departed = state.departed.filter(
    ({ line }) => !joined.includes(line) && firstPlaceOf(line) > reached,
  );
  return {
    state: {
      ...state,
      drafts,
      departed: [...departed, ...findLostWords(joined, finals, counter)],
    },
    finals: [...finals, ...makeLaterLines(added.slice(COMPARED_ROWS), counter)],
    said,
  };
}
