// Drafts, and parts of drafts, that have left the current file. Their final may follow, or they may come back.
import { lastOf } from '../base/lists';
import type { Row } from '../text/files/reading';
import { align, linesUp, mostlyIn, sameWords, TELLING_WORDS } from './compare';
import { firstPlaceOf, type Line, withNewId, withoutFirst } from './line';
import { isWorthWaitingFor, stillFor } from './rewording';
import { DEPARTED, type Departed, type Draft, isUnjoined, STILL_MS, type Tracking } from './state';
import { keysOf, keysOfAll } from './words';

const KEPT_DEPARTED = 20;

/** A draft that has left the top of its file waits on screen for its final, unless it was over, or its writer has dropped it. */
export function depart(line: Line, remaining: Draft[], step: Tracking): Departed {
  const isAbove = remaining.filter(isUnjoined).every((draft) => firstPlaceOf(draft) > firstPlaceOf(line));
  const isOver = step.isDeclared || (remaining.length > 0 && stillFor(line, step) >= STILL_MS);
  return {
    line,
    since: step.time,
    isOver,
    isShown: step.keepsHistory && isAbove && !isOver && isWorthWaitingFor(line),
  };
}

/** What each draft has lost on its way into these lines, where that can be recognised: its end, or all its words. */
export function findLostWords(drafts: Line[], lines: Line[], step: Tracking): Departed[] {
  const taken = new Set(lines.flatMap(({ places }) => places));
  const newKeys = keysOfAll(lines);
  return drafts.flatMap((draft) => {
    const keys = keysOf(draft.text);
    const common = align(keys, newKeys);
    const kept = linesUp(keys, newKeys, common.length) ? (lastOf(common)?.[0] ?? keys.length) + 1 : 0;
    if (keys.length - kept < TELLING_WORDS || (kept > 0 && taken.has(lastOf(draft.places) ?? 0))) return [];
    return withoutFirst(withNewId(draft, step), kept).map((line) => ({
      line,
      since: step.time,
      isOver: true,
    }));
  });
}

/** The departed lines whose words are in these rows, and were not in the drafts that the rows replace. */
export function findReturning(departed: Departed[], drafts: Line[], rows: Row[]): Line[] {
  return departed.flatMap(({ line, wasEmptied }) => {
    const keys = keysOf(line.text);
    const isSame = ({ text }: Row) => sameWords(keys, keysOf(text));
    const isIn = (texts: Row[]) => mostlyIn(keys, keysOfAll(texts));
    const isBack = rows.some(isSame) ? !drafts.some(isSame) : isIn(rows) && !isIn(drafts);
    if (!isBack || keys.length < TELLING_WORDS || wasEmptied) return [];
    // A draft that goes back to its former words is still that draft.
    return { ...line, id: drafts.find((draft) => firstPlaceOf(draft) === firstPlaceOf(line))?.id ?? line.id };
  });
}

/** After an emptying the same words are a new line, and the next final is that one's. */
export function noteEmptying(departed: Departed[], drafts: Draft[]): Departed[] {
  if (drafts.length === 0) return departed.map((each) => ({ ...each, wasEmptied: true }));
  const keys = keysOfAll(drafts.filter(isUnjoined));
  return departed.filter(({ line, wasEmptied }) => !(wasEmptied && mostlyIn(keysOf(line.text), keys)));
}

/** As time passes, a departed draft leaves the screen, and is then forgotten. */
export const aged = (departed: Departed[], now: number): Departed[] =>
  departed
    .filter(({ since }) => now - since < DEPARTED.keptMs)
    .map((each) =>
      each.isShown && now - each.since >= DEPARTED.shownMs ? { ...each, isShown: false } : each,
    )
    .slice(-KEPT_DEPARTED);
