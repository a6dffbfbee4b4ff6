import type { PageId } from '../../shared/pages';
import { diffSettings } from '../../shared/settings/patch';
import type { Show } from '../../shared/settings/schema';
import { clearedAt, clearedLanguages, newClearId, shownLanguages } from '../../shared/show/clear';
import { type Feed, feedLines, type TextSource } from '../../shared/text/feed';
import type { Draft } from '../state/draft';

/** Marks where a page's text stands. Resolves to why that was refused, or to `null`. */
export async function clearPage(draft: Draft, source: TextSource, page: PageId, also: Show = {}) {
  const { onAir } = draft.state.get();
  const id = newClearId();
  const read = (languages: string[]) =>
    Promise.all(
      languages.map(async (lang): Promise<[string, Feed]> => [lang, await source.read(page, lang)]),
    );

  const shown = shownLanguages(onAir);
  const feeds = await read(shown);
  // The first save posts the editor's defaults. Clearing must not switch the overlay to them.
  const state = draft.state.get();
  const asOnAir = diffSettings(state.settings, state.onAir);
  const refusal = draft.act({ ...asOnAir, show: { ...also, cleared: clearedAt(id, feeds) } });
  if (refusal) return refusal;

  // The other languages come second, so that the screen does not wait for files that may not exist.
  const others = await read(clearedLanguages(onAir).filter((lang) => !shown.includes(lang)));
  const spoken = others.filter(([, feed]) => feedLines(feed).length > 0);
  if (spoken.length === 0 || draft.state.get().settings.show.cleared?.id !== id) return null;
  return draft.act({ show: { cleared: clearedAt(id, [...feeds, ...spoken]) } });
}
