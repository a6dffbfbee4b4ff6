// Makes an « Effacer »: an id for the settings, and an anchor at the end of each language's text.
// The dock (`live/clear.ts`), the server (`http/control.ts`) and an overlay (`view/remote.ts`) each make one.

import { LANGUAGES, type PageId } from '../../base/pages';
import { createUniqueName } from '../../base/unique-name';
import { listPresentLines, type Text } from '../../lines/text';
import type { Cleared, Settings } from '../../settings/schema';
import { readFreshText, type TextSource } from '../../sources/source';
import { hasFailed } from '../../text/files/reading';
import { nameLastLine } from './anchor';
import { countAwaitedTranslations } from './translations';

/** The languages that a page shows, the first on top. */
export function listShownLanguages({ currentLang, extras }: Settings): string[] {
  return extras.secondLang && extras.secondLang !== currentLang
    ? [currentLang, extras.secondLang]
    : [currentLang];
}

/** Every language is cleared, so that switching to another brings nothing back. */
export function listClearedLanguages(settings: Settings): string[] {
  return [
    ...new Set([
      ...listShownLanguages(settings),
      ...Object.keys(LANGUAGES),
      ...(settings.show.languages ?? []),
    ]),
  ];
}

const listUnreadFiles = ({ files }: Text) =>
  Object.values(files).filter(({ state }) => state === 'pending' || state === 'refused' || hasFailed(state));

/** How many of a text's files could not be read, and have no rows from an earlier read either. */
export const countLackingFiles = (text: Text) => listUnreadFiles(text).filter(({ empty }) => empty).length;

/** Whether a text may only be empty because a read has failed. */
const isUnreadable = (text: Text) =>
  text.lines.length === 0 && listUnreadFiles(text).some(({ state }) => state !== 'pending');

export const createClear = (): Cleared => ({ id: createUniqueName(), time: Date.now(), marks: {} });

/** The clear, with an anchor for each of these texts that could be read. The settings call them `marks`. */
export function withAnchors(
  cleared: Cleared,
  texts: { lang: string; text: Text | null; source?: string }[],
): Cleared {
  const marks = { ...cleared.marks };
  for (const { lang, text, source } of texts) {
    if (!text || isUnreadable(text)) continue;
    marks[lang] = {
      ...nameLastLine(listPresentLines(text)),
      keepsHistory: text.keepsHistory || undefined,
      source,
    };
  }
  return { ...cleared, marks };
}

/** The clear, with how many translations of its last lines are still to come in each language. */
export function withAwaitedTranslations(
  cleared: Cleared,
  texts: { lang: string; text: Text | null }[],
): Cleared {
  const readTexts = texts.flatMap(({ lang, text }) => (text ? { lang, text } : []));
  return { ...cleared, awaited: countAwaitedTranslations(readTexts) };
}

/** The clear, with anchors for these languages' texts as they stand now. */
export async function anchorClear(
  cleared: Cleared,
  languages: string[],
  { source, page, settings }: { source: TextSource; page: PageId; settings: Settings },
): Promise<Cleared> {
  async function read(lang: string) {
    const feed = source.feed(page, lang, settings.show.source);
    const wasFollowed = feed.get() !== null;
    const text = await readFreshText(feed);
    // A text that is read for the first time does not say when its lines were written, unless a server has timed them.
    return { lang, source: feed.source, text, isTimed: wasFollowed || text?.served !== undefined };
  }
  const texts = await Promise.all([...new Set([...listShownLanguages(settings), ...languages])].map(read));
  const clearedTexts = texts.filter(({ lang }) => languages.includes(lang));
  const timedTexts = texts.filter(({ isTimed }) => isTimed);
  return withAwaitedTranslations(withAnchors(cleared, clearedTexts), timedTexts);
}
