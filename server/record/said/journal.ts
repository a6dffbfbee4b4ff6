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

/** Version 2 adds `id`, `step`, `continues`, `places`, `gaps`, `edit`, `renames`, `cue` and `end`. A session of version 1 goes on with such entries. */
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

/** One language's entries among some whole lines. The others are not even decoded. */
function entriesIn(bytes: Buffer, { page, lang }: PageLanguage, onDamage: () => void): Entry[] {
  const sought = Buffer.from(JSON.stringify(lang));
  const entries: Entry[] = [];
  for (let at = bytes.indexOf(sought); at >= 0; ) {
    const next = bytes.indexOf(NEWLINE, at);
    const end = next < 0 ? bytes.length : next;
    const record = parseJson(bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, at) + 1, end));
    if (!v.is(entrySchema, record)) onDamage();
    else if (record.page === page && record.lang === lang) entries.push(record);
    at = bytes.indexOf(sought, end);
  }
  return entries;
}

/** A session's id is the time when it began. */
export function createJournal(folder: string, notify: (notice: string) => void) {
  const pathOf = (id: number) => join(folder, `${id}.jsonl`);
  const sizeOf = (id: number) => measureFile(pathOf(id));
  const writer = createJournalWriter();
  const reportDamage = (id: number) => () => notify(describeDamage(pathOf(id)));

  return {
    sizeOf,

    /** Oldest first. */
    async ids(): Promise<number[]> {
      const names = await readdir(folder).catch(() => []);
      const ids = names.filter((name) => /^\d+\.jsonl$/.test(name)).map((name) => Number.parseInt(name, 10));
      return ids.sort((a, b) => a - b);
    },

    /** `zero` is `null` for a session that no « Nouvelle séance » began. */
    create: (id: number, zero: number | null) =>
      writer.create(pathOf(id), { version: VERSION, zero, aired: true }),
    append: (id: number, entries: Entry[]) => writer.append(pathOf(id), entries),

    /** Refuses a journal of a later version. */
    async zeroOf(id: number): Promise<number | null> {
      const { zero } = await readHeader(pathOf(id), VERSION);
      return typeof zero === 'number' ? zero : null;
    },

    /** Whether it was begun by a release that keeps an aired record beside it. */
    hasAired: async (id: number) => (await readHeader(pathOf(id), VERSION)).aired === true,

    async *entries(id: number, reader: PageLanguage, size: number): AsyncGenerator<Entry[]> {
      for await (const chunk of readChunks(pathOf(id), size))
        yield entriesIn(chunk, reader, reportDamage(id));
    },

    /** Adds to `known` the pages and languages that have text between two sizes of a session's file. */
    async noteLanguages(id: number, known: Map<string, PageLanguage>, from: number, size: number) {
      for await (const chunk of readChunks(pathOf(id), size, false, from))
        for (const line of chunk.toString().split('\n')) {
          if (line.trim() && !(line.startsWith('{"') && line.trimEnd().endsWith('}'))) reportDamage(id)();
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
      for await (const chunk of readChunks(pathOf(id), await sizeOf(id), true)) {
        entries = [...entriesIn(chunk, reader, reportDamage(id)).filter(({ cue }) => !cue), ...entries];
        if (enough(entries)) break;
      }
      return entries;
    },
  };
}
