// Drafts become final in order: a row that the history gains is the oldest draft that has not joined yet.
// Its words only choose among several.
import { LIMITS } from '../base/limits';
import { findLastIndex, lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { linesUp } from './compare';
import {
  type Draft,
  type Drafts,
  findLostEndings,
  inPlaceOrder,
  isAmong,
  isDoubtful,
  isOpen,
  JOIN_MS,
  STILL_MS,
  UNJOINED_LINES,
} from './drafts';
import { type Counter, firstPlaceOf, type Line, lastPlaceOf, newLine, type Said, withNewId } from './line';
import { findSources } from './sources';
import { lastChange } from './text';
import { makeLines } from './versions';
import { keysOf } from './words';

/** Of many rows added at once, the drafts can only be the first ones. */
const COMPARED_ROWS = 20;
/** How long before a line of the history the current file's texts count as its drafts. */
const EARLIER_DRAFTS_MS = 120_000;

/**
 * Whether a row is a draft's final, though their words do not say so. It is not if the draft was over, or
 * has only just been written: that is the next one, written first.
 */
function isDueFor({ departed, drafts }: Drafts, now: number) {
  return (line: Line, row: Row) => {
    const left = departed.find((each) => each.line === line);
    if (left ? left.isOver : !drafts.includes(line)) return false;
    const isStill = !left && now - lastChange(drafts) >= STILL_MS;
    const isNext = now - Math.min(...line.times) <= JOIN_MS;
    return !(isStill || isNext) || linesUp(keysOf(line.text), keysOf(row.text));
  };
}

/** The lines that may yet get a final. */
const listWaiting = ({ departed, drafts }: Drafts, counter: Counter) =>
  inPlaceOrder([
    ...departed.map(({ line }) => line),
    ...drafts.filter(isOpen),
    ...drafts.filter(isDoubtful).map((draft) => withNewId(draft, counter)),
  ]);

/** Lines that will not be kept only go to the transcript, so their words are not counted. */
function makeLaterLines(rows: Row[], counter: Counter): Line[] {
  const firstKept = rows.length - LIMITS.keptLines;
  return rows.map((row, index) => newLine(row, false, counter, index < firstKept ? 1 : undefined));
}

/** The drafts that have joined are hidden. So is one that was over when another line joined in its stead. */
function hideJoined({ drafts }: Drafts, rows: Row[], sources: Line[][], now: number): Drafts['drafts'] {
  const lastJoined = findLastIndex(drafts, (draft) => isAmong(draft, sources.flat()));
  const isOver = (draft: Draft) => isOpen(draft) && now - draft.changedAt >= STILL_MS;
  const passedOver = lastOf(sources)?.length === 0 ? drafts.slice(lastJoined + 1).find(isOver) : undefined;
  return drafts.map((draft) => {
    const final =
      draft === passedOver ? lastOf(rows) : rows[findLastIndex(sources, (own) => isAmong(draft, own))];
    return final && isOpen(draft) ? { ...draft, joinedAs: final.text } : draft;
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
  const waiting = listWaiting(state, counter);
  const sources = findSources(waiting, rows, isDueFor(state, counter.now));
  const drafts = hideJoined(state, rows, sources, counter.now);
  const next = drafts.find((draft) => isOpen(draft) && firstPlaceOf(draft) > lastPlaceOf(sources.flat()));
  const finals = makeLines(rows, sources, counter, next).map(
    (line, index): Line => ({
      ...line,
      open: false,
      slides: undefined,
      wasDraft: sources[index]?.[0] && true,
    }),
  );
  const joined = waiting.filter((line) => isAmong(line, sources.flat()));
  // A draft that a later one has overtaken will get no final.
  const reached = Math.max(...finals.map(firstPlaceOf));
  const departed = state.departed.filter(
    ({ line }) => !joined.includes(line) && firstPlaceOf(line) > reached,
  );
  return {
    state: {
      ...state,
      drafts,
      departed: [...departed, ...findLostEndings(joined, finals, counter)],
    },
    finals: [...finals, ...makeLaterLines(added.slice(COMPARED_ROWS), counter)],
    said,
  };
}
