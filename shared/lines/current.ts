// Takes the drafts to the rows that the current file now holds.
import type { Row } from '../text/files/reading';
import { align, mostlyIn, slidCount } from './compare';
import { depart, findLostStart, findLostWords, findReturning, noteEmptying } from './departed';
import {
  type Draft,
  type Drafts,
  inPlaceOrder,
  isAmong,
  isUnjoined,
  looksFinished,
  UNJOINED_LINES,
} from './drafts';
import { type Counter, inRow, type Line, saidWhole, withNewId } from './line';
import { findOrigins } from './origins';
import { catchesUp, isNextLine, isRewording, outgrows, type Writing } from './rewording';
import { makeLines } from './versions';
import { findSlidOut } from './window';
import { keysOf, keysOfAll } from './words';

/** Drafts and the rows that have replaced them, then a draft that has not changed. */
interface Change {
  before: Draft[];
  rows: Row[];
  below?: Draft;
}

/** Splits the file at its unchanged rows. Of two equal drafts, it is the first that leaves. */
function splitChanges(drafts: Draft[], rows: Row[]): Change[] {
  const texts = (list: Row[]) => list.map(({ text }) => text);
  const fromTheEnd = () =>
    align(texts(drafts).reverse(), texts(rows).reverse())
      .map(([from, to]) => [drafts.length - 1 - from, rows.length - 1 - to])
      .reverse();
  const unchanged = rows.length < drafts.length ? fromTheEnd() : align(texts(drafts), texts(rows));
  return [...unchanged, [drafts.length, rows.length]].map(([from = 0, to = 0], index) => {
    const [lastFrom = -1, lastTo = -1] = unchanged[index - 1] ?? [];
    const draft = drafts[from];
    const row = rows[to];
    const below = draft && row && inRow(draft, row);
    return { before: drafts.slice(lastFrom + 1, from), rows: rows.slice(lastTo + 1, to), below };
  });
}

/** Matches one block of changed rows to the drafts that stood there, and to those that may be coming back. */
function followChange({ before, rows, below }: Change, state: Drafts, writing: Writing, counter: Counter) {
  const { now, keepsHistory, isDeclared } = writing;
  const [top] = rows;
  const shown = before.filter(isUnjoined);
  const hidden = before.filter((draft) => !isUnjoined(draft));
  const isShownDraft = (row: Row) => shown.some(({ text }) => mostlyIn(keysOf(text), keysOf(row.text)));
  const catchingUp = top && !isShownDraft(top) && hidden.find((draft) => catchesUp(draft, top, now));
  const caughtUp = catchingUp ? [{ ...catchingUp, ...makeLines([top], [[catchingUp]], counter)[0] }] : [];
  const newRows = catchingUp ? rows.slice(1) : rows;

  const isOnlyLine = !keepsHistory && !isDeclared && state.drafts.length === 1 && newRows.length === 1;
  const candidates = shown.filter((line) => !(isOnlyLine && top && isNextLine(line, top, now)));
  const reopened = hidden.filter(
    (draft) => draft !== catchingUp && newRows.some((row) => outgrows(draft, row)),
  );
  const returned = [
    ...reopened.map((draft) => withNewId(draft, counter)),
    ...findReturning(state.departed, [...reopened, ...shown], newRows),
  ];
  const origins = findOrigins(
    returned.length > 0 ? inPlaceOrder([...returned, ...candidates]) : candidates,
    newRows,
    (line, row) => candidates.includes(line) && isRewording(line, row, writing),
  );
  const lines = makeLines(newRows, origins, counter, below && isUnjoined(below) ? below : undefined);
  const continued = shown.filter((line) => isAmong(line, origins.flat()));
  const slid = slidCount(keysOfAll(shown), keysOfAll(newRows), shown[0]?.slides);
  return {
    drafts: [...caughtUp, ...lines, ...(below ? [below] : [])],
    left: shown.flatMap((line) =>
      lines[0] && continued.includes(line) ? findLostStart(line, lines[0], counter) : line,
    ),
    returned,
    lost: findLostWords(continued, lines, counter),
    slidOut: findSlidOut(shown, slid, keysOfAll(newRows)[0]).filter(({ line }) => continued.includes(line)),
  };
}

/**
 * With no history, a line is final as it leaves. With one, a line that looks finished is noted too, until
 * the history grows and takes it back: if that never happens, the writer keeps none any more.
 */
export function followCurrent<T extends Drafts>(
  state: T,
  rows: Row[],
  isDeclared: boolean,
  counter: Counter,
) {
  const { keepsHistory } = state;
  const writing = { now: counter.now, keepsHistory, drafts: state.drafts, isDeclared };
  const outcomes = splitChanges(state.drafts, rows).map((change) =>
    followChange(change, state, writing, counter),
  );
  const drafts = outcomes.flatMap((outcome) => outcome.drafts);
  const left = outcomes.flatMap((outcome) => outcome.left);
  const returned: Line[] = outcomes.flatMap((outcome) => outcome.returned);
  const departed = [
    ...state.departed.filter(({ line }) => !returned.some(({ places }) => places === line.places)),
    ...left.map((line) => depart(line, drafts, writing)),
    ...outcomes.flatMap(({ lost }) => lost),
  ];
  const finished = left.filter((line) => looksFinished(line, counter.now));
  const ended = keepsHistory ? finished : left;
  // A recogniser may give up one of its drafts, or send several to the history at once.
  const missed = left.length === state.drafts.length ? finished.slice(-1) : [];
  const unjoined = [...state.unjoined, ...missed].slice(-UNJOINED_LINES);
  return {
    state: {
      ...state,
      drafts,
      departed: noteEmptying(departed, drafts),
      gone: [...state.gone, ...ended],
      keepsHistory: keepsHistory && unjoined.length < UNJOINED_LINES,
      unjoined,
    },
    said: [...ended.map(saidWhole), ...(keepsHistory ? [] : outcomes.flatMap(({ slidOut }) => slidOut))],
  };
}
