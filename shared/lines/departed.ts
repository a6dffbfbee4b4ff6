// Drafts, and parts of drafts, that have left the current file. Their final may follow, or they may come back.
import { lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, isMostlyIn, linesUp, sameWords, TELLING_WORDS } from './compare';
import { getFirstPlace, type Line, withNewId, withoutFirstWords } from './line';
import { isWorthWaitingFor, measureStillMs } from './rewording';
import { DEPARTED, type Departed, type Draft, isUnjoined, STILL_MS, type WorkingTracker } from './state';
import { listAllKeys, listWordKeys } from './words';

const KEPT_DEPARTED = 20;

/**
 * Notes that a draft has left its file. It waits on screen for its final if it left from the top, unless it was
 * over, or its writer has declared what replaces it.
 */
export function noteDeparture(line: Line, remaining: Draft[], step: WorkingTracker): Departed {
  const isAbove = remaining.filter(isUnjoined).every((draft) => getFirstPlace(draft) > getFirstPlace(line));
  const isOver = step.isDeclared || (remaining.length > 0 && measureStillMs(line, step) >= STILL_MS);
  return {
    line,
    since: step.time,
    isOver,
    isShown: step.keepsHistory && isAbove && !isOver && isWorthWaitingFor(line),
  };
}

/**
 * The words that each draft has lost on its way into these lines: its end, or all of it if the lines say
 * something else. They are kept in case they come back, if there are enough of them to recognise.
 */
export function findLostWords(drafts: Line[], lines: Line[], step: WorkingTracker): Departed[] {
  const takenPlaces = new Set(lines.flatMap(({ places }) => places));
  const newKeys = listAllKeys(lines);
  return drafts.flatMap((draft) => {
    const keys = listWordKeys(draft.text);
    const common = align(keys, newKeys);
    const lastCommon = lastOf(common)?.[0] ?? keys.length;
    const keptCount = linesUp(keys, newKeys, common.length) ? lastCommon + 1 : 0;
    const isEndReworded = keptCount > 0 && takenPlaces.has(lastOf(draft.places) ?? 0);
    if (isEndReworded || keys.length - keptCount < TELLING_WORDS) return [];
    const lostPart = withoutFirstWords(withNewId(draft, step), keptCount);
    return lostPart.map((line) => ({ line, since: step.time, isOver: true }));
  });
}

/** The departed lines whose words are in these rows, and were not in the drafts that the rows replace. */
export function findReturnedLines(departed: Departed[], drafts: Line[], rows: Row[]): Line[] {
  return departed.flatMap(({ line, wasEmptied }) => {
    const keys = listWordKeys(line.text);
    const isSame = ({ text }: Row) => sameWords(keys, listWordKeys(text));
    const isIn = (texts: Row[]) => isMostlyIn(keys, listAllKeys(texts));
    const isBack = rows.some(isSame) ? !drafts.some(isSame) : isIn(rows) && !isIn(drafts);
    if (!isBack || keys.length < TELLING_WORDS || wasEmptied) return [];
    // A draft that goes back to its former words is still that draft.
    const sameDraft = drafts.find((draft) => getFirstPlace(draft) === getFirstPlace(line));
    return { ...line, id: sameDraft?.id ?? line.id };
  });
}

/**
 * Marks the departed drafts when the file is empty. If their words are then written again, that is a new line,
 * and the next final is its own: so the departed draft is forgotten.
 */
export function noteEmptying(departed: Departed[], drafts: Draft[]): Departed[] {
  if (drafts.length === 0) return departed.map((each) => ({ ...each, wasEmptied: true }));
  const keys = listAllKeys(drafts.filter(isUnjoined));
  return departed.filter(
    ({ line, wasEmptied }) => !(wasEmptied && isMostlyIn(listWordKeys(line.text), keys)),
  );
}

/** As time passes, a departed draft leaves the screen, and is then forgotten. */
export const expireDeparted = (departed: Departed[], now: number): Departed[] =>
  departed
    .filter(({ since }) => now - since < DEPARTED.keptMs)
    .map((each) =>
      each.isShown && now - each.since >= DEPARTED.shownMs ? { ...each, isShown: false } : each,
    )
    .slice(-KEPT_DEPARTED);
