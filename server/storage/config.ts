import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { createOutageLog, describeError } from '../../shared/base/failure';
import { isRecord } from '../../shared/base/json';
import { createValue } from '../../shared/base/observable';
import { isDiskAddress, toDiskPath, unquote } from '../../shared/link/connection/address';
import { type Keys, pickKeys } from '../../shared/link/connection/keys';
import { decodeText } from '../../shared/text/files/decode';
import { errorCode } from '../base/system-error';

export type Config = ReturnType<typeof openConfig>;

/** The folder of this machine that a key names. `/sous-titres` may be a website's path, so it only counts if it exists. */
function findLocalFolder(value = ''): string | undefined {
  const path = toDiskPath(unquote(value)) ?? unquote(value);
  if (!isAbsolute(path)) return undefined;
  return isDiskAddress(value) || statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : undefined;
}

function runConfigScript(script: string): Keys {
  const window: Record<string, unknown> = {};
  window.window = window;
  try {
    runInNewContext(script, window, { timeout: 200, filename: 'config.js' });
  } catch (error) {
    const line = /config\.js:(\d+)/.exec(isRecord(error) ? String(error.stack) : '')?.[1];
    throw new Error(line ? `erreur à la ligne ${line}` : 'il contient une erreur');
  }
  if (window.SURTITRE === undefined) throw new Error('il ne définit pas window.SURTITRE');
  return pickKeys(window.SURTITRE);
}

/**
 * The technician's own `config.js`, beside the pages. It is run here rather than passed on, so that a
 * mistake in it cannot cut the pages off from this server, and no secret in it is served.
 */
export function openConfig(pagesFolder: string) {
  const log = createOutageLog('config.js est ignoré');
  const problem = createValue<string | null>(null);

  /** Reads the file afresh: its keys for the pages, and the text folder that it gives this server. */
  function read(): { keys: Keys; texts?: string } {
    try {
      const allKeys = runConfigScript(decodeText(readFileSync(join(pagesFolder, 'config.js'))));
      const texts = findLocalFolder(allKeys.texts);
      log.recover('config.js');
      problem.set(null);
      // A page that comes over HTTP cannot read the disk, so this server's own texts stand in.
      const keys = Object.entries(allKeys).filter(
        ([key, value]) => !isDiskAddress(value) && !(key === 'texts' && texts),
      );
      return { keys: Object.fromEntries(keys), texts };
    } catch (error) {
      const cause = errorCode(error) === 'ENOENT' ? null : describeError(error);
      if (cause) log.fail(cause);
      problem.set(cause);
      return { keys: {} };
    }
  }

  return { read, problem };
}
