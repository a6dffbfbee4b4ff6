// The address to give to phones, or why there is none that they could reach.

import { type PageId, READER_FILE } from '../../../shared/base/pages';
import { isDiskUrl, locateFile } from '../../../shared/link/connection/address';
import { type Connection, FILE_NAME_KEYS } from '../../../shared/link/connection/resolve';
import type { StatusMessage } from '../../../shared/link/push/protocol';

export type Obstacle =
  | 'closed'
  | 'noNetwork'
  | 'otherTexts'
  | 'noServer'
  | 'localFile'
  | 'localTexts'
  | 'browserStorage'
  | 'unknown';

type Query = Record<string, string>;

const THIS_PC = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/i;

function isOnThisPc(address: string): boolean {
  try {
    const { protocol, hostname } = new URL(address);
    return !protocol.startsWith('http') || isDiskUrl(address) || THIS_PC.test(hostname);
  } catch {
    return true;
  }
}

function buildReaderUrl(base: string, query: Query): string {
  const url = new URL(`${READER_FILE}?${new URLSearchParams(query)}`, base);
  return Object.assign(url, { username: '', password: '' }).href;
}

/** The addresses when the server has the settings. `query` has the page, and the keys that differ from its config.js. */
function findServedAddresses(
  server: string,
  query: Query,
  network: StatusMessage['audience'],
): string[] | Obstacle {
  const buildUrls = (bases: string[]) => bases.map((base) => buildReaderUrl(base, query));
  // The audience's port only has the texts that the server reads.
  const readsServerTexts = Object.keys(query).length === 1;
  const audiencePort = readsServerTexts ? network?.ownAddresses : undefined;
  if (audiencePort) return audiencePort.length > 0 ? buildUrls(audiencePort) : 'noNetwork';
  if (!isOnThisPc(server)) return buildUrls([server]);
  if (!network) return 'unknown';
  if (network.addresses.length > 0) return buildUrls(network.addresses);
  return readsServerTexts ? 'closed' : 'otherTexts';
}

/** `network` is where the server says that other machines reach its two ports. */
export function findReaderAddresses(
  { server, api, texts, chosen }: Connection,
  page: PageId,
  dockUrl: string,
  network: StatusMessage['audience'],
): string[] | Obstacle {
  const isServed = server !== null && api === server;
  // A phone only has the `config.js` that lies beside its page, so the URL must carry any other key.
  const sharesConfig = !isServed || dockUrl.startsWith(server);
  const isUnknownToPhones = (key: keyof typeof chosen) =>
    chosen[key] && !(sharesConfig && chosen[key].level === 'config');
  const query: Query = { page: String(page) };
  const fileKeys = FILE_NAME_KEYS.filter((key) => key.endsWith(String(page)));
  for (const key of fileKeys) {
    const file = chosen[key];
    if (file && file.level !== 'config') query[key] = file.value;
  }

  if (isServed) {
    if (texts !== `${server}texts/` && !isOnThisPc(texts) && isUnknownToPhones('texts')) query.texts = texts;
    return findServedAddresses(server, query, network);
  }

  const fileUrls = fileKeys.map((key) => locateFile(chosen[key]?.value ?? '', texts, dockUrl) ?? texts);
  if (fileUrls.some(isOnThisPc)) return api === null ? 'noServer' : 'localTexts';
  if (api === null || isOnThisPc(api)) return 'browserStorage';
  if (isOnThisPc(dockUrl)) return 'localFile';
  if (isUnknownToPhones('api')) query.api = api;
  if (isUnknownToPhones('texts')) query.texts = texts;
  return [buildReaderUrl(dockUrl, query)];
}
