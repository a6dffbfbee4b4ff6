// Works out the addresses of the overlays and other pages from where this dock was opened.

import { PAGES, type PageId } from '../../shared/base/pages';
import { describeUrl, isDiskUrl, toDiskPath, toDiskUrl } from '../../shared/link/connection/address';
import { pickKeys } from '../../shared/link/connection/keys';
import type { Connection } from '../../shared/link/connection/resolve';
import type { Variant } from '../../shared/link/connection/variant';

export const isInsideObs = () =>
  'obsstudio' in window || isDiskUrl(location.href) || / OBS\//.test(navigator.userAgent);

/** A page that was opened by a double click reads no file, and shares no storage with an overlay. */
export const isUnusableFromFile = ({ api }: Connection) => api === null && location.protocol === 'file:';

/** The connection keys of this page's query, which its overlays need too. The token is left out. */
function buildKeyQuery({ look, lang }: Variant = {}): string {
  const keys = pickKeys(Object.fromEntries(new URLSearchParams(location.search)));
  const query = new URLSearchParams({ ...keys, ...(look && { look }), ...(lang && { lang }) }).toString();
  return query && `?${query}`;
}

/**
 * The address of a file in this dock's folder. On a disk, it takes the form that shares storage with OBS's
 * local sources.
 */
export function buildSiblingAddress(file: string, variant?: Variant): string {
  const url = new URL(file, location.href).href;
  const path = toDiskPath(url);
  return (path === null ? url : toDiskUrl(path)) + buildKeyQuery(variant);
}

/**
 * What to give a browser source. `file` is the local file, unless there is none or the address has keys,
 * which only a URL can carry. `shown` is whichever the technician should copy.
 */
export function buildOverlayAddress(
  page: PageId,
  variant?: Variant,
): { url: string; file: string | null; shown: string } {
  const url = buildSiblingAddress(PAGES[page].overlayFile, variant);
  const file = buildKeyQuery(variant) ? null : toDiskPath(url);
  return { url, file, shown: file ? describeUrl(url) : url };
}

/** Turns the address of a served text file into its path on the server's disk, where a writer must write it. */
export function toServerPath(label: string, server: string | null, folder: string | undefined): string {
  const served = server && describeUrl(`${server}texts/`);
  if (!served || !folder || !label.startsWith(served)) return label;
  const separator = folder.includes('\\') ? '\\' : '/';
  return folder.replace(/[\\/]?$/, separator) + label.slice(served.length).replaceAll('/', separator);
}
