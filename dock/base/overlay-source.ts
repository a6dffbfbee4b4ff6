// Tells which of OBS's browser sources shows a page. The operator may have renamed it, or made it by hand.

import { PAGES, type PageId } from '../../shared/base/pages';
import { toDiskPath, toDiskUrl } from '../../shared/link/connection/address';
import { readVariant, type Variant } from '../../shared/link/connection/variant';
import type { ObsLink } from '../../shared/link/obs/link';

export const BROWSER_SOURCE = 'browser_source';

export interface WantedOverlay {
  page: PageId;
  /** The address of the page's overlay, in this dock's folder. */
  url: string;
  server: string | null;
}

/** Gives each address one spelling: Windows paths have either slash and any case, and loopback has three names. */
function normaliseAddress(address: string): string {
  const path = toDiskPath(address);
  if (path === null) return address.replace(/^(https?:\/\/)(?:localhost|\[::1\])(?=[:/])/i, '$1127.0.0.1');
  return /^[a-z]:/i.test(path) ? path.toLowerCase() : path;
}

/** Drops the keys that make a variant, since a variant still shows its page. */
function withoutVariant(address: string): string {
  const [path, query] = address.split(/\?(.*)/);
  const keys = new URLSearchParams(query);
  for (const name of ['look', 'lang']) keys.delete(name);
  return `${path}?${keys}`;
}

const withoutQuery = (address: string) => address.replace(/[?#].*/, '');

/**
 * `same` if the source surely shows this dock's page. A dock that comes from a server does not know
 * where `dist/` lies on OBS's disk, so there any file of the overlay's name is `likely`.
 */
function matchAddress(address: string, { page, url, server }: WantedOverlay): 'same' | 'likely' | null {
  const { overlayFile, overlayRoute } = PAGES[page];
  const shown = normaliseAddress(withoutVariant(address));
  if (shown === normaliseAddress(withoutVariant(url))) return 'same';
  if (!server) return null;
  const served = [overlayFile, overlayRoute.slice(1)].map((name) => normaliseAddress(server + name));
  if (served.includes(withoutQuery(shown))) return 'same';
  const isOnDisk = !/^https?:/i.test(shown);
  return isOnDisk && withoutQuery(shown).toLowerCase().endsWith(`/${overlayFile}`) ? 'likely' : null;
}

/** OBS's browser sources that show a page or one of its variants, the surest first. */
export async function findOverlaySources(obs: ObsLink, wanted: WantedOverlay) {
  const { inputs } = await obs.call('GetInputList');
  const found: { name: string; isSure: boolean; variant?: Variant }[] = [];
  for (const { inputName } of inputs.filter(({ inputKind }) => inputKind === BROWSER_SOURCE)) {
    const name = String(inputName);
    const { inputSettings: settings } = await obs.call('GetInputSettings', { inputName: name });
    const address = settings.is_local_file ? toDiskUrl(String(settings.local_file)) : String(settings.url);
    const match = matchAddress(address, wanted);
    if (match) found.push({ name, isSure: match === 'same', variant: readVariant(address) });
  }
  return found.sort((a, b) => Number(b.isSure) - Number(a.isSure));
}
