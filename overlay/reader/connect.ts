import { observe } from '../../shared/base/observable';
import { isDiskUrl, locateFile } from '../../shared/link/connection/address';
import { loadConfig } from '../../shared/link/connection/config';
import { type Connection, NAME_KEYS, resolveConnection } from '../../shared/link/connection/resolve';
import { hostedStreams } from './hosted';
import { servedStreams } from './served';
import type { Streams } from './stream';

const CONFIG_MS = 15_000;
const RETRY_MS = 2000;

const readConnection = () =>
  new Promise<Connection>((resolve) =>
    observe(
      loadConfig(CONFIG_MS),
      (config) => config && resolve(resolveConnection(location.href, config.keys, { keys: {} })),
    ),
  );

/** Whether there is no `config.js`, as against one that did not come. */
const hasNoConfig = () =>
  fetch('config.js').then(
    ({ ok, status, headers }) => (ok ? !headers.get('Content-Type')?.includes('script') : status < 500),
    () => location.protocol === 'file:' || isDiskUrl(location.href),
  );

/** Whether the server holds the settings, and follows the very files that this page would read. */
function isServed({ server, api, texts, chosen }: Connection): boolean {
  const folder = `${server}texts/`;
  const isOwn = ({ level, value }: { level: string; value: string }) =>
    level === 'config' && (locateFile(value, folder, location.href) ?? folder).startsWith(folder);
  return api === server && texts === folder && NAME_KEYS.flatMap((key) => chosen[key] ?? []).every(isOwn);
}

/** Without its `config.js`, a phone could find the texts and not their masks: it waits for it. */
export async function connect(onFailure: () => void): Promise<Streams> {
  const page = new URLSearchParams(location.search).get('page') === '2' ? 2 : 1;
  for (;;) {
    const connection = await readConnection();
    if (connection.server && isServed(connection)) return servedStreams(connection.server, page);
    if (connection.api !== null || 'SURTITRE' in window || (await hasNoConfig()))
      return hostedStreams(connection, page);
    onFailure();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
