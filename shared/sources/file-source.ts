import { describeUrl, isDiskUrl, locateFile } from '../connection/address';
import type { Text } from '../lines/text';
import { memoize } from '../observable';
import { FILE_KINDS, type FileKeys, fileNames, type PageId } from '../pages';
import type { PushClient } from '../push/client';
import { createFeed } from './feed';
import { fetchFile } from './fetch-file';
import { followText } from './follow';
import { createProblemLog } from './problems';
import { followServer } from './server-text';
import type { TextSource } from './source';

export interface FileSourceOptions {
  /** The page's own address, which says what a path means. */
  pageUrl: string;
  folder: string;
  names: FileKeys;
  /** A Surtitre server, which tracks whatever lies in its own text folder. */
  push?: { client: PushClient; server: string; role: string };
}

export type FileSource = Omit<TextSource, 'formerSilence'> & { id: string };

/** Text from a pair of files: the server's where it holds them, else polled and tracked here. */
export function createFileSource({ pageUrl, folder, names, push }: FileSourceOptions): FileSource {
  /** A file that is not read has `''`. */
  function urlsOf(page: PageId, lang: string) {
    const { current, history } = fileNames(page, lang, names);
    const locate = (name: string) => locateFile(name, folder, pageUrl) ?? '';
    return { current: locate(current), history: locate(history) };
  }

  /** A file's name on the server: `''` if it is not read, `null` if the server does not hold it. */
  function pushedName(url: string): string | null {
    if (url === '') return '';
    const served = push && `${push.server}texts/`;
    return served && url.startsWith(served) && !url.includes('?')
      ? describeUrl(url.slice(served.length))
      : null;
  }

  const feed = memoize((page: PageId, currentUrl: string, historyUrl: string) => {
    const log = createProblemLog({ current: describeUrl(currentUrl), history: describeUrl(historyUrl) });
    return createFeed(page, JSON.stringify([currentUrl, historyUrl]), (set, memory) => {
      function publish(text: Text) {
        log(text.files);
        set(text);
      }
      const readFiles = () =>
        followText({
          files: {
            current: currentUrl ? fetchFile(currentUrl, 'current') : null,
            history: historyUrl ? fetchFile(historyUrl, 'history') : null,
          },
          cheapReads: [currentUrl, historyUrl].every((url) => url === '' || isDiskUrl(url)),
          memory,
          publish,
        });
      const [current, history] = [pushedName(currentUrl), pushedName(historyUrl)];
      if (!push || current === null || history === null) return readFiles();
      const subject = { current, history, page: String(page), role: push.role };
      return followServer({ ...push, subject, publish, readFiles });
    });
  });

  return {
    id: JSON.stringify([folder, names]),
    feed(page, lang) {
      const { current, history } = urlsOf(page, lang);
      return feed(page, current, history);
    },
    origins(page, lang) {
      const urls = urlsOf(page, lang);
      return FILE_KINDS.filter((kind) => urls[kind]).map((kind) => ({
        kind,
        url: urls[kind],
        label: describeUrl(urls[kind]),
      }));
    },
  };
}
