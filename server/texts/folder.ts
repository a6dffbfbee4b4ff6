import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../shared/base/failure';
import { sameJson } from '../../shared/base/json';
import { createValue, observe, type Stop } from '../../shared/base/observable';
import { FILE_KINDS, fileNames, PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { Keys } from '../../shared/link/connection/keys';
import { type Reads, readsOf, withSource } from '../../shared/link/connection/reads';
import { listEditsTo } from '../../shared/show/take-back/edits';
import { createQueue } from '../base/queue';
import { diskRefusal, systemCause } from '../base/system-error';
import type { Obs } from '../obs/obs';
import type { Data } from '../storage/data';
import { clearOf, onNewClear } from './clears';
import { matchLanguage, nameReader, type PageLanguage, readersOf, USUAL } from './languages';
import type { StepListener } from './listener';
import { openMemories } from './memories';
import { followPair, type Pair } from './pair';
import { createPairs, keyOf } from './pairs';
import { isSubtitleName } from './paths';
import { openPostedLines, type PostedLine } from './posted-lines';
import { watchFolder } from './watch';

/** Network shares send no events, so the folder is also listed on this beat. */
const LIST_MS = 2000;
/** Each language of the folder is a pair of files to watch. */
const MAX_KEPT_OPEN = 60;
/** A server that has seen no text still notes that it was there, unless it was only tried for a moment. */
const NOTE_FOLDER_MS = 10_000;

interface Options {
  path: string;
  /** Those of `config.js`. */
  keys: Keys;
  /** Where it keeps what it knows of the texts. */
  keptIn: string;
  data: Data;
  obs: Obs;
  listener: StepListener;
}

export type TextFolder = Awaited<ReturnType<typeof openTextFolder>>;

/** The text folder: what each page and language reads in it, or in OBS. */
export async function openTextFolder({ path, keys, keptIn, data, obs, listener }: Options) {
  const memories = openMemories(join(keptIn, 'lines'), path, keys);
  /** The pages and languages that are followed whether or not anything shows them. */
  const keptOpen = new Map<string, PageLanguage>();
  const enqueue = createQueue();
  /** Whether a file that is found now has come since the folder was last listed, under a name that a page read then. */
  let unseen = memories.isKnownFolder;
  /** How many changes of what the pages read have not been through a listing of the folder yet. */
  let renamings = 0;
  const followed = createValue({});

  /** Changes when a source may have become readable. */
  const opened = createValue({});
  const languages = createValue<Record<PageId, string[]>>({ 1: [], 2: [] });

  const keysOf = (page: PageId) => withSource({ fixed: keys, saved: {} }, page, data.onAir(page).show.source);
  /** What `config.js` or the page's settings name for a language, else the usual files. */
  const namesOf = (page: PageId, lang: string) => readsOf(page, lang, keysOf(page));
  const reads = (page: PageId, lang: string, names: Reads) => keyOf(namesOf(page, lang)) === keyOf(names);
  /** An OBS source is only read for a page that names it, and once a dock has said how to reach OBS. */
  const canRead = ({ obsSource }: Reads) =>
    !obsSource ||
    (obs.login.get() !== null && PAGE_IDS.some((page) => namesOf(page, '').obsSource === obsSource));
  const notifyFailure = (error: unknown) =>
    data.notify(`L’état des textes n’est pas enregistré : ${systemCause(error)}.`);

  const posted = await openPostedLines(path, join(keptIn, 'posted.json'), notifyFailure);

  /** An OBS source, or a name with no `{lang}`, is in the page's language. Another needs a file of its own. */
  function hasOwnText({ page, lang }: PageLanguage): boolean {
    if (lang === data.onAir(page).currentLang) return true;
    const [names, common] = [namesOf(page, lang), namesOf(page, '')];
    const read = FILE_KINDS.filter((kind) => names[kind] !== '');
    const own = read.filter((kind) => names[kind] !== common[kind]);
    return own.some((kind) => own.length === read.length || existsSync(join(path, names[kind])));
  }

  function readersOfPair(names: Reads): PageLanguage[] {
    const all = [
      ...keptOpen.values(),
      ...[names.current, names.history].flatMap((name) => readersOf(name, keysOf)),
    ];
    const readers = all.filter((reader) => reads(reader.page, reader.lang, names) && hasOwnText(reader));
    return [...new Map(readers.map((reader) => [nameReader(reader), reader])).values()];
  }

  function follow(names: Reads, onUse: () => Stop): Pair {
    const isNewlyNamed = renamings > 0;
    const wasUnseen = unseen && !isNewlyNamed;
    const kept = memories.read(names);
    const pair = followPair({
      folder: path,
      names,
      obs: obs.link,
      kept,
      isNewlyNamed,
      isFoundOld: isNewlyNamed || (kept ? !kept.notes : !wasUnseen),
      readers: () => readersOfPair(names),
      clearOf: (page) => clearOf(data.settings[page].get()),
      editsOf: (page) => listEditsTo(data.onAir(page).show.edits, (lang) => reads(page, lang, names)),
      onEdits: (page, trackerName, edits) =>
        listener.onEdits(
          pair.readers().filter((reader) => reader.page === page),
          trackerName,
          edits,
        ),
      onStep(step) {
        if (step.said.length > 0 || step.before.history === null)
          listener.onStep(step, { folder: path, names, readers: pair.readers(), unseen: wasUnseen });
      },
      // After the journal: a crash in between makes a line be found again, not be lost.
      store: (memory) =>
        listener
          .flush()
          .then(() => memories.write(names, memory))
          .catch(notifyFailure),
      onUse,
    });
    return pair;
  }

  const pairs = createPairs({
    follow,
    isKept: (names) => [...keptOpen.values()].some(({ page, lang }) => reads(page, lang, names)),
  });
  const pairFor = (page: PageId, lang: string) => pairs.find(namesOf(page, lang));
  const all = (action: (pair: Pair) => Promise<void>) => async () =>
    void (await Promise.all(pairs.all().map(action)));
  const [refresh, save] = [all((pair) => pair.refresh()), all((pair) => pair.save())];

  function keepOpen(readers: PageLanguage[]) {
    const before = keptOpen.size;
    for (const reader of readers) {
      const names = namesOf(reader.page, reader.lang);
      if (keptOpen.size < MAX_KEPT_OPEN) keptOpen.set(nameReader(reader), reader);
      if (keptOpen.has(nameReader(reader)) && canRead(names)) pairs.open(names);
    }
    if (keptOpen.size > before) followed.set({});
  }

  const listFollowed = (page: PageId) =>
    [...keptOpen.values()].filter((each) => each.page === page && hasOwnText(each)).map(({ lang }) => lang);

  async function findLanguages() {
    const recursive = Object.values(keys).some((name) => name.includes('/') && isSubtitleName(name));
    const names = await readdir(path, { recursive }).catch(() => []);
    keepOpen(names.flatMap((name) => readersOf(name.replaceAll('\\', '/'), keysOf)));
    const found = { 1: languagesOf(1), 2: languagesOf(2) };
    if (!sameJson(found, languages.get())) languages.set(found);
  }

  function languagesOf(page: PageId): string[] {
    const isThere = (lang: string) =>
      Object.values(pairFor(page, lang)?.text[page].get()?.files ?? {}).some(
        ({ state }) => state === 'found',
      );
    return listFollowed(page).filter(isThere);
  }

  /** What the pages read has changed. */
  function followAnew() {
    keepOpen([
      ...keptOpen.values(),
      ...PAGE_IDS.map((page) => ({ page, lang: data.onAir(page).currentLang })),
    ]);
    pairs.review();
    for (const pair of pairs.all()) pair.showAgain();
    opened.set({});
  }

  async function followRenamed() {
    renamings++;
    followAnew();
    await findLanguages();
    renamings--;
  }

  for (const page of PAGE_IDS) {
    onNewClear(data.settings[page], (id) => {
      for (const pair of pairs.all()) pair.clear(page, id);
    });

    let before = data.onAir(page);
    data.settings[page].subscribe(() => {
      const { show, currentLang } = data.onAir(page);
      const former = before;
      before = data.onAir(page);
      if (!sameJson(show.source, former.show.source)) void followRenamed();
      else if (currentLang !== former.currentLang) followAnew();
      else if (!sameJson(show.edits, former.show.edits)) for (const pair of pairs.all()) pair.showAgain();
    });
  }
  obs.login.subscribe(followAnew);

  keepOpen(USUAL);
  followAnew();
  await findLanguages();
  await refresh();
  await findLanguages();
  unseen = true;
  if (!memories.isKnownFolder) await save();
  await memories.tidy().catch(notifyFailure);
  watchFolder(path, (name) => keepOpen(name === null ? [] : readersOf(name, keysOf)));
  setInterval(findLanguages, LIST_MS);
  const noteFolder = () => memories.noteFolder().catch(notifyFailure);
  setTimeout(noteFolder, NOTE_FOLDER_MS);

  return {
    path,
    languages,
    /** Changes when more languages are followed. */
    followed,
    listFollowed,
    namesOf,
    canRead,

    /** Calls `use` with a pair as soon as it can be read. */
    whenReadable(names: Reads, use: (pair: Pair) => Stop): Stop {
      let stopUsing: Stop | undefined;
      const stop = observe(opened, () => {
        if (canRead(names)) stopUsing ??= use(pairs.open(names));
      });
      return () => {
        stop();
        stopUsing?.();
      };
    },
    pairs: pairs.all,
    findPair: pairs.find,
    checkRoom: pairs.checkRoom,
    flush: all((pair) => pair.flush()),
    /** Resolves once every pair holds all that was written before the call. */
    refresh,
    save,
    noteFolder,
    findLanguages,
    pairFor,
    textOf: (page: PageId, lang: string) => pairFor(page, lang)?.text[page].get() ?? null,

    async read(names: Reads, page: PageId) {
      pairs.checkRoom(names);
      const { text, refresh } = pairs.open(names);
      const stop = text[page].subscribe(() => {});
      if (!text[page].get()) await refresh();
      stop();
      return text[page].get();
    },

    startSession() {
      void enqueue(posted.forgetDrafts);
      for (const pair of pairs.all()) pair.startSession();
    },

    /** The language that a posted text is for. */
    chooseLanguage(page: PageId, asked: string | undefined): string {
      const { currentLang, extras, show } = data.onAir(page);
      const used = [
        currentLang,
        extras.secondLang ?? '',
        ...(show.languages ?? []),
        ...languages.get()[page],
      ];
      return asked ? matchLanguage(asked, used) : currentLang;
    },

    write(page: PageId, lang: string, line: PostedLine): Promise<void> {
      const names = fileNames(page, lang, keysOf(page));
      const outside = Object.values(names).find((name) => name !== '' && !isSubtitleName(name));
      if (outside) throw new Refusal(400, `« ${outside} » n’est pas un fichier du dossier des textes.`);
      keepOpen([{ page, lang }]);
      pairs.checkRoom(names);
      return enqueue(async () => {
        const pair = pairs.open(names);
        await noteFolder();
        if (!pair.text[page].get()) await pair.refresh();
        for (const each of posted.listWrites(names, line))
          await pair
            .rewrite(() => posted.write(names, each), each.final)
            .catch((error) => {
              throw diskRefusal(error);
            });
      });
    },
  };
}
