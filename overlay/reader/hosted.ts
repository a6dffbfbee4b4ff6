// Gets the lines from a website: each phone runs the show itself. All phones make the same requests, so that
// a CDN can share them.

import {
  createValue,
  mapValue,
  memoize,
  type Observable,
  observe,
  stopAll,
  switchValue,
} from '../../shared/base/observable';
import { FILE_KINDS, type FileKind, LANGUAGES, type PageId } from '../../shared/base/pages';
import type { Text } from '../../shared/lines/text';
import { locateFile } from '../../shared/link/connection/address';
import type { Connection } from '../../shared/link/connection/resolve';
import { resolveTextInputs, withSource } from '../../shared/link/connection/text-inputs';
import { followAiredRecord } from '../../shared/outputs/aired/follow';
import { listOfferedLanguages } from '../../shared/outputs/audience/languages';
import { listAudienceLines } from '../../shared/outputs/audience/lines';
import { parseSettings } from '../../shared/settings/parse';
import type { Settings, Source } from '../../shared/settings/schema';
import { followPlay } from '../../shared/show/script/play';
import { createFetchAccess } from '../../shared/sources/fetch-file';
import { followText } from '../../shared/sources/follow';
import { createPlainFeed, type Feeds } from '../../shared/sources/source';
import { createBrowserScripts } from '../../shared/store/scripts/browser';
import { createBrowserStore } from '../../shared/store/settings/browser';
import { createHttpStore } from '../../shared/store/settings/http';
import type { SettingsStore } from '../../shared/store/settings/store';
import { hasFailed } from '../../shared/text/files/reading';
import { NOTHING_YET, onWake, type Streams } from './stream';

/** How often the languages that have no file yet are looked for. */
const SEARCH_MS = 30_000;

const openFile = (url: string | undefined, kind: FileKind) =>
  url ? createFetchAccess(url, kind, { shared: true }) : null;

/**
 * The settings are `null` until they are known, and from when the phone sleeps until they are read again:
 * no text may show under an outdated hide, mask or delay.
 */
function followFreshSettings(store: SettingsStore, page: PageId) {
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

function createFileFeed(currentUrl: string, historyUrl: string) {
  let refresh = async () => {};
  const text = createValue<Text | null>(null, (publish) => {
    const files = { current: openFile(currentUrl, 'current'), history: openFile(historyUrl, 'history') };
    const follower = followText({ files, cheapReads: false, publish });
    refresh = follower.refresh;
    return () => {
      follower.stop();
      publish(null);
    };
  });
  return createPlainFeed(JSON.stringify([currentUrl, historyUrl]), text, () => refresh());
}

/** The languages that have a file, or `null` until the first search ends. One that has been found stays listed. */
function followFoundLanguages(
  settings: Observable<Settings | null>,
  hasFile: (lang: string, chosen?: Source) => Promise<boolean>,
) {
  const foundLanguages = createValue<string[] | null>(null, (set) => {
    async function search() {
      const show = settings.get()?.show;
      if (!show) return;
      const languages = Object.keys(LANGUAGES);
      const answers = await Promise.all(
        languages.map((lang) => foundLanguages.get()?.includes(lang) || hasFile(lang, show.source)),
      );
      set(languages.filter((_, index) => answers[index]));
    }
    const timer = setInterval(search, SEARCH_MS);
    const stopObserving = observe(settings, () => {
      if (foundLanguages.get() === null) void search();
    });
    const stopWaking = onWake(search);
    return () => {
      clearInterval(timer);
      stopAll([stopObserving, stopWaking]);
    };
  });
  return foundLanguages;
}

/** A file that fails only means a lost connection if the store fails too, or if no other file can be read. */
function areFilesCutOff(text: Text | null | undefined, isStoreFailing: boolean): boolean {
  const states = Object.values(text?.files ?? {}).map(({ state }) => state);
  const isFileFailing = states.some((state) => state === 'refused' || hasFailed(state));
  return isFileFailing && (isStoreFailing || !states.includes('found'));
}

export function createHostedStreams({ api, texts, names }: Connection, page: PageId): Streams {
  const store =
    api === null ? createBrowserStore() : createHttpStore(api, { cache: 'no-cache', isPhone: true });
  const scripts = createBrowserScripts(api === null);
  const settings = followPlay(followFreshSettings(store, page), scripts.script(page), scripts.now);

  function listFileUrls(lang: string, chosen?: Source): [string, string] {
    const { current, history } = resolveTextInputs(page, lang, withSource(names, page, chosen));
    const locate = (name: string) => locateFile(name, texts, location.href) ?? '';
    return [locate(current), locate(history)];
  }

  const getFeed = memoize(createFileFeed);
  const source: Feeds = { feed: (_page, lang, chosen) => getFeed(...listFileUrls(lang, chosen)) };

  async function hasFile(lang: string, chosen?: Source): Promise<boolean> {
    const urls = listFileUrls(lang, chosen);
    for (const [index, kind] of FILE_KINDS.entries()) {
      const reading = await openFile(urls[index], kind)?.read();
      if (reading?.state === 'found') return true;
    }
    return false;
  }

  const foundLanguages = followFoundLanguages(settings, hasFile);

  return (lang) =>
    createValue(NOTHING_YET, (set) => {
      const record = followAiredRecord({ settings, source, page, lang });
      const text = switchValue(
        mapValue(settings, (each) => (each ? source.feed(page, lang, each.show.source) : undefined)),
      );
      function update() {
        const found = foundLanguages.get();
        const stored = store.settings(page).get();
        const pageSettings =
          stored.settings === undefined ? undefined : parseSettings(stored.settings).settings;
        const isStoreFailing = stored.failure !== null;
        set({
          languages:
            pageSettings && found ? listOfferedLanguages(pageSettings, found, source, page) : undefined,
          lines: listAudienceLines(record.get(), lang),
          cutOff: pageSettings ? areFilesCutOff(text.get(), isStoreFailing) : isStoreFailing,
        });
      }
      const stops = [record, text, foundLanguages, store.settings(page)].map((each) =>
        each.subscribe(update),
      );
      update();
      return () => stopAll(stops);
    });
}
