// Where this dock was opened from, and so which addresses its overlays need.

import { PAGES, type PageId } from '../../shared/base/pages';
import { describeUrl, diskPath, diskUrl, isDiskUrl } from '../../shared/link/connection/address';
import { pickKeys } from '../../shared/link/connection/keys';
import type { Variant } from '../../shared/link/connection/variant';

export const insideObs = () =>
  'obsstudio' in window || isDiskUrl(location.href) || / OBS\//.test(navigator.userAgent);

/** The connection keys of this page's query, which its overlays need too. The token stays behind. */
function keyQuery({ look, lang }: Variant = {}): string {
  const keys = pickKeys(Object.fromEntries(new URLSearchParams(location.search)));
  const query = new URLSearchParams({ ...keys, ...(look && { look }), ...(lang && { lang }) }).toString();
  return query && `?${query}`;
}

/** A page beside this one, under the address at which OBS shares its storage with local sources. */
export function siblingInObs(file: string, variant?: Variant): string {
  const url = new URL(file, location.href).href;
  const path = diskPath(url);
  return (path === null ? url : diskUrl(path)) + keyQuery(variant);
}

/** What to give a browser source: a local file where there is one, unless only a URL can carry the keys. */
export function overlayAddress(
  page: PageId,
  variant?: Variant,
): { url: string; file: string | null; shown: string } {
  const url = siblingInObs(PAGES[page].overlayFile, variant);
  const file = keyQuery(variant) ? null : diskPath(url);
  return { url, file, shown: file ? describeUrl(url) : url };
}

/** A file of a server's folder by its path on that server's disk, which is where a tool must write. */
export function onServerDisk(label: string, server: string | null, folder: string | undefined): string {
  const served = server && describeUrl(`${server}texts/`);
  if (!served || !folder || !label.startsWith(served)) return label;
  const separator = folder.includes('\\') ? '\\' : '/';
  return folder.replace(/[\\/]?$/, separator) + label.slice(served.length).replaceAll('/', separator);
}
