// « Effacer » is an id in the settings. Each tracker turns it into a place, once, and keeps that.

import { lastOf } from '../../base/lists';
import { LANGUAGES } from '../../base/pages';
import { countUpTo, type Line, lastPlaceOf, withoutFirst } from '../../lines/line';
import { uniqueName } from '../../lines/memory';
import type { Text } from '../../lines/text';
import type { Cleared, Settings } from '../../settings/schema';
import { hasFailed } from '../../text/files/reading';
import { locate, markOf } from './mark';

/** A clear that says nothing of a text covers what a page first finds of it, for this long. */
const RECENT_MS = 3_600_000;

/** The languages that a page shows, the first on top. */
export function shownLanguages({ currentLang, extras }: Settings): string[] {
  return extras.secondLang && extras.secondLang !== currentLang
    ? [currentLang, extras.secondLang]
    : [currentLang];
}

/** Every language is cleared, so that switching to another brings nothing back. */
export function clearedLanguages(settings: Settings): string[] {
  return [
    ...new Set([...shownLanguages(settings), ...Object.keys(LANGUAGES), ...(settings.show.languages ?? [])]),
  ];
}

const unreadFiles = ({ files }: Text) =>
  Object.values(files).filter(({ state }) => state === 'pending' || state === 'refused' || hasFailed(state));

/** Whether the text is all that the files hold, as far as is known. */
export const isWhole = (text: Text) => unreadFiles(text).every(({ empty }) => !empty);

export const newClear = (): Cleared => ({ id: uniqueName(), time: Date.now(), marks: {} });

/** The clear, with a mark for each of these texts that could be read. */
export function withMarks(
  cleared: Cleared,
  texts: { lang: string; text: Text | null; source?: string }[],
): Cleared {
  const marks = { ...cleared.marks };
  for (const { lang, text, source } of texts) {
    const isKnown =
      text && (text.lines.length > 0 || !unreadFiles(text).some(({ state }) => state !== 'pending'));
    if (isKnown) marks[lang] = markOf(text, source);
  }
  return { ...cleared, marks };
}

interface Circumstances {
  lang: string;
  /** What the text is read from. */
  source: string;
  /** Whether the text was being followed as the clear came. */
  running: boolean;
  /** What the text was in the last seconds. The mark may be plainer there, before more rewording. */
  recent: Text[];
  /** The last place known before the clear, if it was not. */
  seen: number;
}

/**
 * The last place that a clear covers. It may come seconds late, or be found by a page that loads hours
 * later, so its mark says which lines are newer. In doubt it covers everything.
 */
export function placeOfClear(
  { marks, time }: Cleared,
  text: Text,
  { lang, source, running, recent, seen }: Circumstances,
): number {
  const mark = marks[lang];
  const texts = lastOf(text.lines)?.text === mark?.last ? [text] : [...recent, text];
  const places = texts.flatMap((each) => (mark && locate(mark, each)) ?? []);
  const located = places.length > 0 ? Math.max(...places) : null;
  // With nothing newer on screen, the clear also covers what the tracker has in hand.
  if (located !== null && located >= lastPlaceOf(text.lines)) return text.lastPlace;
  if (located !== null) return running ? located : Math.max(located, seen);
  const isOwn = mark?.source === source;
  if (running) return isOwn && mark.last === '' ? lastPlaceOf(text.gone) : text.lastPlace;
  const isRecent = time !== undefined && Date.now() - time < RECENT_MS;
  return isRecent && !isOwn && !(mark && mark.source === undefined) ? text.lastPlace : seen;
}

export const afterClear = <T extends Line>(lines: T[], place: number) =>
  lines.flatMap((line) => withoutFirst(line, countUpTo(line, place)));
