// From a website: each phone runs the show itself. Its requests are the same for all, so a CDN can share them.

import { createValue, mapValue, memoize, observe, stopAll, switchValue } from '../../shared/base/observable';
import { FILE_KINDS, type FileKind, LANGUAGES, type PageId } from '../../shared/base/pages';
import type { Text } from '../../shared/lines/text';
import { locateFile } from '../../shared/link/connection/address';
import { readsOf, withSource } from '../../shared/link/connection/reads';
import type { Connection } from '../../shared/link/connection/resolve';
import { followAired } from '../../shared/outputs/aired/follow';
import { offeredLanguages } from '../../shared/outputs/audience/languages';
import { audienceLines } from '../../shared/outputs/audience/lines';
import { parseSettings } from '../../shared/settings/parse';
import type { Settings, Source } from '../../shared/settings/schema';
import { withPlay } from '../../shared/show/script/play';
import { fetchFile } from '../../shared/sources/fetch-file';
import { followText } from '../../shared/sources/follow';
import { type Feeds, plainFeed } from '../../shared/sources/source';
import { createBrowserScripts } from '../../shared/store/scripts/browser';
import { createBrowserStore } from '../../shared/store/settings/browser';
import { createHttpStore } from '../../shared/store/settings/http';
import type { SettingsStore } from '../../shared/store/settings/store';
import { hasFailed } from '../../shared/text/files/reading';
import { NOTHING_YET, onWake, type Streams } from './stream';

/** How often the languages that have no file yet are looked for. */
const LOOK_MS = 30_000;

const fileAt = (url: string | undefined, kind: FileKind) =>
  url ? fetchFile(url, kind, { shared: true }) : null;

/** `null` until they are known, and while the phone sleeps: no text may pass under an old hide, mask or delay. */
function freshSettings(store: SettingsStore, page: PageId) {
  return createValue<Settings | null>(null, (set) => {
    let isFresh = true;
    function update() {
      const { settings } = store.settings(page).get();
      set(isFresh && settings !== undefined ? parseSettings(settings).settings : null);
    }
    async function onVisibility() {
      isFresh = false;
      update();
      if (document.hidden) return;
      await store.refresh(page).catch(() => {});
      isFresh = !document.hidden;
      update();
    }
    document.addEventListener('visibilitychange', onVisibility);
    const stop = observe(store.settings(page), update);
    return () => {
      document.removeEventListener('visibilitychange', onVisibility);
      stop();
    };
  });
}

export function hostedStreams({ api, texts, names }: Connection, page: PageId): Streams {
  const store =
    api === null ? createBrowserStore() : createHttpStore(api, { cache: 'no-cache', isPhone: true });
  const scripts = createBrowserScripts(api === null);
  const settings = withPlay(freshSettings(store, page), scripts.script(page), scripts.now);

  function urlsOf(lang: string, chosen?: Source): [string, string] {
    const { current, history } = readsOf(page, lang, withSource(names, page, chosen));
    const urlOf = (name: string) => locateFile(name, texts, location.href) ?? '';
    return [urlOf(current), urlOf(history)];
  }

  const feed = memoize((...urls: [string, string]) => {
    let refresh = async () => {};
    const text = createValue<Text | null>(null, (publish) => {
      const files = { current: fileAt(urls[0], 'current'), history: fileAt(urls[1], 'history') };
      const follower = followText({ files, cheapReads: false, publish });
      refresh = follower.refresh;
      return () => {
        follower.stop();
        publish(null);
      };
    });
    return plainFeed(JSON.stringify(urls), text, () => refresh());
  });
  const source: Feeds = { feed: (_page, lang, chosen) => feed(...urlsOf(lang, chosen)) };

  async function hasFile(lang: string, chosen?: Source): Promise<boolean> {
    for (const [index, kind] of FILE_KINDS.entries())
      if ((await fileAt(urlsOf(lang, chosen)[index], kind)?.read())?.state === 'found') return true;
    return false;
  }

  const found = createValue<string[] | null>(null, (set) => {
    async function look() {
      const { show } = settings.get() ?? {};
      if (!show) return;
      const all = Object.keys(LANGUAGES);
      const isThere = (lang: string) => found.get()?.includes(lang) || hasFile(lang, show.source);
      const there = await Promise.all(all.map(isThere));
      set(all.filter((_, index) => there[index]));
    }
    const timer = setInterval(look, LOOK_MS);
    const stops = [observe(settings, () => found.get() ?? look()), onWake(look)];
    return () => {
      clearInterval(timer);
      stopAll(stops);
    };
  });

  return (lang) =>
    createValue(NOTHING_YET, (set) => {
      const record = followAired({ settings, source, page, lang });
      const text = switchValue(
        mapValue(settings, (each) => (each ? source.feed(page, lang, each.show.source) : undefined)),
      );
      function update() {
        const there = found.get();
        const stored = store.settings(page).get();
        const known = stored.settings === undefined ? undefined : parseSettings(stored.settings).settings;
        const states = Object.values(text.get()?.files ?? {}).map(({ state }) => state);
        const isFailing = states.some((state) => state === 'refused' || hasFailed(state));
        set({
          languages: known && there ? offeredLanguages(known, there, source, page) : undefined,
          lines: audienceLines(record.get(), lang),
          cutOff: known
            ? isFailing && (stored.failure !== null || !states.includes('found'))
            : stored.failure !== null,
        });
      }
      const stops = [record, text, found, store.settings(page)].map((each) => each.subscribe(update));
      update();
      return () => stopAll(stops);
    });
}
