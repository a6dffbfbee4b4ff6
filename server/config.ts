import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { isDiskAddress } from '../shared/connection/address';
import { type Keys, pickKeys } from '../shared/connection/keys';
import { causeOf, createOutageLog } from '../shared/failure';
import { decodeText } from '../shared/text/decode';
import { errorCode } from './system-error';

const log = createOutageLog('config.js est ignoré');

/**
 * The keys of the technician's own `config.js`, beside the pages. It is run here rather than passed on,
 * so that a mistake in it cannot cut the pages off from this server, and no secret in it is served.
 */
export function readConfig(pagesFolder: string): Keys {
  try {
    const script = decodeText(readFileSync(join(pagesFolder, 'config.js')));
    const window: Record<string, unknown> = {};
    window.window = window;
    runInNewContext(script, window, { timeout: 200 });
    log.recover('config.js');
    // A page that comes over HTTP cannot read the disk, so this server's own texts stand in.
    const keys = Object.entries(pickKeys(window.SURTITRE));
    return Object.fromEntries(keys.filter(([, value]) => !isDiskAddress(value)));
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') log.fail(causeOf(error));
    return {};
  }
}
