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
import { BATCH_LINES } from '../files/write';

const VERSION = 1;
/** A line is only written again while the record holds it, so within this many others. */
const WAITING_LINES = 2 * KEPT_LINES;
/** A session may begin without a clear: the phones then still show the one before. */
const RECALLED_SESSIONS = 2;

const sortByTime = (lines: Iterable<AiredLine>) => [...lines].sort((a, b) => a.time - b.time);

export function createAiredStore(folder: string, notify: (notice: string) => void) {
  const writer = createJournalWriter();
  const makeSuffix = ({ page, lang }: PageLanguage) => `-page${page}-${lang}.jsonl`;
  const locate = (session: number, pageLang: PageLanguage) => join(folder, session + makeSuffix(pageLang));

  async function* readLines(path: string, backwards = false): AsyncGenerator<AiredLine[]> {
    await readHeader(path, VERSION);
    for await (const chunk of readChunks(path, await measureFile(path), backwards)) {
      const records = chunk.toString().split('\n').filter(Boolean).map(parseJson);
      const lines = records.filter((record) => v.is(airedLineSchema, record));
      const headers = records.filter((record) => isRecord(record) && 'version' in record);
      if (lines.length + headers.length < records.length) notify(describeDamage(path));
      yield lines;
    }
  }

  return {
    async append(session: number, pageLang: PageLanguage, lines: AiredLine[]) {
      const path = locate(session, pageLang);
      if (!existsSync(path)) await writer.create(path, { version: VERSION });
      await writer.append(path, lines);
    },

    /** The lines that a record held as the server stopped, read from the end of its last journals. */
    async recall(pageLang: PageLanguage): Promise<AiredLine[]> {
      const names = (await readdir(folder).catch(() => [])).filter((name) =>
        name.endsWith(makeSuffix(pageLang)),
      );
      const sessions = names.map((name) => Number.parseInt(name, 10)).sort((a, b) => b - a);
      const chunks: AiredLine[][] = [];
      const liveIds = new Set<string>();
      for (const session of sessions.slice(0, RECALLED_SESSIONS))
        for await (const lines of readLines(locate(session, pageLang), true)) {
          if (liveIds.size >= KEPT_LINES) break;
          chunks.push(lines);
          for (const { id, origin } of lines) if (origin) liveIds.add(id);
        }
      const lastForms = new Map(chunks.reverse().flatMap((lines) => lines.map((line) => [line.id, line])));
      return sortByTime(lastForms.values());
    },

    /** A session's lines, each in its last form, in the order in which they aired. */
    async *read(session: number, pageLang: PageLanguage): AsyncGenerator<AiredLine[]> {
      const path = locate(session, pageLang);
      if (!existsSync(path)) return;
      const waiting = new Map<string, AiredLine>();
      let doneUntil = 0;
      for await (const lines of readLines(path)) {
        for (const line of lines) if (line.time >= doneUntil) waiting.set(line.id, line);
        if (waiting.size < WAITING_LINES + BATCH_LINES) continue;
        const done = sortByTime(waiting.values()).slice(0, -WAITING_LINES);
        for (const { id } of done) waiting.delete(id);
        doneUntil = done.at(-1)?.time ?? doneUntil;
        yield done;
      }
      const rest = sortByTime(waiting.values());
      while (rest.length > 0) yield rest.splice(0, BATCH_LINES);
    },
  };
}
