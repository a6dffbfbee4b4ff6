import { FILE_KINDS, type FileKind, type FileNames, type PageId } from '../base/pages';
import type { TrackerMemory } from '../lines/memory';
import type { Text } from '../lines/text';
import { describeUrl, isDiskUrl, locateFile } from '../link/connection/address';
import {
  obsSourceLabel,
  type RankedKeys,
  resolveTextInputs,
  type TextInputs,
  withSource,
} from '../link/connection/text-inputs';
import { readVariant } from '../link/connection/variant';
import type { ObsLink } from '../link/obs/link';
import type { PushClient } from '../link/push/client';
import type { Source } from '../settings/schema';
import { createFeed, type FeedFollower } from './feed';
import { createFetchAccess } from './fetch-file';
import { followText } from './follow';
import { followObsSource } from './obs-source';
import { createProblemLog } from './problems';
import { createRest } from './rest';
import { followServer } from './server-text';
import type { Feed, TextSource } from './source';
import { readVersion1Notes } from './version-1';

interface Options {
  /** The page's own address, which says what a path means. */
  pageUrl: string;
  folder: string;
  keys: RankedKeys;
  obs: ObsLink;
  /** A Surtitre server, which tracks whatever lies in its own text folder, and OBS's sources if it can. */
  push?: { client: PushClient; server: string };
}

/** A page's text, from two files or an OBS source: the server's where it has it, else tracked here. */
export function createTextSource({ pageUrl, folder, keys, obs, push }: Options): TextSource {
  const diskRest = createRest();
  const feeds = new Map<string, Feed>();

  /** What a page reads, with each file as its address. A file that is not read has `''`. */
  function locate(page: PageId, lang: string, chosen?: Source): TextInputs {
    const reads = resolveTextInputs(page, lang, withSource(keys, page, chosen));
    const toUrl = (name: string) => locateFile(name, folder, pageUrl) ?? '';
    return { ...reads, current: toUrl(reads.current), history: toUrl(reads.history) };
  }

  /** A file's name on the server: `''` if it is not read, `null` if the server does not hold it. */
  function findServedName(url: string): string | null {
    if (url === '') return '';
    if (!push) return null;
    const servedFolder = `${push.server}texts/`;
    const isServed = url.startsWith(servedFolder) && !url.includes('?');
    return isServed ? describeUrl(url.slice(servedFolder.length)) : null;
  }

  function followFiles(urls: FileNames, publish: (text: Text) => void, memory?: TrackerMemory): FeedFollower {
    const openFile = (kind: FileKind) => (urls[kind] ? createFetchAccess(urls[kind], kind) : null);
    const files = { current: openFile('current'), history: openFile('history') };
    const usedUrls = [urls.current, urls.history].filter(Boolean);
    const rest = usedUrls.some(isDiskUrl) ? diskRest : undefined;
    return followText({ files, cheapReads: usedUrls.every(isDiskUrl), rest, memory, publish });
  }

  function openFeed(page: PageId, lang: string, reads: TextInputs): Feed {
    const { current: currentUrl, history: historyUrl, obsSource = '' } = reads;
    const log = createProblemLog({ current: describeUrl(currentUrl), history: describeUrl(historyUrl) });
    function start(set: (text: Text) => void, memory?: TrackerMemory): FeedFollower {
      function publish(text: Text) {
        if (!obsSource) log(text.files);
        set(text);
      }
      const followLocally = () =>
        obsSource
          ? followObsSource(obs, obsSource, { memory, publish })
          : followFiles(reads, publish, memory);
      const current = findServedName(currentUrl);
      const history = findServedName(historyUrl);
      if (!push || current === null || history === null) return followLocally();
      return followServer({
        ...push,
        subject: { current, history, obsSource, page: String(page) },
        publish,
        followLocally,
      });
    }
    const feedSubject = obsSource ? `obs:${obsSource}` : JSON.stringify([currentUrl, historyUrl]);
    return createFeed(page, feedSubject, start, {
      look: readVariant(pageUrl)?.look,
      firstNotes: readVersion1Notes(page, lang, folder, keys),
    });
  }

  return {
    feed(page, lang, chosen) {
      const reads = locate(page, lang, chosen);
      const name = JSON.stringify([page, reads.current, reads.history, reads.obsSource ?? '']);
      const feed = feeds.get(name) ?? openFeed(page, lang, reads);
      feeds.set(name, feed);
      return feed;
    },
    origins(page, lang, chosen) {
      const reads = locate(page, lang, chosen);
      if (reads.obsSource) return [{ kind: 'current', label: obsSourceLabel(reads.obsSource), url: null }];
      return FILE_KINDS.filter((kind) => reads[kind]).map((kind) => ({
        kind,
        url: reads[kind],
        label: describeUrl(reads[kind].replace(/\?.*/, '')),
      }));
    },
  };
}
