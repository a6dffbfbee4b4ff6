import { LANGUAGES } from '../pages';
import type { Cleared, Mark, Settings } from '../settings/schema';
import { type Feed, feedLines, isKnown } from '../text/feed';
import { markOf } from './mark';

/** The languages that a page shows, the first on top. */
export function shownLanguages({ currentLang, extras }: Settings): string[] {
  return extras.secondLang && extras.secondLang !== currentLang
    ? [currentLang, extras.secondLang]
    : [currentLang];
}

/** Every language is cleared, so that switching to another brings nothing back. */
export function clearedLanguages(settings: Settings): string[] {
  return [...new Set([...shownLanguages(settings), ...Object.keys(LANGUAGES)])];
}

export const newClearId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;

/** `show.cleared` for these texts. A language that could not be read gets no new mark. */
export function clearedAt(id: string, feeds: [lang: string, feed: Feed][]): Cleared {
  const marks: Record<string, Mark> = {};
  for (const [lang, feed] of feeds) if (isKnown(feed)) marks[lang] = markOf(feedLines(feed));
  return { id, marks };
}
