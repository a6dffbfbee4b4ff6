// With no language stored, overlay 2 reads `en` while its editor starts from `fr`, so the first save
// would switch the overlay. Where that would leave it with no text, the editor starts from `en` too.

import { createValue, type Observable, observe, type Stop, stopAll } from '../../shared/base/observable';
import { PAGES, type PageId } from '../../shared/base/pages';
import { listKnownLines, type Text } from '../../shared/lines/text';
import { parseSettings } from '../../shared/settings/parse';
import { DEFAULTS } from '../../shared/settings/schema';
import type { TextSource } from '../../shared/sources/source';
import type { StoredSettings } from '../../shared/store/settings/store';

/** The choice is made after this long at most: OBS may take seconds to report a missing file. */
const PATIENCE_MS = 1500;

/** Lines rank above an empty file, which may be a writer between two sentences, and that above no file. */
function rankText(text: Text | null): number {
  if (text && listKnownLines(text).length > 0) return 2;
  return Object.values(text?.files ?? {}).some(({ state }) => state === 'found') ? 1 : 0;
}

/** The language that a page's editor starts from; `null` while its texts are being read. */
export function chooseStartLanguage(
  page: PageId,
  stored: Observable<StoredSettings>,
  source: Observable<TextSource>,
) {
  const overlayLang = DEFAULTS.currentLang;
  const editorLang: string = PAGES[page].editorLang;
  return createValue<string | null>(overlayLang === editorLang ? editorLang : null, (set) => {
    let stopReading: Stop | undefined;

    function readTexts() {
      stopReading?.();
      const { settings } = stored.get();
      if (settings === undefined || overlayLang === editorLang) return;
      if (settings?.currentLang !== undefined) return set(editorLang);
      const chosenSource = parseSettings(settings).settings.show.source;
      const overlayFeed = source.get().feed(page, overlayLang, chosenSource);
      const editorFeed = source.get().feed(page, editorLang, chosenSource);
      const choose = () =>
        set(rankText(overlayFeed.get()) > rankText(editorFeed.get()) ? overlayLang : editorLang);
      function chooseOnceRead() {
        if (overlayFeed.get()) choose();
      }
      const timer = setTimeout(choose, PATIENCE_MS);
      const stops = [overlayFeed, editorFeed].map((feed) => observe(feed, chooseOnceRead));
      stopReading = () => {
        clearTimeout(timer);
        stopAll(stops);
        stopReading = undefined;
      };
    }

    const stops = [source.subscribe(readTexts), observe(stored, readTexts)];
    return () => {
      stopReading?.();
      stopAll(stops);
    };
  });
}
