// One file per session: a header, then one JSON line per entry. It is only ever appended to, so a crash
// can cost no more than the line being written. It is never read whole: a session may last for days.
import { appendFile, open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import * as v from 'valibot';
import { isRecord, parseJson } from '../../shared/base/json';
import { placedEditSchema } from '../../shared/show/take-back/cut';
import { makeFolder } from '../base/make-folder';
import { refuseNewer } from '../storage/data-file';
import type { PageLanguage } from '../texts/languages';

/** Version 2 adds `id`, `step`, `continues`, `places`, `gaps`, `edit`, `renames`, `cue` and `end`. A session of version 1 goes on with such entries. */
const VERSION = 2;
const CHUNK_BYTES = 32 * 1024;
const NEWLINE = 0x0a;

const editSchema = v.object({
  ...placedEditSchema.entries,
  /** Only the second release wrote these: the edit's first place, the lines that it spares, and where it was. */
  first: v.optional(v.number()),
  spared: v.optional(v.array(v.number())),
  former: v.optional(v.object({ from: v.number(), to: v.number() })),
});

const entrySchema = v.object({
  /** When its first word arrived. An entry of an older server has the time when it joined the history. */
  time: v.number(),
  page: v.number(),
  lang: v.string(),
  text: v.string(),
  id: v.optional(v.string()),
  /** The tracker's time as it said this. After a crash, it tells what is already here. */
  step: v.optional(v.number()),
  /** Where the line starts in the history file, if it is a whole line of it. */
  at: v.optional(v.number()),
  /** Whether this is more of the line before. */
  continues: v.optional(v.boolean()),
  /** Whether this takes the place of the entries with its id or, with no id, of the one before. */
  replaces: v.optional(v.boolean()),
  /** The place of its first word, then how far each of the others is from the one before. */
  places: v.optional(v.array(v.number())),
  /** How long after the one before each word arrived, the first after `time`. Absent if all came at once. */
  gaps: v.optional(v.array(v.number())),
  /** Set if this is no text, but an operator's edit to the line with its id. A later one replaces it. */
  edit: v.optional(editSchema),
  /** Set if this is no text, but the id and places that a restart has given to the entry with this text and time. */
  renames: v.optional(v.string()),
  /** Set on a script's entries: a cue, or the moment when it began or ceased to stand for the live text. */
  cue: v.optional(v.picklist(['text', 'begin', 'cease'])),
  /** When a cue left the screen. */
  end: v.optional(v.number()),
  /** Version 1: whether the line was there before the session, and so is no part of its transcript. */
  before: v.optional(v.boolean()),
});

export type Entry = v.InferOutput<typeof entrySchema>;

const asLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** One language's entries among some whole lines. The others are not even decoded. */
function entriesIn(bytes: Buffer, { page, lang }: PageLanguage): Entry[] {
  const sought = Buffer.from(JSON.stringify(lang));
  const entries: Entry[] = [];
  for (let at = bytes.indexOf(sought); at >= 0; ) {
    const next = bytes.indexOf(NEWLINE, at);
    const end = next < 0 ? bytes.length : next;
    const record = parseJson(bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, at) + 1, end));
    if (v.is(entrySchema, record) && record.page === page && record.lang === lang) entries.push(record);
    at = bytes.indexOf(sought, end);
  }
  return entries;
}

/** A file's whole lines up to `size`, a chunk at a time: from its byte `from`, or from its end. */
async function* chunksOf(path: string, size: number, backwards = false, from = 0): AsyncGenerator<Buffer> {
  const handle = await open(path);
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let done = from; done < size; ) {
      const length = Math.min(buffer.length, size - done);
      const { bytesRead } = await handle.read(buffer, 0, length, backwards ? size - done - length : done);
      if (bytesRead === 0) return;
      const bytes = buffer.subarray(0, bytesRead);
      const lines = backwards
        ? bytes.subarray(bytes.indexOf(NEWLINE) + 1 || bytesRead)
        : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
      const chunk = done + bytesRead === size ? bytes : lines;
      if (chunk.length === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
      else yield chunk;
      done += chunk.length;
    }
  } finally {
    await handle.close();
  }
}

/** A session's id is the time when it began. */
export function createJournal(folder: string) {
  const pathOf = (id: number) => join(folder, `${id}.jsonl`);
  const sizeOf = async (id: number) => (await stat(pathOf(id))).size;
  /** Sessions whose file is known to end with a whole line. */
  const whole = new Set<number>();

  return {
    sizeOf,

    /** Oldest first. */
    async ids(): Promise<number[]> {
      const names = await readdir(folder).catch(() => []);
      const ids = names.filter((name) => /^\d+\.jsonl$/.test(name)).map((name) => Number.parseInt(name, 10));
      return ids.sort((a, b) => a - b);
    },

    /** `zero` is `null` for a session that no « Nouvelle séance » began. */
    async create(id: number, zero: number | null) {
      await makeFolder(folder);
      await writeFile(pathOf(id), asLines([{ version: VERSION, zero }]), { timeout: 1500 });
      whole.add(id);
    },

    async append(id: number, entries: Entry[]) {
      const start = whole.delete(id) ? '' : '\n';
      await appendFile(pathOf(id), start + asLines(entries));
      whole.add(id);
    },

    /** Refuses a journal of a later version. */
    async zeroOf(id: number): Promise<number | null> {
      for await (const chunk of chunksOf(pathOf(id), await sizeOf(id))) {
        const header = parseJson(chunk.toString('utf8', 0, 1024).split('\n')[0] ?? '');
        refuseNewer(header, pathOf(id), VERSION);
        return isRecord(header) && typeof header.zero === 'number' ? header.zero : null;
      }
      return null;
    },

    async *entries(id: number, reader: PageLanguage, size: number): AsyncGenerator<Entry[]> {
      for await (const chunk of chunksOf(pathOf(id), size)) yield entriesIn(chunk, reader);
    },

    /** Adds to `known` the pages and languages that have text between two sizes of a session's file. */
    async noteLanguages(id: number, known: Map<string, PageLanguage>, from: number, size: number) {
      for await (const chunk of chunksOf(pathOf(id), size, false, from))
        for (const line of chunk.toString().split('\n')) {
          const key = /"page":\d,"lang":"[^"]*"/.exec(line)?.[0] ?? line;
          const entry = known.has(key) ? null : parseJson(line);
          if (v.is(entrySchema, entry) && entry.text && !entry.before && !entry.replaces)
            known.set(key, { page: entry.page === 2 ? 2 : 1, lang: entry.lang });
        }
    },

    /** A language's last entries of live text, going back until there are `enough` of them. */
    async lastEntries(
      id: number,
      reader: PageLanguage,
      enough: (entries: Entry[]) => boolean,
    ): Promise<Entry[]> {
      let entries: Entry[] = [];
      for await (const chunk of chunksOf(pathOf(id), await sizeOf(id), true)) {
        entries = [...entriesIn(chunk, reader).filter(({ cue }) => !cue), ...entries];
        if (enough(entries)) break;
      }
      return entries;
    },
  };
}
