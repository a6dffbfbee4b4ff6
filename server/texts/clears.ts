// The server places each « Effacer » in its own trackers, so that every page agrees on it.

import { isRecord } from '../../shared/base/json';
import type { Observable } from '../../shared/base/observable';
import { findLastChange, listKnownLines, type Point, type Text } from '../../shared/lines/text';
import { parseSettings } from '../../shared/settings/parse';
import type { Cleared } from '../../shared/settings/schema';
import { findClear, findTextEnd, pickLaterPoint } from '../../shared/show/take-back/place-clears';

const KEPT_CLEARS = 20;

/** The last clear in a page's stored settings, without parsing the rest of them. */
export function parseLastClear(settings: unknown): Cleared | undefined {
  const show = isRecord(settings) && isRecord(settings.show) ? settings.show : {};
  return parseSettings({ show: { cleared: show.cleared } }).settings.show.cleared;
}

/** Calls `listener` once for each clear, so a tool that posts back an old copy of the settings clears nothing. */
export function onNewClear(settings: Observable<unknown>, listener: (id: string) => void) {
  let knownIds = [parseLastClear(settings.get())?.id];
  settings.subscribe(() => {
    const id = parseLastClear(settings.get())?.id;
    if (id === undefined || knownIds.includes(id)) return;
    knownIds = [...knownIds, id].slice(-KEPT_CLEARS);
    listener(id);
  });
}

/**
 * Places a clear that came while these files were not followed. `seen` is how far their text had got before
 * that, and `languages` are those that they are known to be in.
 */
export function placeMissedClear(cleared: Cleared, text: Text, languages: string[], seen: Point): Point {
  const age = performance.now() - text.offset - findLastChange(text.lines);
  const isTextOlder = cleared.time !== undefined && Date.now() - age <= cleared.time;
  if (isTextOlder) return findTextEnd(text);
  return (languages.length > 0 ? languages : Object.keys(cleared.marks))
    .flatMap((lang) => findClear(cleared, lang, text, [listKnownLines(text)]) ?? [])
    .reduce(pickLaterPoint, seen);
}
