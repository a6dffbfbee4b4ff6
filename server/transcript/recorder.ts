import { Refusal } from '../../shared/failure';
import { observe } from '../../shared/observable';
import { LANGUAGES, PAGE_IDS, type PageId } from '../../shared/pages';
import { shownLanguages } from '../../shared/show/clear';
import type { Line } from '../../shared/text/feed';
import { createQueue } from '../queue';
import type { Data } from '../storage/data';
import { diskRefusal, systemCause } from '../system-error';
import type { TextFolder } from '../texts/folder';
import type { TimedLine } from './cues';
import { createJournal, type Entry } from './journal';
import { newLines } from './new-lines';

export type Recorder = Awaited<ReturnType<typeof startRecorder>>;

/** Lines that a full disk refused are kept for the next write, up to this many. */
const MAX_UNWRITTEN = 10_000;
/** Each page and language recorded is a pair of files to watch. */
const MAX_RECORDED = 60;
const KNOWN_LINES = 4;

/** A session's lines for one page and language, each as it ended up. */
function linesOf(entries: Entry[], page: PageId, lang: string): Entry[] {
  const lines: Entry[] = [];
  for (const entry of entries) {
    if (entry.page !== page || entry.lang !== lang) continue;
    const replaced = entry.replaces ? lines.pop() : undefined;
    lines.push({ ...entry, time: replaced?.time ?? entry.time, before: entry.before ?? replaced?.before });
  }
  return lines;
}

/** Notes each line that joins a history file, with the time when it did. */
export async function startRecorder(folder: string, texts: TextFolder, data: Data) {
  const journal = createJournal(folder);
  const enqueue = createQueue();
  let session = (await journal.ids()).at(-1);
  let unwritten: Entry[] = [];
  /** For each page and language recorded, the lines that its history now ends with. */
  const recorded = new Map<string, () => Entry[]>();

  async function begin(zero: number | null): Promise<number> {
    const id = Math.max(Date.now(), (session ?? 0) + 1);
    // So that a restart knows which lines are new, even if none has been noted yet.
    await journal.create(id, zero, zero === null ? [] : [...recorded.values()].flatMap((ending) => ending()));
    session = id;
    return id;
  }

  async function write(entries: Entry[]) {
    unwritten = [...unwritten, ...entries].slice(-MAX_UNWRITTEN);
    try {
      await journal.append(session ?? (await begin(null)), unwritten);
      unwritten = [];
    } catch (error) {
      data.notify(`La transcription n’est pas enregistrée : ${systemCause(error)}.`);
    }
  }

  /** Starts recording a page's language, from where `earlier` entries left off or else from now. */
  async function record(page: PageId, lang: string, earlier: Entry[] = []) {
    if (recorded.has(`${page}:${lang}`) || recorded.size >= MAX_RECORDED) return;
    let known: Line[] | undefined = linesOf(earlier, page, lang);
    if (known.length === 0) known = undefined;
    let seen: Line[] | undefined;
    const names = texts.namesOf(page, lang);
    recorded.set(`${page}:${lang}`, () => {
      const last = known?.slice(-KNOWN_LINES) ?? [];
      return (last.length > 0 ? last : [{ text: '', at: 0 }]).map(({ text, at }) => ({
        text,
        at,
        page,
        lang,
        time: 0,
        before: true,
      }));
    });
    observe(texts.feed(names), ({ history }) => {
      if (history.state === 'pending' || history.rows === seen) return;
      seen = history.rows;
      const fresh = known ? newLines(history.rows, known) : [];
      // A file that is away or empty for a while may come back with the lines already noted.
      if (history.rows.length > 0 || !known || known.length < 2) known = history.rows;
      const time = Date.now();
      if (fresh.length > 0) void enqueue(() => write(fresh.map((line) => ({ ...line, time, page, lang }))));
    });
    await texts.read(names);
  }

  const earlier = session === undefined ? [] : (await journal.read(session)).entries;
  for (const page of PAGE_IDS) {
    const usual = [...Object.keys(LANGUAGES), ...shownLanguages(data.onAir(page))];
    await Promise.all(usual.map((lang) => record(page, lang, earlier)));
    data.settings[page].subscribe(() => {
      for (const lang of shownLanguages(data.onAir(page))) void record(page, lang);
    });
  }

  return {
    /** The five usual languages are always recorded; any other, from when it is shown or posted. */
    record,

    startSession: () =>
      enqueue(() => begin(Date.now())).catch((error) => {
        throw diskRefusal(error);
      }),

    /** Newest first. */
    sessions: async () =>
      (await enqueue(journal.ids))
        .reverse()
        .map((id) => ({ id: String(id), startedAt: new Date(id).toISOString() })),

    lines: (page: PageId, lang: string, wanted?: string): Promise<TimedLine[]> =>
      enqueue(async () => {
        const ids = await journal.ids();
        const id = wanted === undefined ? ids.at(-1) : ids.find((known) => String(known) === wanted);
        if (id === undefined && wanted !== undefined)
          throw new Refusal(404, `La séance « ${wanted} » n’existe pas.`);
        const { zero, entries } = id === undefined ? { zero: null, entries: [] } : await journal.read(id);
        const lines = linesOf(entries, page, lang).filter(({ before }) => !before);
        const origin = zero ?? lines[0]?.time ?? 0;
        return lines.map(({ time, text }) => ({ time: Math.max(0, time - origin), text }));
      }),
  };
}
