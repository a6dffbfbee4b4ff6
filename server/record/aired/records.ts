// The server's aired records: one for each page and language, whether or not anything is reading it.
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as v from 'valibot';
import { createValue } from '../../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { type AiredLine, isInSubtitleFiles } from '../../../shared/outputs/aired/record';
import { listOfferedLanguages } from '../../../shared/outputs/audience/languages';
import { createQueue } from '../../base/queue';
import { describeSystemError } from '../../base/system-error';
import type { Data } from '../../storage/data';
import { openDataFile } from '../../storage/data-file';
import type { ServerFeeds } from '../../texts/feeds';
import type { TextFolder } from '../../texts/folder';
import { type PageLanguage, toPageLanguageKey } from '../../texts/languages';
import type { TimedLine } from '../files/cues';
import type { Recorder } from '../said/recorder';
import { type Keeper, startKeeper } from './keeper';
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
    data.notify(`Ce qui est diffusé n’est pas enregistré : ${describeSystemError(error)}.`);
  const sinceFile = await openDataFile(join(folder, 'aired-since.json'), v.number(), 0, data.notify);
  const lastSession = (await recorder.readSessionIds()).at(-1);
  /** Whether this is the first start on the data of a release that kept no aired record. */
  const isUpgrade =
    sinceFile.get() === 0 && lastSession !== undefined && !(await recorder.hasAiredRecord(lastSession));
  const since = isUpgrade ? Date.now() : sinceFile.get();
  if (isUpgrade) await sinceFile.update(() => since).catch(notifyFailure);

  const enqueue = createQueue();
  const keepers = createValue(new Map<string, Keeper & PageLanguage>());

  /** A line belongs to the session in which it aired. */
  async function append(pageLang: PageLanguage, lines: AiredLine[]) {
    const ids = await recorder.listSessionIds({ createIfNone: lines.some(isInSubtitleFiles) });
    const findSession = ({ time }: AiredLine) => ids.findLast((id) => id <= time) ?? ids[0] ?? NO_SESSION;
    for (const id of new Set(lines.map(findSession))) {
      const sessionLines = lines.filter((line) => findSession(line) === id);
      await store.append(id, pageLang, sessionLines);
    }
  }

  async function startRecord(pageLang: PageLanguage, isFoundOld: boolean): Promise<Keeper & PageLanguage> {
    let unwritten: AiredLine[] = [];
    async function write(lines: AiredLine[]) {
      unwritten = [...unwritten.slice(-MAX_UNWRITTEN), ...lines];
      await append(pageLang, unwritten);
      unwritten = [];
    }
    const keeper = startKeeper({
      pageLang,
      feeds,
      getStoredSettings: () => data.onAir(pageLang.page),
      kept: await store.recall(pageLang),
      isFoundOld: isFoundOld || texts.findPagePair(pageLang.page, pageLang.lang)?.isFoundOld !== false,
      write: (lines) => void enqueue(() => write(lines)).catch(notifyFailure),
    });
    return { ...keeper, ...pageLang };
  }

  const listPageLanguages = (page: PageId) =>
    listOfferedLanguages(
      data.onAir(page),
      texts.listFollowed(page),
      feeds,
      page,
      data.scripts[page].get()?.languages,
    ).map((lang) => ({ page, lang }));

  /** Starts and stops records, as the pages' languages come and go. */
  async function updateKeepers(isFoundOld: boolean) {
    const previous = keepers.get();
    const next = new Map<string, Keeper & PageLanguage>();
    for (const pageLang of PAGE_IDS.flatMap(listPageLanguages)) {
      const key = toPageLanguageKey(pageLang);
      next.set(key, previous.get(key) ?? (await startRecord(pageLang, isFoundOld)));
    }
    const dropped = [...previous].filter(([key]) => !next.has(key));
    for (const [, keeper] of dropped) keeper.stop();
    if (dropped.length > 0 || next.size !== previous.size) keepers.set(next);
  }

  const queueUpdate = (isFoundOld: boolean) =>
    void enqueue(() => updateKeepers(isFoundOld)).catch(notifyFailure);
  await enqueue(() => updateKeepers(isUpgrade));
  // When the operator adds a language, what its text already holds is old. When a file appears, its text is new.
  for (const page of PAGE_IDS)
    for (const source of [data.settings[page], data.scripts[page]]) source.subscribe(() => queueUpdate(true));
  for (const source of [texts.followed, texts.languages]) source.subscribe(() => queueUpdate(false));

  /** Resolves once the disk has all that has aired so far, and the notes of what is being kept off the air. */
  async function flush() {
    await nextTurn();
    for (const keeper of keepers.get().values()) keeper.save();
    await enqueue(async () => {});
    await texts.flush();
  }

  return {
    /** When this data folder came from a release that kept no aired record; 0 if it never did. */
    since,
    /** Changes whenever a record starts or stops. */
    changes: keepers,
    flush,

    /** A page's record in a language. A language that shows another's text shares that one's record. */
    find(page: PageId, lang: string) {
      const feed = feeds.feed(page, lang);
      const own = [...keepers.get().values()].filter((keeper) => keeper.page === page);
      const keeper =
        own.find((each) => each.lang === lang) ?? own.find((each) => feeds.feed(page, each.lang) === feed);
      return keeper?.record;
    },

    async *read(pageLang: PageLanguage, sessions: number[]): AsyncGenerator<TimedLine[]> {
      for (const session of sessions)
        for await (const lines of store.read(session, pageLang))
          yield lines
            .filter(isInSubtitleFiles)
            .map(({ time, text, times, end }) => ({ time, text, times, end }));
    },
  };
}
