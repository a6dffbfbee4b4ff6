// The aired records on the disk: a journal for each session, page and language. A line is written again
// whenever it changes, and its last form counts.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { isRecord, parseJson } from '../../../shared/base/json';
import { type AiredLine, airedLineSchema, KEPT_LINES } from '../../../shared/outputs/aired/record';
import {
  createJournalWriter,
  describeDamage,
  measureFile,
  readChunks,
  readHeader,
} from '../../storage/journal-file';
import type { PageLanguage } from '../../texts/languages';

const VERSION = 1;
/** A line is only written again while the record holds it, so within this many others. */
const OPEN_LINES = 2 * KEPT_LINES;
const BATCH_LINES = 50;
/** A session may begin without a clear: the phones then still show the one before. */
const RECALLED_SESSIONS = 2;

const byTime = (lines: Iterable<AiredLine>) => [...lines].sort((a, b) => a.time - b.time);

export function createAiredStore(folder: string, notify: (notice: string) => void) {
  const writer = createJournalWriter();
  const suffix = ({ page, lang }: PageLanguage) => `-page${page}-${lang}.jsonl`;
  const locate = (session: number, reader: PageLanguage) => join(folder, session + suffix(reader));

  async function* readLines(path: string, backwards = false): AsyncGenerator<AiredLine[]> {
    await readHeader(path, VERSION);
    for await (const chunk of readChunks(path, await measureFile(path), backwards)) {
      const records = chunk.toString().split('\n').filter(Boolean).map(parseJson);
      // The header is no line.
      const lines = records.filter((record) => v.is(airedLineSchema, record));
      const headers = records.filter((record) => isRecord(record) && 'version' in record);
      if (lines.length + headers.length < records.length) notify(describeDamage(path));
      yield lines;
    }
  }

  return {
    async append(session: number, reader: PageLanguage, lines: AiredLine[]) {
      const path = locate(session, reader);
      if (!existsSync(path)) await writer.create(path, { version: VERSION });
      await writer.append(path, lines);
    },

    /** What a record held as the server stopped. */
    async recall(reader: PageLanguage): Promise<AiredLine[]> {
      const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith(suffix(reader)));
      const sessions = names.map((name) => Number.parseInt(name, 10)).sort((a, b) => b - a);
      const chunks: AiredLine[][] = [];
      const liveIds = new Set<string>();
      for (const session of sessions.slice(0, RECALLED_SESSIONS))
        for await (const lines of readLines(locate(session, reader), true)) {
          if (liveIds.size >= KEPT_LINES) break;
          chunks.push(lines);
          for (const { id, origin } of lines) if (origin) liveIds.add(id);
        }
      const last = new Map(chunks.reverse().flatMap((lines) => lines.map((line) => [line.id, line])));
      return byTime(last.values());
    },

    /** A session's lines, each in its last form, in the order in which they aired. */
    async *read(session: number, reader: PageLanguage): AsyncGenerator<AiredLine[]> {
      const path = locate(session, reader);
      if (!existsSync(path)) return;
      const open = new Map<string, AiredLine>();
      let doneUntil = 0;
      for await (const lines of readLines(path)) {
        for (const line of lines) if (line.time >= doneUntil) open.set(line.id, line);
        if (open.size < OPEN_LINES + BATCH_LINES) continue;
        const done = byTime(open.values()).slice(0, -OPEN_LINES);
        for (const { id } of done) open.delete(id);
        doneUntil = done.at(-1)?.time ?? doneUntil;
        yield done;
      }
      const rest = byTime(open.values());
      while (rest.length > 0) yield rest.splice(0, BATCH_LINES);
    },
  };
}
