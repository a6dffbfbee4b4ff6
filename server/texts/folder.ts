import { readdir } from 'node:fs/promises';
import { Refusal } from '../../shared/failure';
import { sameJson } from '../../shared/json';
import { type FileKeys, type FileNames, fileNames, PAGE_IDS, type PageId } from '../../shared/pages';
import { createQueue } from '../queue';
import type { Data } from '../storage/data';
import { diskRefusal, systemCause } from '../system-error';
import { clearOf } from './clears';
import { type PageLanguage, readersOf, USUAL } from './languages';
import { openMemories } from './memories';
import { followPair, type Pair, type PairStep } from './pair';
import { isSubtitleName } from './paths';
import { watchFolder } from './watch';
import { writeText } from './write';

/** Network shares send no events, so the folder is also listed on this beat. */
const LIST_MS = 2000;
/** Each language of the folder is a pair of files to watch. */
const MAX_KEPT_OPEN = 60;
/** How long other files stay followed after their last page has gone: it may be reloading, or polling. */
const LINGER_MS = { withText: 600_000, empty: 3000 };
/** A server that has seen no text still notes that it was there, unless it was only tried for a moment. */
const NOTE_FOLDER_MS = 10_000;
const KEPT_CLEARS = 20;

/** Whoever writes the transcripts. */
export interface StepListener {
  /** `unseen` is set if what the history holds at its first read came while no server was looking. */
  onStep(
    step: PairStep,
    about: { folder: string; names: FileNames; readers: PageLanguage[]; unseen: boolean },
  ): void;
  /** Resolves once all the steps so far are on the disk. */
  flush(): Promise<void>;
}

export type TextFolder = Awaited<ReturnType<typeof openTextFolder>>;

const keyOf = ({ current, history }: FileNames) => JSON.stringify([current, history]);

/** The text folder. Each pair of files is read once, however many pages follow it. */
export async function openTextFolder(
  path: string,
  keys: FileKeys,
  memoryFolder: string,
  data: Data,
  listener: StepListener,
) {
  const memories = openMemories(memoryFolder, path);
  const pairs = new Map<string, Pair>();
  /** The pages and languages that are followed whether or not anything shows them. */
  const keptOpen = new Map<string, PageLanguage>();
  const enqueue = createQueue();
  let unseen = memories.isKnownFolder;

  /** The files that `config.js` names for a page and a language, else the usual ones. */
  const namesOf = (page: PageId, lang: string) => fileNames(page, lang, keys);
  const notifyFailure = (error: unknown) =>
    data.notify(`L’état des textes n’est pas enregistré : ${systemCause(error)}.`);

  function readersOfPair(names: FileNames): PageLanguage[] {
    const all = [...keptOpen.values(), ...Object.values(names).flatMap((name) => readersOf(name, keys))];
    const readers = all.filter(({ page, lang }) => sameJson(namesOf(page, lang), names));
    return [...new Map(readers.map((reader) => [`${reader.page}:${reader.lang}`, reader])).values()];
  }

  function open(names: FileNames): Pair {
    const key = keyOf(names);
    const wasUnseen = unseen;
    let users = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function linger() {
      clearTimeout(timer);
      timer = setTimeout(close, pair.hasText() ? LINGER_MS.withText : LINGER_MS.empty);
    }

    function close() {
      if (users > 0 || [...keptOpen.values()].some(({ page, lang }) => keyOf(namesOf(page, lang)) === key))
        return;
      pair.stop();
      pairs.delete(key);
    }

    const pair = followPair({
      folder: path,
      names,
      kept: memories.read(names),
      readers: () => readersOfPair(names),
      clearOf: (page) => clearOf(data.settings[page].get()),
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
      onUse() {
        users++;
        return () => {
          users--;
          linger();
        };
      },
    });
    linger();
    pairs.set(key, pair);
    return pair;
  }

  const pairOf = (names: FileNames) => pairs.get(keyOf(names)) ?? open(names);
  const all = (action: (pair: Pair) => Promise<void>) => async () =>
    void (await Promise.all([...pairs.values()].map(action)));
  const [refresh, save] = [all((pair) => pair.refresh()), all((pair) => pair.save())];

  function keepOpen(readers: PageLanguage[]) {
    for (const { page, lang } of readers) {
      if (keptOpen.size < MAX_KEPT_OPEN) keptOpen.set(`${page}:${lang}`, { page, lang });
      if (keptOpen.has(`${page}:${lang}`)) pairOf(namesOf(page, lang));
    }
  }

  async function findLanguages() {
    const recursive = Object.values(keys).some((name) => name.includes('/') && isSubtitleName(name));
    const names = await readdir(path, { recursive }).catch(() => []);
    keepOpen(names.flatMap((name) => readersOf(name.replaceAll('\\', '/'), keys)));
  }

  for (const page of PAGE_IDS) {
    // A script that posts back an old copy of the settings clears nothing.
    let known = [clearOf(data.settings[page].get())?.id];
    data.settings[page].subscribe(() => {
      const id = clearOf(data.settings[page].get())?.id;
      if (id === undefined || known.includes(id)) return;
      known = [...known, id].slice(-KEPT_CLEARS);
      for (const pair of pairs.values()) pair.clear(page, id);
    });
  }

  keepOpen(USUAL);
  await findLanguages();
  await refresh();
  unseen = true;
  if (!memories.isKnownFolder) await save();
  await memories.tidy().catch(notifyFailure);
  watchFolder(path, (name) => keepOpen(name === null ? [] : readersOf(name, keys)));
  setInterval(findLanguages, LIST_MS);
  const noteFolder = () => memories.noteFolder().catch(notifyFailure);
  setTimeout(noteFolder, NOTE_FOLDER_MS);

  return {
    path,
    pair: pairOf,
    pairs: () => [...pairs.values()],
    /** Resolves once every pair holds all that was written before the call. */
    refresh,
    save,
    noteFolder,
    findLanguages,
    pairFor: (page: PageId, lang: string) => pairs.get(keyOf(namesOf(page, lang))),
    textOf: (page: PageId, lang: string) => pairs.get(keyOf(namesOf(page, lang)))?.text[page].get() ?? null,

    async read(names: FileNames, page: PageId) {
      const { text, refresh } = pairOf(names);
      const stop = text[page].subscribe(() => {});
      if (!text[page].get()) await refresh();
      stop();
      return text[page].get();
    },

    write(page: PageId, lang: string, text: string, final: boolean): Promise<void> {
      const names = namesOf(page, lang);
      const outside = Object.values(names).find((name) => name !== '' && !isSubtitleName(name));
      if (outside) throw new Refusal(400, `« ${outside} » n’est pas un fichier du dossier des textes.`);
      keepOpen([{ page, lang }]);
      return enqueue(async () => {
        const pair = pairOf(names);
        await noteFolder();
        if (!pair.text[page].get()) await pair.refresh();
        await pair
          .rewrite(() => writeText(path, names, text, final), final)
          .catch((error) => {
            throw diskRefusal(error);
          });
      });
    },
  };
}
