import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../shared/base/failure';
import { sameJson } from '../../shared/base/json';
import { createValue, observe, type Stop } from '../../shared/base/observable';
import { FILE_KINDS, PAGE_IDS, type PageId, resolveFileNames } from '../../shared/base/pages';
import type { Keys } from '../../shared/link/connection/keys';
import { resolveTextInputs, type TextInputs, withSource } from '../../shared/link/connection/text-inputs';
import { listEditsTo } from '../../shared/show/take-back/place-edits';
import { createQueue } from '../base/queue';
import { describeSystemError, toDiskRefusal } from '../base/system-error';
import type { Obs } from '../obs/obs';
import type { Data } from '../storage/data';
import { onNewClear, parseLastClear } from './clears';
import {
  matchFileName,
  matchLanguage,
  type PageLanguage,
  toPageLanguageKey,
  USUAL_PAGE_LANGUAGES,
} from './languages';
import type { StepListener } from './listener';
import { openMemories } from './memories';
import { followPair, type Pair } from './pair';
import { createPairs, toPairKey } from './pairs';
import { isSubtitleName } from './paths';
import { openPostedLines, type PostedLine } from './posted-lines';
import { watchFolder } from './watch';

/** Network shares send no events, so the folder is also listed on this beat. */
const LIST_MS = 2000;
/** Each language found in the folder costs a pair of files to watch, so their number is limited. */
const MAX_KEPT_OPEN = 60;
/** A server that has seen no text still notes that it was there, unless it was only tried for a moment. */
const NOTE_FOLDER_MS = 10_000;

interface Options {
  path: string;
  /** The connection keys of `config.js`. */
  keys: Keys;
  /** The folder where the trackers and the posted lines' ids are saved. */
  stateFolder: string;
  data: Data;
  obs: Obs;
  listener: StepListener;
}

export type TextFolder = Awaited<ReturnType<typeof openTextFolder>>;

