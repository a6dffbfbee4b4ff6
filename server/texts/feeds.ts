// The server's own settings and texts, in the shape that the show's stages read.

import { createValue, memoize, type Observable, observe } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { Text } from '../../shared/lines/text';
import type { Settings } from '../../shared/settings/schema';
import type { Script } from '../../shared/settings/script';
import { followPlay } from '../../shared/show/script/play';
import { createPlainFeed, type Feed, type Feeds } from '../../shared/sources/source';
import type { Data } from '../storage/data';
import type { TextFolder } from './folder';
import { toPairKey } from './pairs';

/** Tells of a change on the event loop's next turn, so that the overlays get it first. */
function deferChanges<T>({ get, subscribe }: Observable<T>): Observable<T> {
  const changes = createValue({}, (set) => {
    let immediate: NodeJS.Immediate | undefined;
    return subscribe(() => {
      clearImmediate(immediate);
      immediate = setImmediate(set, {});
    });
  });
  return { get, subscribe: changes.subscribe };
}

export interface ServerFeeds extends Feeds {
  settings(page: PageId): Observable<Settings>;
  script(page: PageId): Observable<Script | null>;
  /** The same text as `feed`, for the aired record alone: its notes are kept with the text. */
  recordedFeed(page: PageId, lang: string): Feed;
}

export function createServerFeeds(data: Data, texts: TextFolder): ServerFeeds {
  const feeds = new Map<string, Feed>();
  const recordedFeeds = new Map<string, Feed>();

  function feed(page: PageId, lang: string): Feed {
    const names = texts.resolveNames(page, lang);
    const key = `${page}:${toPairKey(names)}`;
    const known = feeds.get(key);
    if (known) return known;
    const text = createValue<Text | null>(null, (set) =>
      texts.whenReadable(names, (pair) => observe(pair.text[page], set)),
    );
    const created = createPlainFeed(key, deferChanges(text));
    feeds.set(key, created);
    return created;
  }

  return {
    settings: memoize((page: PageId) =>
      followPlay(
        deferChanges({ get: () => data.onAir(page), subscribe: data.settings[page].subscribe }),
        data.scripts[page],
        Date.now,
      ),
    ),

    script: (page) => data.scripts[page],

    feed,

    recordedFeed(page, lang) {
      const names = texts.resolveNames(page, lang);
      const key = `${page}:${lang}:${toPairKey(names)}`;
      const known = recordedFeeds.get(key) ?? {
        ...feed(page, lang),
        recall: () => texts.findPair(names)?.recallNotes({ page, lang }),
        remember: (notes, options) =>
          texts.findPair(names)?.rememberNotes({ page, lang }, notes, options?.now),
      };
      recordedFeeds.set(key, known);
      return known;
    },
  };
}
