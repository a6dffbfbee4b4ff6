// The server's aired records: one for each page and language, whether or not anything is reading it.
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as v from 'valibot';
import { createValue } from '../../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { type AiredLine, isInFiles } from '../../../shared/outputs/aired/record';
import { offeredLanguages } from '../../../shared/outputs/audience/languages';
import { createQueue } from '../../base/queue';
import { systemCause } from '../../base/system-error';
import type { Data } from '../../storage/data';
import { openDataFile } from '../../storage/data-file';
import type { ServerFeeds } from '../../texts/feeds';
import type { TextFolder } from '../../texts/folder';
import { nameReader, type PageLanguage } from '../../texts/languages';
import type { TimedLine } from '../files/cues';
import type { Recorder } from '../said/recorder';
import { type Keeper, keepAired } from './keeper';
import { createAiredStore } from './store';

/** Lines that a full disk refused are kept for the next write, up to this many for each record. */
const MAX_UNWRITTEN = 2000;
/** The session of the lines that a text held before there was any. */
const NO_SESSION = 0;

interface Parts {
  folder: string;
  data: Data;
  texts: TextFolder;
  feeds: ServerFeeds;
  recorder: Recorder;
}

export type AiredRecords = Awaited<ReturnType<typeof openAiredRecords>>;

export async function openAiredRecords({ folder, data, texts, feeds, recorder }: Parts) {
  const store = createAiredStore(join(folder, 'aired'), data.notify);
  const notifyFailure = (error: unknown) =>
    data.notify(`Ce qui est diffusé n’est pas enregistré : ${systemCause(error)}.`);
  const upgrade = await openDataFile(join(folder, 'aired-since.json'), v.number(), 0, data.notify);
  const lastSession = (await recorder.sessions()).at(-1);
  const isUpgrade =
    upgrade.get() === 0 && lastSession !== undefined && !(await recorder.hasAired(lastSession));
  const since = isUpgrade ? Date.now() : upgrade.get();
  if (isUpgrade) await upgrade.update(() => since).catch(notifyFailure);

  const enqueue = createQueue();
  const keepers = createValue(new Map<string, Keeper & PageLanguage>());

  /** A line belongs to the session in which it aired. */
  async function append(reader: PageLanguage, lines: AiredLine[]) {
    const ids = await recorder.listSessions({ begins: lines.some(isInFiles) });
    const findSession = ({ time }: AiredLine) => ids.findLast((id) => id <= time) ?? ids[0] ?? NO_SESSION;
    for (const id of new Set(lines.map(findSession)))
      await store.append(
        id,
        reader,
        lines.filter((line) => findSession(line) === id),
      );
  }

  async function start(reader: PageLanguage, isFoundOld: boolean): Promise<Keeper & PageLanguage> {
    let unwritten: AiredLine[] = [];
    async function write(lines: AiredLine[]) {
      unwritten = [...unwritten.slice(-MAX_UNWRITTEN), ...lines];
      await append(reader, unwritten);
      unwritten = [];
    }
    const keeper = keepAired({
      reader,
      feeds,
      stored: () => data.onAir(reader.page),
      kept: await store.recall(reader),
      isFoundOld: isFoundOld || texts.pairFor(reader.page, reader.lang)?.isFoundOld !== false,
      write: (lines) => void enqueue(() => write(lines)).catch(notifyFailure),
    });
    return { ...keeper, ...reader };
  }

  const listReaders = (page: PageId) =>
    offeredLanguages(
      data.onAir(page),
      texts.listFollowed(page),
      feeds,
      page,
      data.scripts[page].get()?.languages,
    ).map((lang) => ({ page, lang }));

  /** Starts and stops records, as the pages' languages come and go. */
  async function review(isFoundOld: boolean) {
    const [before, next] = [keepers.get(), new Map<string, Keeper & PageLanguage>()];
    for (const reader of PAGE_IDS.flatMap(listReaders))
      next.set(nameReader(reader), before.get(nameReader(reader)) ?? (await start(reader, isFoundOld)));
    const stopped = [...before].filter(([name]) => !next.has(name));
    for (const [, keeper] of stopped) keeper.stop();
    if (stopped.length > 0 || next.size !== before.size) keepers.set(next);
  }

  const reviewLater = (isFoundOld: boolean) => () =>
    void enqueue(() => review(isFoundOld)).catch(notifyFailure);
  await enqueue(() => review(isUpgrade));
  for (const page of PAGE_IDS)
    for (const each of [data.settings[page], data.scripts[page]]) each.subscribe(reviewLater(true));
  for (const each of [texts.followed, texts.languages]) each.subscribe(reviewLater(false));

  /** Resolves once all that has aired so far, and what is being kept off, is on the disk. */
  async function flush() {
    await nextTurn();
    for (const keeper of keepers.get().values()) keeper.save();
    await enqueue(async () => {});
    await texts.flush();
  }

  return {
    /** When this data folder came from a release that kept no aired record; 0 if it never did. */
    since,
    changes: keepers,
    flush,

    /** A language that reads another's text has that one's record. */
    find(page: PageId, lang: string) {
      const feed = feeds.feed(page, lang);
      const own = [...keepers.get().values()].filter((keeper) => keeper.page === page);
      const keeper =
        own.find((each) => each.lang === lang) ?? own.find((each) => feeds.feed(page, each.lang) === feed);
      return keeper?.record;
    },

    async *read(reader: PageLanguage, sessions: number[]): AsyncGenerator<TimedLine[]> {
      for (const session of sessions)
        for await (const lines of store.read(session, reader))
          yield lines.filter(isInFiles).map(({ time, text, times, end }) => ({ time, text, times, end }));
    },
  };
}