/** The text folder: what each page and language reads in it, or in OBS. */
export async function openTextFolder({ path, keys, stateFolder, data, obs, listener }: Options) {
  const memories = openMemories(join(stateFolder, 'lines'), path, keys);
  /** The pages and languages that are followed whether or not anything shows them. */
  const keptOpen = new Map<string, PageLanguage>();
  const enqueue = createQueue();
  /**
   * Whether the text of a file that is found now was written while nothing followed it, and so belongs in the
   * transcript. It is only false during the first listing of a folder that is new to this server.
   */
  let isFoundTextMissed = memories.isKnownFolder;
  /** How many changes of a page's source still wait for a listing of the folder. */
  let pendingSourceChanges = 0;
  const followed = createValue({});
  /** Changes when a source may have become readable. */
  const readableChanges = createValue({});
  /** The languages that each page has a file for. */
  const languages = createValue<Record<PageId, string[]>>({ 1: [], 2: [] });

  const resolveKeys = (page: PageId) =>
    withSource({ fixed: keys, saved: {} }, page, data.onAir(page).show.source);
  /** What `config.js` or the page's settings name for a language, else the usual files. */
  const resolveNames = (page: PageId, lang: string) => resolveTextInputs(page, lang, resolveKeys(page));
  const isReadBy = (page: PageId, lang: string, names: TextInputs) =>
    toPairKey(resolveNames(page, lang)) === toPairKey(names);
  /** An OBS source is only read for a page that names it, and once a dock has said how to reach OBS. */
  const canRead = ({ obsSource }: TextInputs) =>
    !obsSource ||
    (obs.login.get() !== null && PAGE_IDS.some((page) => resolveNames(page, '').obsSource === obsSource));
  const notifyFailure = (error: unknown) =>
    data.notify(`L’état des textes n’est pas enregistré : ${describeSystemError(error)}.`);

  const posted = await openPostedLines(path, join(stateFolder, 'posted.json'), notifyFailure);

  /** An OBS source, or a name with no `{lang}`, is in the page's language. Another needs a file of its own. */
  function hasOwnText({ page, lang }: PageLanguage): boolean {
    if (lang === data.onAir(page).currentLang) return true;
    const names = resolveNames(page, lang);
    const commonNames = resolveNames(page, '');
    const readKinds = FILE_KINDS.filter((kind) => names[kind] !== '');
    const ownKinds = readKinds.filter((kind) => names[kind] !== commonNames[kind]);
    if (ownKinds.length === 0) return false;
    return (
      ownKinds.length === readKinds.length || ownKinds.some((kind) => existsSync(join(path, names[kind])))
    );
  }

  /** The pages and languages whose text this pair holds, each once. */
  function listPageLanguages(names: TextInputs): PageLanguage[] {
    const candidates = [
      ...keptOpen.values(),
      ...[names.current, names.history].flatMap((name) => matchFileName(name, resolveKeys)),
    ];
    const matches = candidates.filter((each) => isReadBy(each.page, each.lang, names) && hasOwnText(each));
    return [...new Map(matches.map((each) => [toPageLanguageKey(each), each])).values()];
  }

  function follow(names: TextInputs, onUse: () => Stop): Pair {
    const isNewlyNamed = pendingSourceChanges > 0;
    const isTextMissed = isFoundTextMissed && !isNewlyNamed;
    const kept = memories.read(names);
    return followPair({
      folder: path,
      names,
      obs: obs.link,
      kept,
      isNewlyNamed,
      isFoundOld: isNewlyNamed || (kept ? !kept.notes : !isTextMissed),
      listPageLanguages: () => listPageLanguages(names),
      getClear: (page) => parseLastClear(data.settings[page].get()),
      listEdits: (page) => listEditsTo(data.onAir(page).show.edits, (lang) => isReadBy(page, lang, names)),
      onEdits(page, trackerName, edits) {
        const pageLanguages = listPageLanguages(names).filter((each) => each.page === page);
        listener.onEdits(pageLanguages, trackerName, edits);
      },
      onStep(step) {
        if (step.said.length > 0 || step.before.history === null)
          listener.onStep(step, {
            folder: path,
            names,
            pageLanguages: listPageLanguages(names),
            isTextMissed: isTextMissed,
          });
      },
      // The journal is written first, so that a crash in between finds a line again rather than loses it.
      store: (memory) =>
        listener
          .flush()
          .then(() => memories.write(names, memory))
          .catch(notifyFailure),
      onUse,
    });
  }

  const pairs = createPairs({
    follow,
    isAlwaysFollowed: (names) => [...keptOpen.values()].some(({ page, lang }) => isReadBy(page, lang, names)),
  });
  const findPagePair = (page: PageId, lang: string) => pairs.find(resolveNames(page, lang));
  const findText = (page: PageId, lang: string) => findPagePair(page, lang)?.text[page].get() ?? null;

  async function runOnPairs(action: (pair: Pair) => Promise<void>) {
    await Promise.all(pairs.list().map(action));
  }
  const refresh = () => runOnPairs((pair) => pair.refresh());
  const save = () => runOnPairs((pair) => pair.save());

  function updateTexts() {
    for (const pair of pairs.list()) pair.updateTexts();
  }

  function keepOpen(pageLanguages: PageLanguage[]) {
    const oldSize = keptOpen.size;
    for (const pageLanguage of pageLanguages) {
      const key = toPageLanguageKey(pageLanguage);
      const names = resolveNames(pageLanguage.page, pageLanguage.lang);
      if (keptOpen.size < MAX_KEPT_OPEN) keptOpen.set(key, pageLanguage);
      if (keptOpen.has(key) && canRead(names)) pairs.open(names);
    }
    if (keptOpen.size > oldSize) followed.set({});
  }

  const listFollowed = (page: PageId) =>
    [...keptOpen.values()].filter((each) => each.page === page && hasOwnText(each)).map(({ lang }) => lang);

  function listFoundLanguages(page: PageId): string[] {
    const hasFile = (lang: string) =>
      Object.values(findText(page, lang)?.files ?? {}).some(({ state }) => state === 'found');
    return listFollowed(page).filter(hasFile);
  }

  /** Lists the folder, follows the languages that it has files for, and updates `languages`. */
  async function scanFolder() {
    const recursive = Object.values(keys).some((name) => name.includes('/') && isSubtitleName(name));
    const names = await readdir(path, { recursive }).catch(() => []);
    keepOpen(names.flatMap((name) => matchFileName(name.replaceAll('\\', '/'), resolveKeys)));
    const found = { 1: listFoundLanguages(1), 2: listFoundLanguages(2) };
    if (!sameJson(found, languages.get())) languages.set(found);
  }

  /** Opens the pairs that the pages read now, and lets the others close. */
  function reviewPairs() {
    keepOpen([
      ...keptOpen.values(),
      ...PAGE_IDS.map((page) => ({ page, lang: data.onAir(page).currentLang })),
    ]);
    pairs.scheduleCloses();
    updateTexts();
    readableChanges.set({});
  }

  async function followNewSource() {
    pendingSourceChanges++;
    reviewPairs();
    await scanFolder();
    pendingSourceChanges--;
  }

  function followSettings(page: PageId) {
    onNewClear(data.settings[page], (id) => {
      for (const pair of pairs.list()) pair.clear(page, id);
    });

    let settings = data.onAir(page);
    data.settings[page].subscribe(() => {
      const previous = settings;
      settings = data.onAir(page);
      if (!sameJson(settings.show.source, previous.show.source)) void followNewSource();
      else if (settings.currentLang !== previous.currentLang) reviewPairs();
      else if (!sameJson(settings.show.edits, previous.show.edits)) updateTexts();
    });
  }

  for (const page of PAGE_IDS) followSettings(page);
  obs.login.subscribe(reviewPairs);

  keepOpen(USUAL_PAGE_LANGUAGES);
  reviewPairs();
  // The first listing opens the pairs. Once they are read, the second knows which files are there.
  await scanFolder();
  await refresh();
  await scanFolder();
  isFoundTextMissed = true;
  if (!memories.isKnownFolder) await save();
  await memories.prune().catch(notifyFailure);
  watchFolder(path, (name) => keepOpen(name === null ? [] : matchFileName(name, resolveKeys)));
  setInterval(scanFolder, LIST_MS);
  const noteFolder = () => memories.noteFolder().catch(notifyFailure);
  setTimeout(noteFolder, NOTE_FOLDER_MS);

  return {
    path,
    languages,
    /** Changes when more languages are followed. */
    followed,
    listFollowed,
    resolveNames,
    canRead,

    /** Calls `use` with a pair as soon as it can be read. */
    whenReadable(names: TextInputs, use: (pair: Pair) => Stop): Stop {
      let stopUsing: Stop | undefined;
      const stop = observe(readableChanges, () => {
        if (canRead(names)) stopUsing ??= use(pairs.open(names));
      });
      return () => {
        stop();
        stopUsing?.();
      };
    },
    listPairs: pairs.list,
    findPair: pairs.find,
    checkRoom: pairs.checkRoom,
    flush: () => runOnPairs((pair) => pair.flush()),
    /** Resolves once every pair holds all that was written before the call. */
    refresh,
    save,
    noteFolder,
    scanFolder,
    findPagePair,
    findText,

    /** A pair's text, for a page that polls. */
    async read(names: TextInputs, page: PageId) {
      pairs.checkRoom(names);
      const { text, refresh } = pairs.open(names);
      // Subscribing counts as a use, which keeps the pair open until the next poll.
      const stop = text[page].subscribe(() => {});
      if (!text[page].get()) await refresh();
      stop();
      return text[page].get();
    },

    startSession() {
      void enqueue(posted.forgetDrafts);
      for (const pair of pairs.list()) pair.startSession();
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
      const names = resolveFileNames(page, lang, resolveKeys(page));
      const outsideName = Object.values(names).find((name) => name !== '' && !isSubtitleName(name));
      if (outsideName)
        throw new Refusal(400, `« ${outsideName} » n’est pas un fichier du dossier des textes.`);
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
              throw toDiskRefusal(error);
            });
      });
    },
  };
}
