// The server places each « Effacer » in its own trackers, so that every page agrees on it.

import { isRecord } from '../../shared/base/json';
import type { Observable } from '../../shared/base/observable';
import { lastChange, type Text } from '../../shared/lines/text';
import { parseSettings } from '../../shared/settings/parse';
import type { Cleared } from '../../shared/settings/schema';
import { locate } from '../../shared/show/clear/mark';

const KEPT_CLEARS = 20;

export function clearOf(settings: unknown): Cleared | undefined {
  const show = isRecord(settings) && isRecord(settings.show) ? settings.show : {};
  return parseSettings({ show: { cleared: show.cleared } }).settings.show.cleared;
}

/** A script that posts back an old copy of the settings clears nothing. */
export function onNewClear(settings: Observable<unknown>, listener: (id: string) => void) {
  let known = [clearOf(settings.get())?.id];
  settings.subscribe(() => {
    const id = clearOf(settings.get())?.id;
    if (id === undefined || known.includes(id)) return;
    known = [...known, id].slice(-KEPT_CLEARS);
    listener(id);
  });
}

/**
 * The last place covered by a clear that came while these files were not followed. `seen` is the last
 * place known before that, and `languages` those that the files are known to be in.
 */
export function placeOfMissedClear(
  { marks, time }: Cleared,
  text: Text,
  languages: string[],
  seen: number,
): number {
  const age = performance.now() - text.offset - lastChange(text.lines);
  if (time !== undefined && Date.now() - age <= time) return text.lastPlace;
  const own = Object.entries(marks).filter(([lang]) => languages.length === 0 || languages.includes(lang));
  return Math.max(seen, ...own.map(([, mark]) => locate(mark, text) ?? 0));
}
