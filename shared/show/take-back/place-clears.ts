// Turns each « Effacer » into a point of one language's text, once. It may come seconds late, or be found by a
// page that loads hours later, so its anchor says which lines are newer.
import { findLastPlace, type Line } from '../../lines/line';
import {
  findLastChange,
  listKnownLines,
  listPresentLines,
  type Point,
  START,
  type Text,
} from '../../lines/text';
import type { Anchor, Cleared } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import { findAnchorEnd, findInStates } from './find';
import { countLackingFiles } from './make-clear';
import type { ListStates } from './place-edits';

/** A page may load with settings that are a little old, so it remembers the last clears that it has placed. */
const KEPT_CLEARS = 4;
/** For this long, a clear that has no anchor for a text covers all that a page finds in it as it loads. */
const RECENT_MS = 3_600_000;

/** What a page has made of the clears so far. */
interface Clears {
  /** The clears that are placed for good. */
  ids: string[];
  /** The text is cleared up to here. */
  point: Point;
  /** How far the text had got, the last time that no clear was waiting to be placed. */
  seen: Point;
}

export const findTextEnd = (text: Text): Point => ({
  place: text.lastPlace,
  time: Math.max(START.time, findLastChange(listKnownLines(text))),
});

/** The point that is further along the text. At the same place, it is the later one. */
export const pickLaterPoint = (a: Point, b: Point) =>
  b.place > a.place || (b.place === a.place && b.time > a.time) ? b : a;

/** Where a clear's anchor for a language is in its text. */
export function findClear(
  { marks, endsDrafts }: Cleared,
  lang: string,
  text: Text,
  states: Line[][],
): Point | undefined {
  const anchor = marks[lang];
  // After « Nouvelle séance », no final is due for a draft.
  const found =
    anchor && findInStates(endsDrafts ? { ...anchor, open: false } : anchor, states, findAnchorEnd);
  if (!found) return undefined;
  // With nothing newer in the files, it also covers the drafts that have left them.
  const place = found.to >= findLastPlace(listPresentLines(text)) ? text.lastPlace : found.to;
  // If the words have been reworded since, every one of them is newer than the clear.
  return { place, time: found.changedAt ?? START.time };
}

/** `initialId` is the id of the clear that was in the settings when the page began to follow this text. */
export function createClearPlacer(
  feed: Feed,
  lang: string,
  initialId: string | undefined,
  onChange: () => void,
) {
  /** The read of the files that the last new clear has started. */
  let reread: { id: string; isDone: boolean } | undefined;
  /** How many files were lacking when the initial clear was last placed, if any were. */
  let lackingCount: number | undefined;

  /** Whether a clear's anchor was taken from the source that this page reads. */
  const isFromThisSource = ({ source = feed.source }: Anchor) => source === feed.source;

  function startReread(id: string) {
    const read = { id, isDone: false };
    reread = read;
    void feed.refresh().then(() => {
      read.isDone = true;
      onChange();
    });
  }

  function placeForGood(clears: Clears, { id, endsDrafts }: Cleared, point: Point): Clears {
    if (endsDrafts) queueMicrotask(() => feed.endDrafts?.(point.place));
    return withPoint(clears, point, id);
  }

  /** A clear that has just come is placed at once, and for good when the files have been read once more. */
  function placeNewClear(clears: Clears, cleared: Cleared, text: Text, listStates: ListStates): Clears {
    if (reread?.id !== cleared.id) startReread(cleared.id);
    const anchor = cleared.marks[lang];
    const wasEmptyAtPress = anchor?.last === '' && isFromThisSource(anchor);
    const fallback = wasEmptyAtPress ? { ...START, place: findLastPlace(text.gone) } : findTextEnd(text);
    const point = findClear(cleared, lang, text, listStates()) ?? fallback;
    return reread?.isDone ? placeForGood(clears, cleared, point) : withPoint(clears, point);
  }

  /** The initial clear is placed again each time that a lacking file is read, and for good when none is lacking. */
  function placeInitialClear(clears: Clears, cleared: Cleared, text: Text, listStates: ListStates): Clears {
    if (lackingCount === countLackingFiles(text)) return clears;
    lackingCount = countLackingFiles(text) || undefined;
    const anchor = cleared.marks[lang];
    const knewThisText = anchor !== undefined && isFromThisSource(anchor);
    const isRecent = Date.now() - (cleared.time ?? 0) < RECENT_MS;
    const fallback = isRecent && !knewThisText ? findTextEnd(text) : clears.seen;
    // It was made while the page was away, so it covers at least what the page had seen.
    const point = pickLaterPoint(clears.seen, findClear(cleared, lang, text, listStates()) ?? fallback);
    return lackingCount ? withPoint(clears, point) : placeForGood(clears, cleared, point);
  }

  return {
    /** Whether the files are being read again for a new clear. Newer text may then still fall under it. */
    isReading: () => reread?.isDone === false,

    /** Returns the same object, unless there was a clear to place. */
    update(previous: Clears, cleared: Cleared | undefined, text: Text, listStates: ListStates): Clears {
      const clears = withServedClear(previous, text);
      if (!cleared || clears.ids.includes(cleared.id)) return clears;
      const placeClear = cleared.id === initialId ? placeInitialClear : placeNewClear;
      return placeClear(clears, cleared, text, listStates);
    },
  };
}

/** A server places the clears in its own texts, and the page takes its word for it. */
function withServedClear(clears: Clears, { clear }: Text): Clears {
  if (!clear) return clears;
  const isKnown = clear.place <= clears.point.place && clears.ids.includes(clear.id);
  return isKnown ? clears : withPoint(clears, clear, clear.id);
}

function withPoint({ ids, point, seen }: Clears, { place, time }: Point, id?: string): Clears {
  return {
    seen,
    point: pickLaterPoint(point, { place, time }),
    ids: id ? [...ids, id].slice(-KEPT_CLEARS) : ids,
  };
}
