// Turns each « Effacer » into a point of one language's text, once. It may come seconds late, or be found by a
// page that loads hours later, so its anchor says which lines are newer.
import { type Line, lastPlaceOf } from '../../lines/line';
import { knownLines, lastChange, type Point, presentLines, START, type Text } from '../../lines/text';
import type { Cleared } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import { countLacking } from './clear';
import type { Views } from './edits';
import { findEnd, findInViews } from './find';

/** A page may load with settings that are a little old, so it remembers the last clears that it has placed. */
const KEPT_CLEARS = 4;
/** A clear that says nothing of a text covers what a page first finds of it, for this long. */
const RECENT_MS = 3_600_000;

/** What a page has made of the clears so far. `seen` is how far the text had got when none was waiting to be placed. */
type Clears = { ids: string[]; point: Point; seen: Point };

export const endOfText = (text: Text): Point => ({
  place: text.lastPlace,
  time: Math.max(START.time, lastChange(knownLines(text))),
});

export const later = (a: Point, b: Point) =>
  b.place > a.place || (b.place === a.place && b.time > a.time) ? b : a;

/** Where a clear's anchor for a language is in its text. */
export function findClear(
  { marks, endsDrafts }: Cleared,
  lang: string,
  text: Text,
  views: Line[][],
): Point | undefined {
  const anchor = marks[lang];
  // After « Nouvelle séance », no final is due for a draft.
  const found = anchor && findInViews(endsDrafts ? { ...anchor, open: false } : anchor, views, findEnd);
  if (!found) return undefined;
  // With nothing newer in the files, it also covers the drafts that have left them.
  const place = found.to >= lastPlaceOf(presentLines(text)) ? text.lastPlace : found.to;
  // If the words have been reworded since, every one of them is newer than the clear.
  return { place, time: found.changedAt ?? START.time };
}

/** `atStart` is the id of the clear that was in the settings when the page began to follow this text. */
export function createClearPlacer(
  feed: Feed,
  lang: string,
  atStart: string | undefined,
  onChange: () => void,
) {
  /** A clear that has just come: the files are read once more before it is placed for good. */
  let reading: { id: string; isDone: boolean } | undefined;
  /** The clear found at the start is placed again each time that a file which was lacking is read. */
  let lacking: number | undefined;

  /** How far a clear goes when its anchor is not found. `seen` is as far as the page had seen before it. */
  function placeInDoubt(cleared: Cleared, text: Text, seen: Point): Point {
    const anchor = cleared.marks[lang];
    const knewThisText = anchor !== undefined && (anchor.source ?? feed.source) === feed.source;
    const isRecent = Date.now() - (cleared.time ?? 0) < RECENT_MS;
    if (cleared.id === atStart) return isRecent && !knewThisText ? endOfText(text) : seen;
    const wasEmptyAtPress = knewThisText && anchor.last === '';
    return wasEmptyAtPress ? { ...START, place: lastPlaceOf(text.gone) } : endOfText(text);
  }

  function place(before: Clears, cleared: Cleared, text: Text, views: Views): Clears {
    const isNew = cleared.id !== atStart;
    if (!isNew && lacking === countLacking(text)) return before;
    if (!isNew) lacking = countLacking(text) || undefined;
    if (isNew && reading?.id !== cleared.id) {
      const started = { id: cleared.id, isDone: false };
      reading = started;
      void feed.refresh().then(() => {
        started.isDone = true;
        onChange();
      });
    }
    const found = findClear(cleared, lang, text, views()) ?? placeInDoubt(cleared, text, before.seen);
    // One that was made while the page was away covers at least what the page had seen.
    const point = isNew ? found : later(before.seen, found);
    const isSettled = isNew ? reading?.isDone : !lacking;
    if (isSettled && cleared.endsDrafts) queueMicrotask(() => feed.endDrafts?.(point.place));
    return withPoint(before, point, isSettled ? cleared.id : undefined);
  }

  return {
    /** While this is so, newer text may yet be under the clear. */
    isReading: () => reading?.isDone === false,

    /** The same object, unless there was a clear to place. A server has placed its own. */
    update(before: Clears, cleared: Cleared | undefined, text: Text, views: Views): Clears {
      const { clear: served } = text;
      const isNews = served && (served.place > before.point.place || !before.ids.includes(served.id));
      const clears = isNews ? withPoint(before, served, served.id) : before;
      return cleared && !clears.ids.includes(cleared.id) ? place(clears, cleared, text, views) : clears;
    },
  };
}

function withPoint({ ids, point, seen }: Clears, { place, time }: Point, id?: string): Clears {
  return { seen, point: later(point, { place, time }), ids: id ? [...ids, id].slice(-KEPT_CLEARS) : ids };
}
