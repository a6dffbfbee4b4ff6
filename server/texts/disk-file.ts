import { type FileHandle, open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../shared/base/limits';
import type { FileAccess } from '../../shared/sources/file-follower';
import {
  createExcerptParser,
  type Excerpt,
  HEAD_BYTES,
  measurePadding,
  PADDING_BYTES,
  TAIL_BYTES,
} from '../../shared/text/files/read';
import { createEmptyReading, type Reading } from '../../shared/text/files/reading';
import { errorCode } from '../base/system-error';
import { findFile } from './paths';

/** Network shares send no events, so files are also looked at on this beat. */
const STAT_MS = 250;
/** A file's time may be as coarse as 2 s: until it is that old, it may hide a second write. */
const COARSE_TIME_MS = 2500;

export async function readRange(handle: FileHandle, start: number, end: number): Promise<Uint8Array> {
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

/** The two ends of a file: all that the parser looks at. */
export async function readEnds(path: string): Promise<Excerpt> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    let start = Math.max(0, size - 2 * TAIL_BYTES);
    let tail = await readRange(handle, start, size);
    if (start > 0 && measurePadding(tail) >= TAIL_BYTES) {
      start = Math.max(0, size - PADDING_BYTES - TAIL_BYTES);
      tail = await readRange(handle, start, size);
    }
    const head = start === 0 ? tail.subarray(0, HEAD_BYTES) : await readRange(handle, 0, HEAD_BYTES);
    return { head, tail, size: start + tail.length };
  } finally {
    await handle.close();
  }
}

type DiskFile = FileAccess & { writtenAt(): number };

/** A file of the text folder, read again only when it may have changed. */
export function createDiskFile(folder: string, name: string): DiskFile {
  const parse = createExcerptParser();
  let last: { signature: string; since: number; reading: Reading } | undefined;
  let writtenAt = 0;

  async function read(): Promise<Reading> {
    const stats = await stat(join(folder, name));
    if (!stats.isFile()) return createEmptyReading('missing');
    if (stats.size > LIMITS.fileBytes) return createEmptyReading('tooLarge');
    const signature = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const since = last?.signature === signature ? last.since : performance.now();
    if (last && performance.now() - since > COARSE_TIME_MS) return last.reading;
    const path = await findFile(folder, name);
    const reading = path ? parse(await readEnds(path)) : createEmptyReading('missing');
    last = { signature, since, reading };
    writtenAt = stats.mtimeMs;
    return reading;
  }

  return {
    // On Windows a writer may lock its file: that is no reason to empty the screen.
    read: () =>
      read().catch((error) =>
        createEmptyReading(['ENOENT', 'ENOTDIR'].includes(errorCode(error)) ? 'missing' : 'unreachable'),
      ),
    pace: () => STAT_MS,
    writtenAt: () => writtenAt,
  };
}
