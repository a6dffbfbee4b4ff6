// One file per session: a header, then one JSON line per historical line. It is only ever appended to,
// so a crash can cost no more than the line being written.
import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import * as v from 'valibot';
import { isRecord, parseJson } from '../../shared/json';
import { makeFolder } from '../make-folder';
import { DATA_VERSION, refuseNewer } from '../storage/data-file';

const entrySchema = v.object({
  time: v.number(),
  page: v.number(),
  lang: v.string(),
  text: v.string(),
  /** Where the line starts in the history file. */
  at: v.number(),
  /** Whether this is the line before, grown or corrected. */
  replaces: v.optional(v.boolean()),
  /** Whether the line was there before the session, and so is no part of its transcript. */
  before: v.optional(v.boolean()),
});

export type Entry = v.InferOutput<typeof entrySchema>;

const asLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A session's id is the time when it began. */
export function createJournal(folder: string) {
  const pathOf = (id: number) => join(folder, `${id}.jsonl`);
  /** Sessions whose file is known to end with a whole line. */
  const whole = new Set<number>();

  return {
    /** Oldest first. */
    async ids(): Promise<number[]> {
      const names = await readdir(folder).catch(() => []);
      const ids = names.filter((name) => /^\d+\.jsonl$/.test(name)).map((name) => Number.parseInt(name, 10));
      return ids.sort((a, b) => a - b);
    },

    /** `zero` is `null` for a session that no « Nouvelle séance » began. */
    async create(id: number, zero: number | null, entries: Entry[]) {
      await makeFolder(folder);
      await writeFile(pathOf(id), asLines([{ version: DATA_VERSION, zero }, ...entries]), { timeout: 1500 });
      whole.add(id);
    },

    async append(id: number, entries: Entry[]) {
      const start = whole.delete(id) ? '' : '\n';
      await appendFile(pathOf(id), start + asLines(entries));
      whole.add(id);
    },

    async read(id: number): Promise<{ zero: number | null; entries: Entry[] }> {
      const records = (await readFile(pathOf(id), 'utf8')).split('\n').map(parseJson);
      const [header] = records;
      refuseNewer(header, pathOf(id));
      return {
        zero: isRecord(header) && typeof header.zero === 'number' ? header.zero : null,
        entries: records.filter((record) => v.is(entrySchema, record)),
      };
    },
  };
}
