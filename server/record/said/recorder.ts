// Keeps the sessions, and records what is said in the journal of the present one.
import type { PlacedEdit } from '../../../shared/lines/edit';
import { toSaidPart } from '../../../shared/lines/line';
import { createQueue } from '../../base/queue';
import { describeSystemError, toDiskRefusal } from '../../base/system-error';
import type { Data } from '../../storage/data';
import type { TextFolder } from '../../texts/folder';
import type { PageLanguage } from '../../texts/languages';
import type { Pair, PairStep } from '../../texts/pair';
import { addressEntries, type BareEntry, makeEditEntry, makeSaidEntries } from './entries';
import { createJournal, type Entry } from './journal';
import { createStepRecorder, type StepSource } from './steps';

export type Recorder = Awaited<ReturnType<typeof openRecorder>>;

/** Entries that a full disk refused are kept for the next write, up to this many. */
const MAX_UNWRITTEN = 10_000;

/** A draft that is still open counts as said. */
function listDraftEntries(pair?: Pair): BareEntry[] {
  if (!pair) return [];
  const { name, tracker, time, savedAt, lines, session } = pair.getState();
  const context = { trackerName: name, time: tracker.time, calendarOffset: savedAt - time, session };
  return makeSaidEntries(lines.filter(({ open }) => open).map(toSaidPart), context);
}

export async function openRecorder(folder: string, data: Data) {
  const journal = createJournal(folder, data.notify);
  const enqueue = createQueue();
  const sessionIds = await journal.readSessionIds();
  let presentId = sessionIds.at(-1);
  let unwritten: Entry[] = [];
  if (presentId !== undefined) await journal.checkVersion(presentId);

  const notifyFailure = (error: unknown) =>
    data.notify(`La transcription n’est pas enregistrée : ${describeSystemError(error)}.`);

  async function createSession(zero: number | null): Promise<number> {
    const id = Math.max(Date.now(), (presentId ?? 0) + 1);
    await journal.create(id, zero);
    presentId = id;
    sessionIds.push(id);
    return id;
  }

  async function write(entries: Entry[]) {
    unwritten = [...unwritten.slice(-MAX_UNWRITTEN), ...entries];
    if (unwritten.length === 0) return;
    try {
      await journal.append(presentId ?? (await createSession(null)), unwritten);
      unwritten = [];
    } catch (error) {
      notifyFailure(error);
    }
  }

  const recordStep = createStepRecorder({
    write,
    readLastEntries: async (pageLang, isEnough) =>
      presentId === undefined ? [] : journal.readLastEntries(presentId, pageLang, isEnough),
  });

  /** For each session, how many bytes of its journal have been scanned, and what was found in them. */
  const scans = new Map<number, { size: number; found: Map<string, PageLanguage> }>();
  const enqueueScan = createQueue();

  /** The pages and languages that a journal has text in. Each of its bytes is only scanned once. */
  const scanLanguages = (id: number) =>
    enqueueScan(async () => {
      const { size: from, found } = scans.get(id) ?? { size: 0, found: new Map<string, PageLanguage>() };
      const size = await enqueue(() => journal.measure(id));
      if (size > from) await journal.collectLanguages(id, found, from, size);
      scans.set(id, { size, found });
      return [...found.values()];
    });

  return {
    onStep: (step: PairStep, source: StepSource) =>
      void enqueue(() => recordStep(step, source)).catch(notifyFailure),
    onEdits(pageLangs: PageLanguage[], trackerName: string, edits: PlacedEdit[]) {
      void enqueue(() => {
        const entries = edits.map((edit) => makeEditEntry(trackerName, edit));
        return write(addressEntries(pageLangs, entries));
      });
    },
    note: (entries: Entry[]) => void enqueue(() => write(entries)),
    flush: () => enqueue(async () => {}),

    /** The drafts that are open now go to the session that ends. */
    async startSession(texts: TextFolder) {
      await texts.scanFolder();
      await texts.refresh();
      const drafts = texts
        .listPairs()
        .flatMap((pair) => addressEntries(pair.listPageLanguages(), listDraftEntries(pair)));
      const creation = enqueue(async () => {
        await write(drafts);
        await createSession(Date.now());
      });
      texts.startSession();
      await creation.catch((error) => {
        throw toDiskRefusal(error);
      });
      await Promise.all([texts.save(), texts.noteFolder()]);
    },

    /** The ids of the sessions on the disk, oldest first. Each is the time when its session began. */
    readSessionIds: () => enqueue(journal.readSessionIds),
    /** The same ids, from memory. With `createIfNone`, there is at least one. */
    listSessionIds: ({ createIfNone }: { createIfNone: boolean }) =>
      enqueue(async () =>
        createIfNone && presentId === undefined ? [await createSession(null)] : sessionIds,
      ),
    readZero: journal.readZero,
    hasAiredRecord: journal.hasAiredRecord,

    /** The pages and languages that a session has text in. Open drafts count in the present one, which may have no id yet. */
    async listLanguages(texts: TextFolder, id: number | undefined): Promise<PageLanguage[]> {
      const withDrafts = texts
        .listPairs()
        .flatMap((pair) => (listDraftEntries(pair).length > 0 ? pair.listPageLanguages() : []));
      const recorded = id === undefined ? [] : await scanLanguages(id);
      return id === presentId ? [...recorded, ...withDrafts] : recorded;
    },

    /** These sessions' entries for one page and language, as they stand now. Reading them holds no write up. */
    async read(texts: TextFolder, pageLang: PageLanguage, ids: number[]) {
      const isAsked = ({ page, lang }: Pick<Entry, 'page' | 'lang'>) =>
        page === pageLang.page && lang === pageLang.lang;
      const pair = texts.findPagePair(pageLang.page, pageLang.lang);
      const drafts = addressEntries(pair?.listPageLanguages().filter(isAsked) ?? [], listDraftEntries(pair));
      // The scan reports entries that are too damaged to show their language, which `readEntries` passes over.
      for (const id of ids) await scanLanguages(id);
      return enqueue(async () => {
        for (const id of ids) await journal.checkVersion(id);
        const sizes = await Promise.all(ids.map(journal.measure));
        const pending = ids.at(-1) === presentId ? [...unwritten.filter(isAsked), ...drafts] : [];
        async function* readBatches() {
          for (const [index, id] of ids.entries())
            yield* journal.readEntries(id, pageLang, sizes[index] ?? 0);
          yield pending;
        }
        return readBatches();
      });
    },
  };
}
