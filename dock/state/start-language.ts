// With no language stored, overlay 2 reads `en` while its editor starts from `fr`, so the first save
// would switch. Where that would leave it with no text, the editor starts from `en` too.

import { createValue, type Observable, observe, type Stop, stopAll } from '../../shared/base/observable';
import { PAGES, type PageId } from '../../shared/base/pages';
import { knownLines, type Text } from '../../shared/lines/text';
import { parseSettings } from '../../shared/settings/parse';
import { DEFAULTS } from '../../shared/settings/schema';
import type { TextSource } from '../../shared/sources/source';
import type { Stored } from '../../shared/store/settings/store';

/** In OBS a missing file may take seconds to say so. */
const PATIENCE_MS = 1500;

/** A file that is there but empty is a tool between two sentences. */
function weight(text: Text | null): number {
  if (text && knownLines(text).length > 0) return 2;
  return Object.values(text?.files ?? {}).some(({ state }) => state === 'found') ? 1 : 0;
}

/** The language that a page's editor starts from; `null` while its texts are being read. */
export function startLanguage(page: PageId, stored: Observable<Stored>, source: Observable<TextSource>) {
  const [read, usual] = [DEFAULTS.currentLang, PAGES[page].editorLang as string];
  return createValue<string | null>(read === usual ? usual : null, (set) => {
    let stopReading: Stop | undefined;

    function follow() {
      stopReading?.();
      const { settings } = stored.get();
      if (settings === undefined || read === usual) return;
      if (settings?.currentLang !== undefined) return set(usual);
      const chosen = parseSettings(settings).settings.show.source;
      const [first, second] = [source.get().feed(page, read, chosen), source.get().feed(page, usual, chosen)];
      const choose = () => set(weight(first.get()) > weight(second.get()) ? read : usual);
      const timer = setTimeout(choose, PATIENCE_MS);
      const stops = [first, second].map((feed) => observe(feed, () => first.get() && choose()));
      stopReading = () => {
        clearTimeout(timer);
        stopAll(stops);
        stopReading = undefined;
      };
    }

    const stops = [source.subscribe(follow), observe(stored, follow)];
    return () => {
      stopReading?.();
      stopAll(stops);
    };
  });
}
