// A journal is a header, then one JSON record a line. It is only ever appended to, so a crash can cost no more
// than the line being written. It is never read whole: a session may last for days.
import { appendFile, open, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { writeFile } from 'atomically';
import { isRecord, type Json, parseJson } from '../../shared/base/json';
import { makeFolder } from '../base/make-folder';
import { refuseNewer } from './data-file';

const CHUNK_BYTES = 32 * 1024;
export const NEWLINE = 0x0a;

const toJsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const measureFile = async (path: string) => (await stat(path)).size;

export const describeDamage = (path: string) =>
  `Le journal « ${basename(path)} » est endommagé : ses lignes illisibles manqueront aux fichiers de sous-titres.`;

/** A file's whole lines up to `size`, a chunk at a time: from its byte `from`, or from its end. */
export async function* readChunks(
  path: string,
  size: number,
  backwards = false,
  from = 0,
): AsyncGenerator<Buffer> {
  const handle = await open(path);
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let done = from; done < size; ) {
      const length = Math.min(buffer.length, size - done);
      const { bytesRead } = await handle.read(buffer, 0, length, backwards ? size - done - length : done);
      if (bytesRead === 0) return;
      const bytes = buffer.subarray(0, bytesRead);
      // The line that is cut at the far edge is left for the next chunk.
      const lines = backwards
        ? bytes.subarray(bytes.indexOf(NEWLINE) + 1 || bytesRead)
        : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
      const chunk = done + bytesRead === size ? bytes : lines;
      // An empty chunk means that one line is longer than the buffer.
      if (chunk.length === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
      else yield chunk;
      done += chunk.length;
    }
  } finally {
    await handle.close();
  }
}

/** A journal's first record. It throws if the journal is of a later version. */
export async function readHeader(path: string, version: number): Promise<Json> {
  for await (const chunk of readChunks(path, await measureFile(path))) {
    const header = parseJson(chunk.toString('utf8', 0, 1024).split('\n')[0] ?? '');
    refuseNewer(header, path, version);
    return isRecord(header) ? header : {};
  }
  return {};
}

export function createJournalWriter() {
  /** The files that are known to end with a whole line. */
  const wholePaths = new Set<string>();
  return {
    async create(path: string, header: Json) {
      await makeFolder(dirname(path));
      await writeFile(path, toJsonLines([header]), { timeout: 1500 });
      wholePaths.add(path);
    },

    async append(path: string, records: unknown[]) {
      // A crash or a failed write may have left half a line, which must not spoil the next.
      const start = wholePaths.has(path) ? '' : '\n';
      wholePaths.delete(path);
      await appendFile(path, start + toJsonLines(records));
      wholePaths.add(path);
    },
  };
}
