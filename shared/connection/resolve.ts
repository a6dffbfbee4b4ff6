import { FILE_KINDS, type FileKeys, PAGE_IDS } from '../pages';
import { locateFolder, locateObs } from './address';
import { KEYS, type Key, type Keys, pickKeys } from './keys';

export const DEFAULT_TEXTS = './texts/';
export const DEFAULT_OBS = 'ws://127.0.0.1:4455';

/** A secret is kept with the address that it was given for, and used for no other. */
export interface Secret {
  address: string;
  value: string;
}

/** What the dock's « Connexion » panel saved. */
export interface Saved {
  keys: Keys;
  token?: Secret;
  obsPassword?: Secret;
  /** Whether the operator has asked for the OBS link. */
  obsWanted?: boolean;
}

export type Level = 'query' | 'config' | 'panel';

export interface Connection {
  /** Each key that is set: as it was written, and by what. */
  chosen: Partial<Record<Key | 'token', { value: string; level: Level }>>;
  /** `null` means browser storage. */
  api: string | null;
  texts: string;
  server: string | null;
  /** For `server`, and for no other address. */
  token: string | undefined;
  names: FileKeys;
  obs: string | null;
  obsPassword: string | undefined;
  obsWanted: boolean;
}

const NAME_KEYS = PAGE_IDS.flatMap((page) => FILE_KINDS.map((kind) => `${kind}${page}` as const));

/** `server` stands for `api` and `texts` at its own level, unless that level names them too. */
function expandServer(keys: Keys, pageUrl: string): Keys {
  const server = keys.server?.trim() && locateFolder(keys.server, pageUrl);
  if (!server) return keys;
  return { ...keys, api: keys.api?.trim() || server, texts: keys.texts?.trim() || `${server}texts/` };
}

/** Chooses each key from the page's query, else `config.js`, else the panel. */
export function resolveConnection(pageUrl: string, config: Keys, saved: Saved): Connection {
  const query = Object.fromEntries(new URL(pageUrl).searchParams);
  const levels: [Level, Keys][] = [
    ['panel', saved.keys],
    ['config', config],
    ['query', pickKeys(query)],
  ];
  const chosen: Connection['chosen'] = {};
  for (const [level, keys] of levels) {
    const expanded = expandServer(keys, pageUrl);
    for (const key of KEYS) {
      const value = expanded[key]?.trim();
      // Only a file's name means something when empty: that the file is not read.
      if (value || (value === '' && NAME_KEYS.some((name) => name === key))) chosen[key] = { value, level };
    }
  }

  // An address that cannot be parsed stays as it is, and fails: another store must not stand in for it.
  const folder = (value: string) => locateFolder(value, pageUrl) ?? value;
  const server = chosen.server ? folder(chosen.server.value) : null;
  const api = chosen.api ? folder(chosen.api.value) : null;
  const obs = locateObs(chosen.obs?.value ?? DEFAULT_OBS);

  if (query.token) chosen.token = { value: query.token, level: 'query' };
  else if (saved.token?.address === server) chosen.token = { value: saved.token.value, level: 'panel' };

  return {
    chosen,
    api,
    server,
    obs,
    texts: folder(chosen.texts?.value ?? DEFAULT_TEXTS),
    token: server === null ? undefined : chosen.token?.value,
    names: Object.fromEntries(NAME_KEYS.flatMap((key) => (chosen[key] ? [[key, chosen[key].value]] : []))),
    obsPassword: saved.obsPassword?.address === obs ? saved.obsPassword.value : undefined,
    obsWanted: saved.obsWanted === true,
  };
}
