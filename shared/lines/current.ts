// Takes the drafts to the rows that the current file now holds.
import type { Row } from '../text/files/reading';
import { align, mostlyIn, slidCount } from './compare';
import {
  type Departed,
  type Draft,
  type Drafts,
  findLostEndings,
  inPlaceOrder,
  isAmong,
  isOpen,
  looksFinished,
  STILL_MS,
  TELLING_WORDS,
  UNJOINED_LINES,
} from './drafts';
import {
  type Counter,
  countUpTo,
  firstPlaceOf,
  inRow,
  isSeam,
  type Line,
  onlyFirst,
  type Said,
  saidWhole,
  withNewId,
} from './line';
import {
  catchesUp,
  isNextLine,
  isRewording,
  isWorthWaitingFor,
  outgrows,
  stillFor,
  type Writing,
} from './rewording';
import { findSources } from './sources';
import { makeLines } from './versions';
import { findSlidOut } from './window';
import { keysOf } from './words';

/** Drafts and the rows that have replaced them, then a draft that has not changed. */
interface Change {
  before: Draft[];
  rows: Row[];
  below?: Draft;
}

interface Outcome {
  drafts: Draft[];
  /** The drafts of which nothing is left in the file. */
  left: Line[];
  /** The departed drafts that are in it again. */
  returned: Line[];
  endings: Departed[];
  slidOut: Said[];
}

const keysIn = (rows: Row[]) => rows.flatMap(({ text }) => keysOf(text));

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

/** Recognisers drop a draft, or its end, and bring it back seconds later. */
function findReturning(departed: Departed[], open: Line[], rows: Row[]): Line[] {
  return departed.flatMap(({ line, wasEmptied }) => {
    const keys = keysOf(line.text);
    const isBack =
      keys.length >= TELLING_WORDS && mostlyIn(keys, keysIn(rows)) && !mostlyIn(keys, keysIn(open));
    return isBack && !wasEmptied ? line : [];
  });
}

/** Of two drafts that had been merged, the first may leave the file alone, on its way to the history. */
function findLostStart(draft: Line, [first]: Line[], { keepsHistory }: Writing, counter: Counter): Line[] {
  const count = first && keepsHistory ? countUpTo(draft, firstPlaceOf(first) - 1) : 0;
  return isSeam(draft, count) ? onlyFirst(withNewId(draft, counter), count) : [];
}

function followChange(
  { before, rows, below }: Change,
  state: Drafts,
  writing: Writing,
  counter: Counter,
): Outcome {
  const [top] = rows;
  const open = before.filter(isOpen);
  const joined = before.filter((draft) => !isOpen(draft));
  const copied = top && joined.find((draft) => catchesUp(draft, top));
  const newRows = copied ? rows.slice(1) : rows;

  const isAlone = !writing.keepsHistory && state.drafts.length === 1 && newRows.length === 1;
  const goingOn = open.filter((line) => !(isAlone && top && isNextLine(line, top, writing.now)));
  const reopened = joined
    .filter((draft) => draft !== copied && newRows.some((row) => outgrows(draft, row)))
    .map((draft) => withNewId(draft, counter));
  const earlier = [...reopened, ...findReturning(state.departed, open, newRows)];
  const sources = findSources(
    earlier.length > 0 ? inPlaceOrder([...earlier, ...goingOn]) : goingOn,
    newRows,
    (line, row) => goingOn.includes(line) && isRewording(line, row, writing),
  );
  const lines = makeLines(newRows, sources, counter, below && isOpen(below) ? below : undefined);
  const continued = open.filter((line) => isAmong(line, sources.flat()));
  const slid = slidCount(keysIn(open), keysIn(newRows), open[0]?.slides);
  return {
    drafts: [...(copied ? [{ ...copied, ...top }] : []), ...lines, ...(below ? [below] : [])],
    left: open.flatMap((line) =>
      continued.includes(line) ? findLostStart(line, lines, writing, counter) : line,
    ),
    returned: earlier,
    endings: findLostEndings(continued, lines, counter),
    slidOut:
      slid > 0
        ? findSlidOut(open, slid, keysIn(newRows)[0]).filter(({ line }) => continued.includes(line))
        : [],
  };
}

/** A draft that has left the top of its file waits on screen for its final, unless it was over. */
function depart(line: Line, drafts: Draft[], writing: Writing): Departed {
  const { now, keepsHistory, isDeclared } = writing;
  const isAbove = drafts.filter(isOpen).every(({ places }) => (places[0] ?? 0) > (line.places[0] ?? 0));
  const isOver = drafts.length > 0 && stillFor(line, writing) >= STILL_MS;
  return {
    line,
    since: now,
    isOver,
    isShown: keepsHistory && !isDeclared && isAbove && !isOver && isWorthWaitingFor(line),
  };
}

function updateDeparted(state: Drafts, outcomes: Outcome[], drafts: Draft[], writing: Writing): Departed[] {
  const returned = outcomes.flatMap((outcome) => outcome.returned);
  const keys = keysIn(drafts.filter(isOpen));
  // After an emptying the same words are a new line, and the next final is that one's.
  const isSaidAgain = ({ line, wasEmptied }: Departed) => wasEmptied && mostlyIn(keysOf(line.text), keys);
  const departed = [
    ...state.departed.filter((each) => !returned.includes(each.line) && !isSaidAgain(each)),
    ...outcomes.flatMap(({ left, endings }) => [
      ...left.map((line) => depart(line, drafts, writing)),
      ...endings,
    ]),
  ];
  return drafts.length > 0 ? departed : departed.map((each) => ({ ...each, wasEmptied: true }));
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
  const finished = left.filter((line) => looksFinished(line, counter.now));
  const ended = keepsHistory ? finished : left;
  const unjoined = [...state.unjoined, ...finished].slice(-UNJOINED_LINES);
  return {
    state: {
      ...state,
      drafts,
      departed: updateDeparted(state, outcomes, drafts, writing),
      gone: [...state.gone, ...ended],
      keepsHistory: keepsHistory && unjoined.length < UNJOINED_LINES,
      unjoined,
    },
    said: [...ended.map(saidWhole), ...(keepsHistory ? [] : outcomes.flatMap(({ slidOut }) => slidOut))],
  };
}
