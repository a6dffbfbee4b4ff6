// Brings the drafts up to date with the rows that the current file now holds.
import type { Row } from '../text/files/reading';
import { align, countSlidWords, isMostlyIn, type Pair } from './compare';
import { findLostWords, findReturnedLines, noteDeparture, noteEmptying } from './departed';
import {
  countWordsUpTo,
  getFirstPlace,
  isSeam,
  keepFirstWords,
  type Line,
  moveToRow,
  toSaidPart,
  withNewId,
} from './line';
import { findOrigins } from './origins';
import { catchesUp, isNextLine, isRewording, outgrows } from './rewording';
import {
  type Draft,
  isAmong,
  isUnjoined,
  looksFinished,
  sortByPlace,
  UNJOINED_LINES,
  type WorkingTracker,
} from './state';
import { makeLines } from './versions';
import { findSlidWords } from './window';
import { listAllKeys, listWordKeys } from './words';

/** A block of drafts, and the rows that have replaced them. */
interface Change {
  drafts: Draft[];
  rows: Row[];
  /** The unchanged draft under the block. The last block has none. */
  below?: Draft;
}

/** Pairs the drafts with the rows that have the same text. Of two equal drafts, it is the first that leaves. */
function pairUnchanged(drafts: Draft[], rows: Row[]): Pair[] {
  const oldTexts = drafts.map(({ text }) => text);
  const newTexts = rows.map(({ text }) => text);
  if (rows.length >= drafts.length) return align(oldTexts, newTexts);
  return align(oldTexts.reverse(), newTexts.reverse())
    .map(([from, to]): Pair => [drafts.length - 1 - from, rows.length - 1 - to])
    .reverse();
}

/** Splits the file into blocks, at its unchanged rows. */
function splitChanges(drafts: Draft[], rows: Row[]): Change[] {
  const blockEnds: Pair[] = [...pairUnchanged(drafts, rows), [drafts.length, rows.length]];
  return blockEnds.map(([from, to], index) => {
    const [lastFrom, lastTo] = blockEnds[index - 1] ?? [-1, -1];
    const draft = drafts[from];
    const row = rows[to];
    const below = draft && row && moveToRow(draft, row);
    return { drafts: drafts.slice(lastFrom + 1, from), rows: rows.slice(lastTo + 1, to), below };
  });
}

/** The joined draft that a block's top row only brings closer to its final, unless the row is a draft that shows. */
function findCatchingUp(drafts: Draft[], top: Row, now: number): Draft | undefined {
  const isInTopRow = ({ text }: Draft) => isMostlyIn(listWordKeys(text), listWordKeys(top.text));
  if (drafts.filter(isUnjoined).some(isInTopRow)) return undefined;
  return drafts.find((draft) => !isUnjoined(draft) && catchesUp(draft, top, now));
}

/** The drafts that these rows may go on from. With no history, a lone row that is the next line goes on from none. */
function listCandidates(shown: Draft[], rows: Row[], step: WorkingTracker): Draft[] {
  const [row] = rows;
  const isLoneRow = step.drafts.length === 1 && rows.length === 1;
  if (!row || !isLoneRow || step.keepsHistory || step.isDeclared) return shown;
  return shown.filter((draft) => !isNextLine(draft, row, step.time));
}

/** Of two drafts that had been merged, the first may leave the file alone. `next` is what stays of them. */
function findLostStart(draft: Line, next: Line, step: WorkingTracker): Line[] {
  const count = countWordsUpTo(draft, getFirstPlace(next) - 1);
  return isSeam(draft, count) && !next.slides ? keepFirstWords(withNewId(draft, step), count) : [];
}

/** Matches a block's rows to the drafts that stood there, and to those that may be coming back. */
function matchRows({ drafts, rows, below }: Change, step: WorkingTracker) {
  const shown = drafts.filter(isUnjoined);
  const candidates = listCandidates(shown, rows, step);
  const reopened = drafts.filter((draft) => !isUnjoined(draft) && rows.some((row) => outgrows(draft, row)));
  const returnedLines = findReturnedLines(step.departed, [...reopened, ...shown], rows);
  const comebacks = [...reopened.map((draft) => withNewId(draft, step)), ...returnedLines];
  const origins = findOrigins(
    comebacks.length > 0 ? sortByPlace([...comebacks, ...candidates]) : candidates,
    rows,
    (line, row) => candidates.includes(line) && isRewording(line, row, step),
  );
  const lines = makeLines(rows, origins, step, below && isUnjoined(below) ? below : undefined);

  const continued = shown.filter((line) => isAmong(line, origins.flat()));
  const keys = listAllKeys(rows);
  const slidWordCount = step.keepsHistory ? 0 : countSlidWords(listAllKeys(shown), keys, shown[0]?.slides);
  return {
    drafts: below ? [...lines, below] : lines,
    leavingLines: shown.flatMap((line) =>
      lines[0] && continued.includes(line) ? findLostStart(line, lines[0], step) : line,
    ),
    returnedLines,
    lostWords: findLostWords(continued, lines, step),
    slidWords: findSlidWords(shown, slidWordCount, keys[0]).filter(({ line }) => continued.includes(line)),
  };
}

/** A top row that only catches up with its final stays hidden. The block's other rows are matched. */
function followChange(change: Change, step: WorkingTracker) {
  const [top, ...otherRows] = change.rows;
  const joinedDraft = top && findCatchingUp(change.drafts, top, step.time);
  if (!joinedDraft) return matchRows(change, step);
  const updatedDraft = { ...joinedDraft, ...makeLines([top], [[joinedDraft]], step)[0] };
  const otherDrafts = change.drafts.filter((draft) => draft !== joinedDraft);
  const outcome = matchRows({ ...change, drafts: otherDrafts, rows: otherRows }, step);
  return { ...outcome, drafts: [updatedDraft, ...outcome.drafts] };
}

/**
 * With no history, a line is final as it leaves the file. With one, a line that looks finished goes to the
 * transcript too, until the history grows and withdraws it. If that never happens, the writer keeps none any more.
 */
export function followCurrent(step: WorkingTracker, rows: Row[]) {
  const outcomes = splitChanges(step.drafts, rows).map((change) => followChange(change, step));
  const drafts = outcomes.flatMap((outcome) => outcome.drafts);
  const leavingLines = outcomes.flatMap((outcome) => outcome.leavingLines);
  // A line that has returned is a copy, perhaps under another id, but it has the very same list of places.
  const returnedPlaces = outcomes.flatMap(({ returnedLines }) => returnedLines.map(({ places }) => places));
  const departed = [
    ...step.departed.filter(({ line }) => !returnedPlaces.includes(line.places)),
    ...leavingLines.map((line) => noteDeparture(line, drafts, step)),
    ...outcomes.flatMap(({ lostWords }) => lostWords),
  ];
  const finishedLines = leavingLines.filter((line) => looksFinished(line, step.time));
  const finals = step.keepsHistory ? finishedLines : leavingLines;
  // A recogniser may give up one of its drafts, or send several to the history at once. So a line only counts
  // as unjoined when every draft leaves, and then only the last.
  const newUnjoined = leavingLines.length === step.drafts.length ? finishedLines.slice(-1) : [];
  step.said = [...step.said, ...finals.map(toSaidPart), ...outcomes.flatMap(({ slidWords }) => slidWords)];
  step.drafts = drafts;
  step.departed = noteEmptying(departed, drafts);
  step.gone = [...step.gone, ...finals];
  step.unjoined = [...step.unjoined, ...newUnjoined].slice(-UNJOINED_LINES);
  if (step.unjoined.length >= UNJOINED_LINES) step.keepsHistory = false;
}
