// Which drafts the history's new rows are.
import { LIMITS } from '../base/limits';
import type { Row } from '../text/files/reading';
import { align, changesClosingNumber, commonCount, linesUp, sameWords, slidCount } from './compare';
import { type Draft, type Drafts, isOpen, type Leaving } from './drafts';
import { isAmong, isDraftOf, repeats } from './likeness';
import { type Counter, type Line, lastPlaceOf, newLine, withPlacesUpTo } from './line';
import { reword } from './reword';
import { stretchesOf } from './stretches';
import { droppedBy, withPlacesOf } from './vanished';
import { keysOf } from './words';

/** Of many rows added at once, the drafts can only be the first ones. */
const COMPARED_ROWS = 20;

/** What the current file holds as the history grows. */
interface Current {
  /** Whether a draft is there unchanged. */
  stays(line: Line): boolean;
  /** Its other rows, less those that are only late versions of the added ones. */
  changed: Row[];
}

/** Whether it is the draft that left, and not its heir, that the added rows hold. */
function hasJoined(
  { line, shown }: Leaving,
  heir: Line | undefined,
  added: string[][],
  current: Current,
): boolean {
  if (!heir) return true;
  const [left, next] = [keysOf(line.text), keysOf(heir.text)];
  if (shown) return commonCount(left, added.flat()) >= commonCount(next, added.flat());
  const isAdded = (keys: string[]) => added.some((row) => sameWords(row, keys));
  return isAdded(left) && !isAdded(next) && (current.stays(heir) || isAmong(heir, current.changed));
}

/** The drafts that the added rows plainly hold. Each word of those rows counts once. */
function plainlyJoined(left: Line[], open: Line[], added: string[][], { stays, changed }: Current): Line[] {
  const changedKeys = changed.flatMap(({ text }) => keysOf(text));
  let free = added.flat();

  function holds(line: Line, keys: string[], common: number): boolean {
    if (common * 2 <= keys.length) return false;
    if (left.includes(line)) return true;
    if (!stays(line)) {
      const slid = common < keys.length && slidCount(keys, changedKeys, line.slides) > 0;
      return !slid && common >= commonCount(keys, changedKeys);
    }
    // It has been merged into the line of the draft above it.
    if (free.length < added.flat().length && keys.length >= 3 && common >= keys.length * 0.8) return true;
    // A draft `you` that stays is not `Thank you all for coming.`
    const isStart = (row: string[]) => row[0] === keys[0] && common >= keys.length * 0.8;
    return added.some((row) => (linesUp(keys, row) || isStart(row)) && !changesClosingNumber(keys, row));
  }

  return [...left, ...open].filter((line) => {
    const keys = keysOf(line.text);
    const pairs = align(keys, free);
    if (!holds(line, keys, pairs.length)) return false;
    free = free.filter((_, index) => !pairs.some(([, to]) => to === index));
    return true;
  });
}

/** The next draft was written first: it is a line of its own, and no rewording of the one that left. */
function asNewLine({ dropped: _dropped, ...draft }: Draft, { line, place, since }: Leaving): Draft {
  const places = draft.places.map((each) => (each <= lastPlaceOf([line]) ? place : each));
  return withPlacesUpTo({ ...draft, id: place, beganAt: since, places }, () => Number.POSITIVE_INFINITY);
}

/** Lines that will not be kept only go to the transcript, so their words are not counted. */
function plainLines(rows: Row[], counter: Counter): Line[] {
  return rows.map((row, index) =>
    newLine(row, false, counter, index < rows.length - LIMITS.keptLines ? 1 : undefined),
  );
}

