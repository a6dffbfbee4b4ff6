import { join } from 'node:path';
import { Refusal } from '../../shared/failure';
import { createValue, type Observable } from '../../shared/observable';
import {
  FILE_KINDS,
  type FileKeys,
  type FileKind,
  type FileNames,
  fileNames,
  type PageId,
} from '../../shared/pages';
import { createFeedLog } from '../../shared/sources/feed-log';
import { followText, type TextFollower } from '../../shared/sources/follow';
import { type Feed, firstFeed, PENDING_FEED } from '../../shared/text/feed';
import { createQueue } from '../queue';
import { diskRefusal } from '../system-error';
import { diskFile } from './disk-file';
import { isSubtitleName } from './paths';
import { watchFile } from './watch';
import { writeText } from './write';

export type TextFolder = ReturnType<typeof createTextFolder>;

interface Pair {
  feed: Observable<Feed>;
  follower?: TextFollower;
}

const keyOf = ({ current, history }: FileNames) => JSON.stringify([current, history]);

/** The text folder. Each pair of files is read once, however many pages follow it. */
export function createTextFolder(path: string, keys: FileKeys) {
  const pairs = new Map<string, Pair>();
  const enqueue = createQueue();

  function follow(names: FileNames, pair: Pair, set: (feed: Feed) => void) {
    const log = createFeedLog(names);
    const access = (kind: FileKind) => (isSubtitleName(names[kind]) ? diskFile(path, names[kind]) : null);
    const files = { current: access('current'), history: access('history') };
    const follower = followText({
      files,
      eager: true,
      publish(feed) {
        log(feed);
        set({
          ...feed,
          writtenAt: Math.max(...FILE_KINDS.map((kind) => files[kind]?.writtenAt() ?? 0)) || undefined,
        });
      },
    });
    pair.follower = follower;
    const watches = FILE_KINDS.filter((kind) => files[kind]).map((kind) =>
      watchFile(join(path, names[kind]), () => follower.poke(kind)),
    );
    return () => {
      for (const stop of [follower.stop, ...watches]) stop();
    };
  }

  /** Subscribe at once: a pair is only forgotten when its last subscriber leaves. */
  function pairOf(names: FileNames): Pair {
    const key = keyOf(names);
    const pair: Pair = pairs.get(key) ?? {
      feed: createValue(PENDING_FEED, (set) => {
        const stop = follow(names, pair, set);
        return () => {
          stop();
          pairs.delete(key);
        };
      }),
    };
    pairs.set(key, pair);
    return pair;
  }

  /** The files that `config.js` names for a page and a language, else the usual ones. */
  const namesOf = (page: PageId, lang: string) => fileNames(page, lang, keys);

  return {
    path,
    namesOf,
    feed: (names: FileNames) => pairOf(names).feed,
    read: (names: FileNames) => firstFeed(pairOf(names).feed),

    write(page: PageId, lang: string, text: string, final: boolean): Promise<void> {
      const names = namesOf(page, lang);
      const outside = Object.values(names).find((name) => name !== '' && !isSubtitleName(name));
      if (outside) throw new Refusal(400, `« ${outside} » n’est pas un fichier du dossier des textes.`);
      return enqueue(async () => {
        const write = () => writeText(path, names, text, final);
        const follower = pairs.get(keyOf(names))?.follower;
        await (follower ? follower.rewrite(write) : write()).catch((error) => {
          throw diskRefusal(error);
        });
      });
    },
  };
}
