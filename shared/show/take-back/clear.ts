// Makes an « Effacer »: an id for the settings, and an anchor at the end of each language's text.

import { LANGUAGES, type PageId } from '../../base/pages';
import { uniqueName } from '../../base/unique-name';
import { presentLines, type Text } from '../../lines/text';
import type { Cleared, Settings } from '../../settings/schema';
import { readNow, type TextSource } from '../../sources/source';
import { hasFailed } from '../../text/files/reading';
import { nameEnd } from './anchor';
import { findAwaited } from './translations';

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

/** How many files the text lacks. One that cannot be read just now may still have the rows of an earlier read. */
export const countLacking = (text: Text) => unreadFiles(text).filter(({ empty }) => empty).length;

export const newClear = (): Cleared => ({ id: uniqueName(), time: Date.now(), marks: {} });

/** The clear, with an anchor for each of these texts that could be read. The settings call them `marks`. */
export function withMarks(
  cleared: Cleared,
  texts: { lang: string; text: Text | null; source?: string }[],
): Cleared {
  const marks = { ...cleared.marks };
  for (const { lang, text, source } of texts) {
    const isKnown =
      text && (text.lines.length > 0 || unreadFiles(text).every(({ state }) => state === 'pending'));
    if (isKnown)
      marks[lang] = {
        ...nameEnd(presentLines(text)),
        keepsHistory: text.keepsHistory || undefined,
        source,
      };
  }
  return { ...cleared, marks };
}

/** The clear, with the translations of its last lines that are still to come. */
export function withAwaited(cleared: Cleared, texts: { lang: string; text: Text | null }[]): Cleared {
  return {
    ...cleared,
    awaited: findAwaited(texts.flatMap(({ lang, text }) => (text ? { lang, text } : []))),
  };
}

/** The clear, with anchors for these languages' texts as they stand now. */
export async function markClear(
  cleared: Cleared,
  languages: string[],
  { source, page, settings }: { source: TextSource; page: PageId; settings: Settings },
): Promise<Cleared> {
  async function read(lang: string) {
    const feed = source.feed(page, lang, settings.show.source);
    const wasFollowed = feed.get() !== null;
    const text = await readNow(feed);
    return { lang, source: feed.source, text, isTimed: wasFollowed || text?.served !== undefined };
  }
  const texts = await Promise.all([...new Set([...shownLanguages(settings), ...languages])].map(read));
  const marked = withMarks(
    cleared,
    texts.filter(({ lang }) => languages.includes(lang)),
  );
  return withAwaited(
    marked,
    texts.filter(({ isTimed }) => isTimed),
  );
}