/** Gives a line for each `added` row, given the `rows` that the current file holds at the same moment. */
export function joinDrafts(
  state: Drafts,
  added: Row[],
  rows: Row[],
  counter: Counter,
): Drafts & { lines: Line[] } {
  const compared = added.slice(0, COMPARED_ROWS);
  const addedKeys = compared.map(({ text }) => keysOf(text));
  const stretches = stretchesOf(state.drafts, rows);
  const current: Current = {
    stays: ({ id }) => stretches.some(({ staying }) => staying?.id === id),
    changed: stretches
      .flatMap((stretch) => stretch.rows)
      .filter((row) => !compared.some(({ text }) => isDraftOf(text, row))),
  };

  const heirOf = ({ heir }: Leaving) => state.drafts.find(({ id }) => id === heir);
  const leavers = state.leaving.filter((each) => hasJoined(each, heirOf(each), addedKeys, current));
  const formerOf = (draft: Line) => leavers.find(({ heir }) => heir === draft.id);
  const left = leavers.map(({ line }) => line);
  const open = state.drafts.filter((draft) => isOpen(draft) && !formerOf(draft));

  // A row that is like no draft is the first one that has left its file, however reworded.
  const found = plainlyJoined(left, open, addedKeys, current);
  const known = [...found, ...state.vanished.map(({ line }) => line)];
  const unknown = compared.filter((row) => !known.some((line) => repeats(line, row)));
  const gone = [...left, ...open.filter((line) => !current.stays(line) && !isAmong(line, current.changed))];
  const guessed = gone.filter((line) => !found.includes(line)).slice(0, unknown.length);
  const joined = [...left, ...open].filter((line) => found.includes(line) || guessed.includes(line));

  const finals = reword(joined, compared, false, counter).lines;
  const finalOf = (draft: Line) =>
    finals.find(({ id }) => id === draft.id) ?? finals.find((final) => repeats(draft, final)) ?? finals[0];
  const drafts = state.drafts.flatMap((draft): Draft | Draft[] => {
    const former = formerOf(draft);
    if (former) return joined.includes(former.line) ? asNewLine(draft, former) : draft;
    // If other lines have joined since, whatever the file now holds is newer.
    const isOld = !current.stays(draft) && added.length > joined.length;
    if (joined.includes(draft)) return isOld ? [] : { ...draft, joinedAs: finalOf(draft)?.text };
    return current.stays(draft) ? { ...draft, outlasted: true } : draft;
  });

  const unclaimed = finals.filter((final) => !joined.some((draft) => finalOf(draft) === final));
  const back = state.vanished.filter(({ line, cause }) =>
    (cause ? unclaimed : finals).some((final) => repeats(line, final)),
  );
  // A window, or drafts that were merged, hold a line's words without being that line.
  const holders = [
    ...state.leaving.map(({ line }) => line),
    ...open.filter((line) => line.slides || !current.stays(line)),
  ].filter((line) => !joined.includes(line));
  // The next draft may have been read first, but a final's last words were said before it.
  const limit = Math.max(
    (drafts.find(isOpen)?.places[0] ?? Number.POSITIVE_INFINITY) - 1,
    lastPlaceOf(joined),
  );
  const lines = finals.map((final): Line => {
    const { dropped: _dropped, slides: _slides, ...bare } = final;
    const earlier = [...back.map(({ line }) => line), ...(unclaimed.includes(final) ? holders : [])];
    const sources = earlier.filter((each) => repeats(each, final));
    const line = sources.reduce((result, each) => withPlacesOf(each, result), bare);
    if (!unclaimed.includes(final)) return { ...withPlacesUpTo(line, () => limit), wasDraft: true };
    if (sources.length > 0) return { ...line, wasDraft: true };
    // A writer of several drafts at a time finishes them in order, even one that it had long dropped.
    return open.length > 1 ? withPlacesUpTo(line, () => limit) : line;
  });

  const isJoined = (id?: number) => joined.some((line) => line.id === id);
  return {
    lines: [...lines, ...plainLines(added.slice(COMPARED_ROWS), counter)],
    drafts,
    leaving: state.leaving.filter(({ line, heir }) => !isJoined(line.id) && !isJoined(heir)),
    vanished: [
      ...state.vanished.filter((each) => !back.includes(each) && !(each.cause && isJoined(each.line.id))),
      ...finals.flatMap((final) => droppedBy(final, counter.now)),
    ],
  };
}

/**
 * Hides the current file's first rows if they only copy the history's last lines. A line that has
 * already been through that file is another matter: `Merci.` is then said a second time.
 */
export function withoutCopies(history: Line[], drafts: Draft[], isNew: (draft: Draft) => boolean) {
  function isCopy(draft: Draft, final?: Line): boolean {
    if (!final || (isOpen(draft) && (!isNew(draft) || final.wasDraft))) return false;
    return draft.joinedAs === final.text || isDraftOf(final.text, draft);
  }
  for (let count = drafts.some(isNew) ? Math.min(history.length, drafts.length) : 0; count > 0; count--) {
    const start = history.length - count;
    if (!drafts.slice(0, count).every((draft, index) => isCopy(draft, history[start + index]))) continue;
    return {
      history: history.map(
        (line, index): Line => (index < start || line.wasDraft ? line : { ...line, wasDraft: true }),
      ),
      drafts: drafts.map((draft, index) =>
        index < count ? { ...draft, joinedAs: history[start + index]?.text } : draft,
      ),
    };
  }
  return { history, drafts };
}
