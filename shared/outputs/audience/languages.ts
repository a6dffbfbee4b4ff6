import type { PageId } from '../../base/pages';
import type { Settings } from '../../settings/schema';
import { listShownLanguages } from '../../show/take-back/make-clear';
import type { Feeds } from '../../sources/source';

/** The languages that a reader may choose from, the page's own language first. One text is only offered under one name. */
export function listOfferedLanguages(
  settings: Settings,
  foundLanguages: string[],
  source: Feeds,
  page: PageId,
  scriptLanguages = settings.show.cue?.languages ?? [],
): string[] {
  const all = [...listShownLanguages(settings), ...foundLanguages, ...(settings.show.languages ?? [])];
  const getFeed = (lang: string) => source.feed(page, lang, settings.show.source);
  const feeds = all.map(getFeed);
  const liveLanguages = all.filter((lang, index) => feeds.indexOf(getFeed(lang)) === index);
  return [...new Set([...liveLanguages, ...scriptLanguages.filter(Boolean)])];
}
