// What was said, in one journal for each session.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../../shared/base/json';
import { placedEditSchema } from '../../../shared/lines/edit';
import {
  createJournalWriter,
  describeDamage,
  measureFile,
  NEWLINE,
  readChunks,
  readHeader,
} from '../../storage/journal-file';
import type { PageLanguage } from '../../texts/languages';

/** A journal of version 1 is still read, and is continued with entries of version 2. */
const VERSION = 2;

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

/** Parses one page and language's entries. A record that does not hold the language's code is not even decoded. */
function parseEntries(bytes: Buffer, { page, lang }: PageLanguage, onDamage: () => void): Entry[] {
  const quotedLang = Buffer.from(JSON.stringify(lang));
  const entries: Entry[] = [];
  for (let at = bytes.indexOf(quotedLang); at >= 0; ) {
    const next = bytes.indexOf(NEWLINE, at);
    const end = next < 0 ? bytes.length : next;
    const record = parseJson(bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, at) + 1, end));
    if (!v.is(entrySchema, record)) onDamage();
    else if (record.page === page && record.lang === lang) entries.push(record);
    at = bytes.indexOf(quotedLang, end);
  }
  return entries;
}

/** A cheap test for damage, which parses nothing. */
const looksWhole = (record: string) => record.startsWith('{"') && record.trimEnd().endsWith('}');

/** A session's id is the time when it began. */
export function createJournal(folder: string, notify: (notice: string) => void) {
  const locate = (id: number) => join(folder, `${id}.jsonl`);
  const measure = (id: number) => measureFile(locate(id));
  const writer = createJournalWriter();
  const notifyDamage = (id: number) => notify(describeDamage(locate(id)));
  /** Refuses a journal of a later version. */
  const readSessionHeader = (id: number) => readHeader(locate(id), VERSION);

  return {
    measure,
    checkVersion: readSessionHeader,

    /** Oldest first. */
    async readSessionIds(): Promise<number[]> {
      const names = await readdir(folder).catch(() => []);
      const ids = names.filter((name) => /^\d+\.jsonl$/.test(name)).map((name) => Number.parseInt(name, 10));
      return ids.sort((a, b) => a - b);
    },

    /** `zero` is the time that subtitle files count from. It is `null` for a session that no « Nouvelle séance » began. */
    create: (id: number, zero: number | null) =>
      writer.create(locate(id), { version: VERSION, zero, aired: true }),
    append: (id: number, entries: Entry[]) => writer.append(locate(id), entries),

    async readZero(id: number): Promise<number | null> {
      const { zero } = await readSessionHeader(id);
      return typeof zero === 'number' ? zero : null;
    },

    /** Whether the session was begun by a release that keeps an aired record beside it. */
    hasAiredRecord: async (id: number) => (await readSessionHeader(id)).aired === true,

    async *readEntries(id: number, pageLang: PageLanguage, size: number): AsyncGenerator<Entry[]> {
      for await (const chunk of readChunks(locate(id), size))
        yield parseEntries(chunk, pageLang, () => notifyDamage(id));
    },

    /** Adds to `found` the pages and languages that have text between two byte offsets of a journal. */
    async collectLanguages(id: number, found: Map<string, PageLanguage>, from: number, size: number) {
      for await (const chunk of readChunks(locate(id), size, false, from))
        for (const record of chunk.toString().split('\n')) {
          if (record.trim() && !looksWhole(record)) notifyDamage(id);
          // The key is cut from the raw JSON, so that a language that has been found costs no more parsing.
          const key = /"page":\d,"lang":"[^"]*"/.exec(record)?.[0] ?? record;
          if (found.has(key)) continue;
          const entry = parseJson(record);
          if (v.is(entrySchema, entry) && entry.text && !entry.before && !entry.replaces)
            found.set(key, { page: entry.page === 2 ? 2 : 1, lang: entry.lang });
        }
    },

    /** A language's last entries of live text, read backwards until `isEnough` accepts them. */
    async readLastEntries(
      id: number,
      pageLang: PageLanguage,
      isEnough: (entries: Entry[]) => boolean,
    ): Promise<Entry[]> {
      let entries: Entry[] = [];
      for await (const chunk of readChunks(locate(id), await measure(id), true)) {
        entries = [
          ...parseEntries(chunk, pageLang, () => notifyDamage(id)).filter(({ cue }) => !cue),
          ...entries,
        ];
        if (isEnough(entries)) break;
      }
      return entries;
    },
  };
}
