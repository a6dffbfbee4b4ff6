// The address to give to phones, or why there is none that they could reach.

import { type PageId, READER_FILE } from '../../../shared/base/pages';
import { isDiskUrl, locateFile } from '../../../shared/link/connection/address';
import { type Connection, NAME_KEYS } from '../../../shared/link/connection/resolve';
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

const THIS_PC = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/i;

function isOnThisPc(address: string): boolean {
  try {
    const { protocol, hostname } = new URL(address);
    return !protocol.startsWith('http') || isDiskUrl(address) || THIS_PC.test(hostname);
  } catch {
    return true;
  }
}

function readerAt(base: string, query: Record<string, string>): string {
  const url = new URL(`${READER_FILE}?${new URLSearchParams(query)}`, base);
  return Object.assign(url, { username: '', password: '' }).href;
}

/** `network` is where the server says that other machines reach its two ports. */
export function readerAddresses(
  { server, api, texts, chosen }: Connection,
  page: PageId,
  dockUrl: string,
  network: StatusMessage['audience'],
): string[] | Obstacle {
  const isServed = server !== null && api === server;
  // A phone only has the `config.js` that lies beside its page, and nothing of this browser.
  const sharesConfig = !isServed || dockUrl.startsWith(server);
  const isOwn = (key: keyof typeof chosen) =>
    chosen[key] && !(sharesConfig && chosen[key].level === 'config');
  const query: Record<string, string> = { page: String(page) };
  const files = NAME_KEYS.filter((key) => key.endsWith(String(page)));
  for (const key of files)
    if (isOwn(key) && (sharesConfig || chosen[key]?.level !== 'config'))
      query[key] = chosen[key]?.value ?? '';

  if (isServed) {
    if (texts !== `${server}texts/` && !isOnThisPc(texts) && isOwn('texts')) query.texts = texts;
    // The audience's port only has the texts that the server reads.
    const own = Object.keys(query).length === 1 ? network?.ownAddresses : undefined;
    if (own) return own.length > 0 ? own.map((base) => readerAt(base, query)) : 'noNetwork';
    if (!isOnThisPc(server)) return [readerAt(server, query)];
    if (!network) return 'unknown';
    if (network.addresses.length > 0) return network.addresses.map((base) => readerAt(base, query));
    return Object.keys(query).length === 1 ? 'closed' : 'otherTexts';
  }

  const read = files.map((key) => locateFile(chosen[key]?.value ?? '', texts, dockUrl) ?? texts);
  if (read.some(isOnThisPc)) return api === null ? 'noServer' : 'localTexts';
  if (api === null || isOnThisPc(api)) return 'browserStorage';
  if (isOnThisPc(dockUrl)) return 'localFile';
  return [readerAt(dockUrl, { ...query, ...(isOwn('api') && { api }), ...(isOwn('texts') && { texts }) })];
}
