import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { constants, openSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode } from '../base/system-error';

/** Listens on a local socket or pipe for as long as the process runs; `false` if another process does. */
async function holdSocket(address: string): Promise<boolean> {
  try {
    const server = createServer((socket) => socket.destroy()).unref();
    await once(server.listen(address), 'listening');
    return true;
  } catch (error) {
    if (errorCode(error) === 'EADDRINUSE') return false;
    throw error;
  }
}

/** libuv's `UV_FS_O_EXLOCK`, which Node passes on without naming it: no other process may open the file. */
const EXCLUSIVE = 0x10000000;

/**
 * Wine 8 lets two processes listen on one named pipe, and a pipe's name misses a folder that two PCs
 * share. An open file has neither fault. It is never closed.
 */
function holdFile(file: string): boolean {
  try {
    openSync(file, constants.O_RDWR | constants.O_CREAT | EXCLUSIVE);
    return true;
  } catch (error) {
    if (errorCode(error) === 'EBUSY') return false;
    throw error;
  }
}

/**
 * Claims a data folder for this process; `false` if another holds it. The claim is something that stays
 * open: the system frees it however the process ends, so a restart after a crash never waits.
 */
export async function lockFolder(folder: string): Promise<boolean> {
  const path = await realpath(folder);
  const hash = createHash('sha256').update(process.platform === 'win32' ? path.toLowerCase() : path);
  const name = `surtitre-${hash.digest('hex').slice(0, 24)}`;
  // The pipe is held too, since a server of an earlier release looks at nothing else.
  if (process.platform === 'win32')
    return holdFile(join(path, '.verrou')) && holdSocket(`\\\\.\\pipe\\${name}`);
  if (process.platform === 'linux') return holdSocket(`\0${name}`);

  // Elsewhere the socket is a file, which outlives a crash. It is stale if nothing answers on it.
  const file = join(tmpdir(), name);
  if (await holdSocket(file)) return true;
  const answered = await once(connect(file), 'connect').catch(() => null);
  if (answered) return false;
  await rm(file, { force: true });
  return holdSocket(file);
}
