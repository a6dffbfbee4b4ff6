import { FILE_KINDS, type PageId } from '../base/pages';
import type { TrackerMemory } from '../lines/memory';
import type { Text } from '../lines/text';
import { describeUrl, isDiskUrl, locateFile } from '../link/connection/address';
import { obsSourceLabel, type RankedKeys, type Reads, readsOf, withSource } from '../link/connection/reads';
import { readVariant } from '../link/connection/variant';
import type { ObsLink } from '../link/obs/link';
import type { PushClient } from '../link/push/client';
import type { Source } from '../settings/schema';
import { createFeed, type Reader } from './feed';
import { fetchFile } from './fetch-file';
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
  function locate(page: PageId, lang: string, chosen?: Source): Reads {
    const reads = readsOf(page, lang, withSource(keys, page, chosen));
    const urlOf = (name: string) => locateFile(name, folder, pageUrl) ?? '';
    return { ...reads, current: urlOf(reads.current), history: urlOf(reads.history) };
  }

  /** A file's name on the server: `''` if it is not read, `null` if the server does not hold it. */
  function servedName(url: string): string | null {
    if (url === '') return '';
    const served = push && `${push.server}texts/`;
    return served && url.startsWith(served) && !url.includes('?')
      ? describeUrl(url.slice(served.length))
      : null;
  }

  function readFiles(urls: string[], publish: (text: Text) => void, memory?: TrackerMemory): Reader {
    const [current = null, history = null] = FILE_KINDS.map((kind, at) =>
      urls[at] ? fetchFile(urls[at], kind) : null,
    );
    const cheapReads = urls.every((url) => url === '' || isDiskUrl(url));
    const rest = urls.some(isDiskUrl) ? diskRest : undefined;
    return followText({ files: { current, history }, cheapReads, rest, memory, publish });
  }

  function openFeed(page: PageId, lang: string, reads: Reads): Feed {
    const { current: currentUrl, history: historyUrl, obsSource = '' } = reads;
    const urls = [currentUrl, historyUrl];
    const log = createProblemLog({ current: describeUrl(currentUrl), history: describeUrl(historyUrl) });
    function start(set: (text: Text) => void, memory?: TrackerMemory): Reader {
      function publish(text: Text) {
        if (!obsSource) log(text.files);
        set(text);
      }
      const readHere = () =>
        obsSource ? followObsSource(obs, obsSource, { memory, publish }) : readFiles(urls, publish, memory);
      const [current, history] = [servedName(currentUrl), servedName(historyUrl)];
      if (!push || current === null || history === null) return readHere();
      return followServer({
        ...push,
        subject: { current, history, obsSource, page: String(page) },
        publish,
        readHere,
      });
    }
    return createFeed(page, obsSource ? `obs:${obsSource}` : JSON.stringify(urls), start, {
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
