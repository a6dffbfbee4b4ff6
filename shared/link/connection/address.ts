// Addresses and paths as people paste them, turned into URLs that a page can fetch.

/** OBS serves the whole disk to its local pages under this address. */
const DISK = 'http://absolute/';
const WEB = /^https?:\/\//i;
const DRIVE_OR_SHARE = /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i;
const BARE_HOST = /^(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|[\w.-]+:\d+)(?::\d+)?(?:\/|$)/i;

export const isDiskUrl = (url: string) => url.startsWith(DISK);

/** Adds the time to an address, so that no cache can answer for it. */
export const withCacheBuster = (url: string) => `${url}${url.includes('?') ? '&' : '?'}t=${Date.now()}`;

/** Strips the quotes of Windows's « Copier en tant que chemin d’accès », and its invisible marks. */
export function unquote(pasted: string): string {
  const text = pasted.replace(/[\u200e\u200f\u202a-\u202e]/g, '').trim();
  return /^["'«“].*["'»”]$/.test(text) ? text.slice(1, -1).trim() : text;
}

/** Decodes what is validly escaped, and leaves a lone `%` as it is. */
function unescapePath(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escaped) => {
    try {
      return decodeURIComponent(escaped);
    } catch {
      return escaped;
    }
  });
}

function escapePath(path: string): string {
  const segments = path.replace(/\p{Cs}/gu, '').split(/[\\/]/);
  return segments.map(encodeURIComponent).join('/');
}

/** The address under which OBS serves a path of the disk. */
export function toDiskUrl(path: string): string {
  return DISK + escapePath(path).replace(/^([a-z])%3A/i, '$1:');
}

/** The path of the disk behind a `file:` or `http://absolute` address, or `null` for any other. */
export function toDiskPath(url: string): string | null {
  if (isDiskUrl(url)) return unescapePath(url.slice(DISK.length));
  if (!/^file:/i.test(url)) return null;
  const path = unescapePath(url.slice('file:'.length)).replaceAll('\\', '/');
  return path.replace(/^\/\/(?:localhost)?(?=\/)/i, '').replace(/^\/+(?=[a-z]:)/i, '');
}

/** An address as an operator would write it. */
export function describeUrl(url: string): string {
  const path = toDiskPath(url);
  if (path === null) return unescapePath(url);
  return /^[a-z]:/i.test(path) ? path.replaceAll('/', '\\') : path;
}

export function isDiskAddress(pasted: string): boolean {
  const text = unquote(pasted);
  return DRIVE_OR_SHARE.test(text) || toDiskPath(text) !== null;
}

function toUrl(text: string, base?: string): string | null {
  try {
    const url = new URL(text, base);
    url.hash = '';
    return url.href;
  } catch {
    return null;
  }
}

/** The URL of an address or a path, or `null` if it is unusable. A relative path starts from `base`. */
function locate(text: string, base: string, pageUrl: string): string | null {
  const path = toDiskPath(text);
  if (path !== null) return toDiskUrl(path);
  if (WEB.test(text)) return toUrl(text);
  if (BARE_HOST.test(text)) return toUrl(`http://${text}`);
  if (DRIVE_OR_SHARE.test(text)) return toDiskUrl(text);
  if (!text.startsWith('/')) return toUrl(`./${escapePath(text)}`, base);
  const isOnWebsite = WEB.test(pageUrl) && !isDiskUrl(pageUrl);
  return isOnWebsite ? toUrl(text, pageUrl) : toDiskUrl(text);
}

/** A folder's or an API's URL, which ends with a slash; `null` if the text is no address. */
export function locateFolder(pasted: string, pageUrl: string): string | null {
  const url = locate(unquote(pasted), pageUrl, pageUrl);
  return url && `${url.replace(/\?.*/, '').replace(/\/+$/, '')}/`;
}

/** A file's URL, from its name in `folder` or its whole address; `null` if there is none to read. */
export function locateFile(pasted: string, folder: string, pageUrl: string): string | null {
  const text = unquote(pasted);
  return text === '' ? null : locate(text, folder, pageUrl);
}

/** OBS's WebSocket address. Its own dialog shows the host and the port apart, with no `ws://`. */
export function locateObs(pasted: string): string | null {
  const text = unquote(pasted).replace(/^http/i, 'ws');
  if (/^wss?:\/\//i.test(text)) return toUrl(text);
  const hasPort = /:\d+\/?$/.test(text);
  return toUrl(hasPort ? `ws://${text}` : `ws://${text}:4455`);
}
