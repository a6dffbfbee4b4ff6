import { LIMITS } from '../base/limits';
import type { FileKind } from '../base/pages';
import { withTimeout } from '../base/timeout';
import { isDiskUrl, withCacheBuster } from '../link/connection/address';
import { createExcerptParser, toExcerpt } from '../text/files/read';
import { createEmptyReading, type Reading } from '../text/files/reading';
import type { FileAccess } from './file-follower';

/** The specification's pace, for a website. */
const WEB_PACE_MS = 1000;
/** A request costs about 2 ms whatever it brings, so the disk is read less often during a silence. */
const DISK_PACE_MS = { speaking: 80, silent: 160 };
/** OBS serves no ranges, so each read of a long history costs its whole size. */
const DISK_BYTES_PER_MS = 640;
const TOO_LARGE_PACE_MS = 10_000;

/** The body, or `null` as soon as it is known to be past the limit. */
async function readBody(response: Response): Promise<Uint8Array | null> {
  const stream = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const announcedSize = Number(response.headers.get('Content-Length'));
  while (stream) {
    if (Math.max(size, announcedSize) > LIMITS.fileBytes) {
      await stream.cancel();
      return null;
    }
    const { value } = await stream.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  return joinChunks(chunks, size);
}

function joinChunks(chunks: Uint8Array[], size: number): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const body = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    body.set(chunk, offset);
    offset += chunk.length;
  }
  return body;
}

/**
 * Gives access to a text file on a website or, through OBS's `http://absolute`, on the disk. A `shared` file
 * is one that many phones read, so a CDN may answer for it.
 */
export function createFetchAccess(url: string, kind: FileKind, { shared = false } = {}): FileAccess {
  const isOnDisk = isDiskUrl(url);
  const parse = createExcerptParser();
  let size = 0;

  async function request(signal: AbortSignal): Promise<Reading> {
    const response = await fetch(shared ? url : withCacheBuster(url), {
      signal,
      cache: shared ? 'no-cache' : 'no-store',
    });
    const body = await readBody(response);
    if (!body || response.status === 413) return createEmptyReading('tooLarge');
    if ([404, 410].includes(response.status)) return createEmptyReading('missing');
    if (!response.ok) return createEmptyReading('refused', String(response.status));
    if (response.headers.get('Content-Type')?.includes('json')) return createEmptyReading('junk');
    size = body.length;
    return parse(toExcerpt(body));
  }

  return {
    // In OBS a missing file is no 404: the request falls through to the network, and fails there.
    read: () => withTimeout(request).catch(() => createEmptyReading(isOnDisk ? 'missing' : 'unreachable')),
    pace({ state }, changedLately) {
      if (state === 'tooLarge') return TOO_LARGE_PACE_MS;
      if (!isOnDisk || state !== 'found') return WEB_PACE_MS;
      const beat = changedLately ? DISK_PACE_MS.speaking : DISK_PACE_MS.silent;
      // A long file is read every few beats.
      const pace = beat * Math.max(1, Math.round(size / DISK_BYTES_PER_MS / beat));
      return kind === 'history' ? pace : Math.min(WEB_PACE_MS, pace);
    },
    confirmMissingWithin: isOnDisk ? 200 : undefined,
  };
}
