import type { PageId } from '../../base/pages';
import type { Cleared, Settings } from '../../settings/schema';
import { readNow, type TextSource } from '../../sources/source';
import { withMarks } from './clear';

/** The clear, with a mark of where each of these languages' text stands now. */
export async function markClear(
  cleared: Cleared,
  languages: string[],
  { source, page, settings }: { source: TextSource; page: PageId; settings: Settings },
): Promise<Cleared> {
  const texts = languages.map(async (lang) => {
    const feed = source.feed(page, lang, settings.show.source);
    return { lang, source: feed.source, text: await readNow(feed) };
  });
  return withMarks(cleared, await Promise.all(texts));
}
