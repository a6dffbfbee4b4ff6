// The address to give to phones, or why there is none that they could reach.

import { type PageId, READER_FILE } from '../../../shared/base/pages';
import { isDiskUrl, locateFile } from '../../../shared/link/connection/address';
import { type Connection, NAME_KEYS } from '../../../shared/link/connection/resolve';

export type Obstacle = 'loopback' | 'noServer' | 'localFile' | 'localTexts' | 'browserStorage' | 'unknown';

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

/** `network` holds the addresses at which the server says that other machines reach it. */
export function readerAddresses(
  { server, api, texts, chosen }: Connection,
  page: PageId,
  dockUrl: string,
  network: string[] | undefined,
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
    if (!isOnThisPc(server)) return [readerAt(server, query)];
    if (!network) return 'unknown';
    return network.length > 0 ? network.map((base) => readerAt(base, query)) : 'loopback';
  }

  const read = files.map((key) => locateFile(chosen[key]?.value ?? '', texts, dockUrl) ?? texts);
  if (read.some(isOnThisPc)) return api === null ? 'noServer' : 'localTexts';
  if (api === null || isOnThisPc(api)) return 'browserStorage';
  if (isOnThisPc(dockUrl)) return 'localFile';
  return [readerAt(dockUrl, { ...query, ...(isOwn('api') && { api }), ...(isOwn('texts') && { texts }) })];
}
