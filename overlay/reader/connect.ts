// Finds where a phone gets its lines: from a Surtitre server (`served.ts`) or from a website (`hosted.ts`).
import { observe } from '../../shared/base/observable';
import { isDiskUrl, locateFile } from '../../shared/link/connection/address';
import { loadConfig } from '../../shared/link/connection/config';
import { type Connection, FILE_NAME_KEYS, resolveConnection } from '../../shared/link/connection/resolve';
import { createHostedStreams } from './hosted';
import { createServedStreams } from './served';
import type { Streams } from './stream';

const CONFIG_TIMEOUT_MS = 15_000;
const RETRY_MS = 2000;

const readConnection = () =>
  new Promise<Connection>((resolve) =>
    observe(loadConfig(CONFIG_TIMEOUT_MS), (config) => {
      if (config) resolve(resolveConnection(location.href, config.keys, { keys: {} }));
    }),
  );

/** Whether the site has no `config.js`, as opposed to one that failed to load. Some answer with a page, not a 404. */
const hasNoConfig = () =>
  fetch('config.js').then(
    ({ ok, status, headers }) => (ok ? !headers.get('Content-Type')?.includes('script') : status < 500),
    () => location.protocol === 'file:' || isDiskUrl(location.href),
  );

/** Whether the server holds the settings, and follows the very files that this page would read. */
function isServed({ server, api, texts, chosen }: Connection): boolean {
  const folder = `${server}texts/`;
  const namesServerFile = ({ level, value }: { level: string; value: string }) =>
    level === 'config' && (locateFile(value, folder, location.href) ?? folder).startsWith(folder);
  return (
    api === server &&
    texts === folder &&
    FILE_NAME_KEYS.flatMap((key) => chosen[key] ?? []).every(namesServerFile)
  );
}

/** A phone waits for `config.js`: without it, it could find the texts but not the list of masked words. */
export async function connect(onFailure: () => void): Promise<Streams> {
  const page = new URLSearchParams(location.search).get('page') === '2' ? 2 : 1;
  for (;;) {
    const connection = await readConnection();
    if (connection.server && isServed(connection)) return createServedStreams(connection.server, page);
    const isConfigured = connection.api !== null || 'SURTITRE' in window;
    if (isConfigured || (await hasNoConfig())) return createHostedStreams(connection, page);
    onFailure();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
