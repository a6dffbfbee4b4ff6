// Takes the drafts to the rows that the current file now holds.
import type { Row } from '../text/files/reading';
import { align, mostlyIn, slidCount } from './compare';
import { depart, findLostWords, findReturning, noteEmptying } from './departed';
import { countUpTo, firstPlaceOf, inRow, isSeam, type Line, onlyFirst, saidWhole, withNewId } from './line';
import { findOrigins } from './origins';
import { catchesUp, isNextLine, isRewording, outgrows } from './rewording';
import {
  type Draft,
  inPlaceOrder,
  isAmong,
  isUnjoined,
  looksFinished,
  type Tracking,
  UNJOINED_LINES,
} from './state';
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

/** Of two drafts that had been merged, the first may leave the file alone. `next` is what stays of them. */
function findLostStart(draft: Line, next: Line, step: Tracking): Line[] {
  const count = countUpTo(draft, firstPlaceOf(next) - 1);
  return isSeam(draft, count) && !next.slides ? onlyFirst(withNewId(draft, step), count) : [];
}

/** Matches one block of changed rows to the drafts that stood there, and to those that may be coming back. */
function followChange({ before, rows, below }: Change, step: Tracking) {
  const [top] = rows;
  const shown = before.filter(isUnjoined);
  const hidden = before.filter((draft) => !isUnjoined(draft));
  const isShownDraft = (row: Row) => shown.some(({ text }) => mostlyIn(keysOf(text), keysOf(row.text)));
  const catchingUp = top && !isShownDraft(top) && hidden.find((draft) => catchesUp(draft, top, step.time));
  const caughtUp = catchingUp ? [{ ...catchingUp, ...makeLines([top], [[catchingUp]], step)[0] }] : [];
  const newRows = catchingUp ? rows.slice(1) : rows;

  const isOnlyLine =
    !step.keepsHistory && !step.isDeclared && step.drafts.length === 1 && newRows.length === 1;
  const candidates = shown.filter((line) => !(isOnlyLine && top && isNextLine(line, top, step.time)));
  const reopened = hidden.filter(
    (draft) => draft !== catchingUp && newRows.some((row) => outgrows(draft, row)),
  );
  const returned = findReturning(step.departed, [...reopened, ...shown], newRows);
  const extra = [...reopened.map((draft) => withNewId(draft, step)), ...returned];
  const origins = findOrigins(
    extra.length > 0 ? inPlaceOrder([...extra, ...candidates]) : candidates,
    newRows,
    (line, row) => candidates.includes(line) && isRewording(line, row, step),
  );
  const lines = makeLines(newRows, origins, step, below && isUnjoined(below) ? below : undefined);
  const continued = shown.filter((line) => isAmong(line, origins.flat()));
  const slid = step.keepsHistory ? 0 : slidCount(keysOfAll(shown), keysOfAll(newRows), shown[0]?.slides);
  return {
    drafts: [...caughtUp, ...lines, ...(below ? [below] : [])],
    left: shown.flatMap((line) =>
      lines[0] && continued.includes(line) ? findLostStart(line, lines[0], step) : line,
    ),
    returned,
    lost: findLostWords(continued, lines, step),
    slidOut: findSlidOut(shown, slid, keysOfAll(newRows)[0]).filter(({ line }) => continued.includes(line)),
  };
}

/**
 * With no history, a line is final as it leaves. With one, a line that looks finished is noted too, until
 * the history grows and takes it back: if that never happens, the writer keeps none any more.
 */
export function followCurrent(step: Tracking, rows: Row[]) {
  const outcomes = splitChanges(step.drafts, rows).map((change) => followChange(change, step));
  const drafts = outcomes.flatMap((outcome) => outcome.drafts);
  const left = outcomes.flatMap((outcome) => outcome.left);
  const returned = outcomes.flatMap((outcome) => outcome.returned.map(({ places }) => places));
  const departed = [
    ...step.departed.filter(({ line }) => !returned.includes(line.places)),
    ...left.map((line) => depart(line, drafts, step)),
    ...outcomes.flatMap(({ lost }) => lost),
  ];
  const finished = left.filter((line) => looksFinished(line, step.time));
  const ended = step.keepsHistory ? finished : left;
  // A recogniser may give up one of its drafts, or send several to the history at once.
  const missed = left.length === step.drafts.length ? finished.slice(-1) : [];
  step.said = [...step.said, ...ended.map(saidWhole), ...outcomes.flatMap(({ slidOut }) => slidOut)];
  step.drafts = drafts;
  step.departed = noteEmptying(departed, drafts);
  step.gone = [...step.gone, ...ended];
  step.unjoined = [...step.unjoined, ...missed].slice(-UNJOINED_LINES);
  step.keepsHistory &&= step.unjoined.length < UNJOINED_LINES;
}
