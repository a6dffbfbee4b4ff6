import { describeUrl, isDiskUrl, locateFile } from '../connection/address';
import { createValue, memoize, type Stop } from '../observable';
import { FILE_KINDS, type FileKeys, type FileKind, fileNames, type PageId } from '../pages';
import type { PushClient } from '../push/client';
import { type Feed, noText, PENDING_FEED, type TextSource } from '../text/feed';
import { createFeedLog } from './feed-log';
import { fetchFile } from './fetch-file';
import { followText } from './follow';

export interface FileSourceOptions {
  /** The page's own address, which says what a path means. */
  pageUrl: string;
  folder: string;
  names: FileKeys;
  /** A Surtitre server, which pushes whatever lies in its own `folder`. */
  push?: { client: PushClient; folder: string; role: string };
}

type Urls = Record<FileKind, string | null>;

/** Text from a pair of files: pushed where a server can, polled otherwise and meanwhile. */
export function createFileSource({ pageUrl, folder, names, push }: FileSourceOptions): TextSource {
  function urlsOf(page: PageId, lang: string): Urls {
    const { current, history } = fileNames(page, lang, names);
    return { current: locateFile(current, folder, pageUrl), history: locateFile(history, folder, pageUrl) };
  }

  /** A file's name on the server: `''` if it is not read, `null` if the server does not hold it. */
  function pushedName(url: string | null): string | null {
    if (url === null) return '';
    if (!push || !url.startsWith(push.folder) || url.includes('?')) return null;
    return describeUrl(url.slice(push.folder.length));
  }

  const feed = memoize((page: PageId, lang: string) => {
    const urls = urlsOf(page, lang);
    const log = createFeedLog({
      current: describeUrl(urls.current ?? ''),
      history: describeUrl(urls.history ?? ''),
    });

    const value = createValue(PENDING_FEED, () => {
      const [current, history] = [pushedName(urls.current), pushedName(urls.history)];
      const stop =
        push && current !== null && history !== null
          ? push.client.text(
              { current, history, page: String(page), lang, role: push.role },
              poll,
              (message) =>
                publish({
                  ...value.get(),
                  ...message.files,
                  writtenAt: message.idleMs === undefined ? undefined : Date.now() - message.idleMs,
                }),
            )
          : poll();
      return () => {
        stop();
        // The next reader must not start from text that may be hours old.
        value.set(PENDING_FEED);
      };
    });

    function publish(next: Feed) {
      log(next);
      value.set(next);
    }

    function poll(): Stop {
      const access = (kind: FileKind) => (urls[kind] ? fetchFile(urls[kind], kind) : null);
      const files = { current: access('current'), history: access('history') };
      const eager = isDiskUrl(urls.history ?? '');
      return followText({ files, eager, initial: value.get(), publish }).stop;
    }

    return value;
  });

  async function read(page: PageId, lang: string): Promise<Feed> {
    const urls = urlsOf(page, lang);
    async function readFile(kind: FileKind) {
      const url = urls[kind];
      if (!url) return noText('unused');
      const known = feed(page, lang).get()[kind];
      // In OBS a missing file may take seconds to say so, and the operator is waiting.
      const patience = isDiskUrl(url) ? (known.state === 'missing' ? 100 : 500) : 2500;
      const reading = await fetchFile(url, kind, patience).read();
      // The read may have fallen between a writer's truncation and its write.
      return reading.rows.length === 0 && known.rows.length > 0 ? known : reading;
    }
    const [current, history] = await Promise.all([readFile('current'), readFile('history')]);
    return { current, history };
  }

  return {
    read,
    id: JSON.stringify([folder, names]),
    feed,
    origins(page, lang) {
      const urls = urlsOf(page, lang);
      return FILE_KINDS.flatMap((kind) => {
        const url = urls[kind];
        return url ? [{ kind, url, label: describeUrl(url) }] : [];
      });
    },
  };
}
