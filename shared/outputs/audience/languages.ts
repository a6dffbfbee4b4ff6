import type { PageId } from '../../base/pages';
import type { Settings } from '../../settings/schema';
import { shownLanguages } from '../../show/take-back/clear';
import type { Feeds } from '../../sources/source';

/** What a reader may choose from, the page's own language first. One text is only offered under one name. */
export function offeredLanguages(
  settings: Settings,
  found: string[],
  source: Feeds,
  page: PageId,
  prepared = settings.show.cue?.languages ?? [],
): string[] {
  const all = [...shownLanguages(settings), ...found, ...(settings.show.languages ?? [])];
  const feedOf = (lang: string) => source.feed(page, lang, settings.show.source);
  const feeds = all.map(feedOf);
  const live = all.filter((lang, index) => feeds.indexOf(feedOf(lang)) === index);
  return [...new Set([...live, ...prepared.filter(Boolean)])];
}
