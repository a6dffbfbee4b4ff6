// Works out where a page finds its settings, its texts and OBS, from the connection keys.
import { FILE_KINDS, PAGE_IDS } from '../../base/pages';
import { isDiskUrl, locateFolder, locateObs } from './address';
import { KEYS, type Key, type Keys, pickKeys } from './keys';
import type { RankedKeys } from './text-inputs';

export const DEFAULT_TEXTS = './texts/';
export const DEFAULT_OBS = 'ws://127.0.0.1:4455';

/** A secret is kept with the address that it was given for, and used for no other. */
interface Secret {
  address: string;
  value: string;
}

/** What the dock's « Connexion » panel saved. */
export interface SavedConnection {
  keys: Keys;
  /** `replaces` is a token in the dock's own link that has gone out of date. */
  token?: Secret & { replaces?: string };
  obsPassword?: Secret;
  /** Whether the operator has asked for the OBS link. */
  obsWanted?: boolean;
  /** When the operator last made or cut the OBS link. It is removed once the server has been told. */
  obsUntold?: number;
}

type Level = 'query' | 'config' | 'panel';

export interface Connection {
  /** Each key that is set, with its value as it was written and the level that set it. */
  chosen: Partial<Record<Key | 'token', { value: string; level: Level }>>;
  /** The address of the settings API, or `null` if the settings are in the browser's storage. */
  api: string | null;
  texts: string;
  server: string | null;
  /** The token goes to `server`, and to no other address. */
  token: string | undefined;
  /** The keys that say which files or OBS source a page reads. */
  names: RankedKeys;
  obs: string | null;
  obsPassword: string | undefined;
  obsWanted: boolean;
  obsUntold: number | undefined;
}

export const FILE_NAME_KEYS = PAGE_IDS.flatMap((page) => FILE_KINDS.map((kind) => `${kind}${page}` as const));

/** `server` stands for `api` and `texts` at its own level, unless that level names them too. */
function expandServer(keys: Keys, pageUrl: string): Keys {
  const server = keys.server?.trim() && locateFolder(keys.server, pageUrl);
  if (!server) return keys;
  // Outside OBS a page cannot read the disk. The server can, and takes that path from `config.js` too.
  const isOutOfReach = isDiskUrl(locateFolder(keys.texts ?? '', pageUrl) ?? '') && !isDiskUrl(pageUrl);
  const texts = isOutOfReach ? '' : keys.texts?.trim();
  return { ...keys, api: keys.api?.trim() || server, texts: texts || `${server}texts/` };
}

/** Only a file's name means something when it is empty: that the file is not read. */
const mayBeEmpty = (key: Key) => FILE_NAME_KEYS.some((name) => name === key);

/** Takes each key from the last of the levels that sets it. */
function chooseKeys(levels: [Level, Keys][], pageUrl: string): Connection['chosen'] {
  const chosen: Connection['chosen'] = {};
  for (const [level, keys] of levels) {
    const expanded = expandServer(keys, pageUrl);
    for (const key of KEYS) {
      const value = expanded[key]?.trim();
      if (value || (value === '' && mayBeEmpty(key))) chosen[key] = { value, level };
    }
  }
  return chosen;
}

function rankTextKeys(chosen: Connection['chosen']): RankedKeys {
  const ranked: RankedKeys = { fixed: {}, saved: {} };
  for (const key of [...FILE_NAME_KEYS, 'obsSource1', 'obsSource2'] as const) {
    const choice = chosen[key];
    if (!choice) continue;
    const keys = choice.level === 'panel' ? ranked.saved : ranked.fixed;
    keys[key] = choice.value;
  }
  return ranked;
}

/** Chooses each key from the page's query, else `config.js`, else the panel. */
export function resolveConnection(pageUrl: string, config: Keys, saved: SavedConnection): Connection {
  const query = Object.fromEntries(new URL(pageUrl).searchParams);
  const levels: [Level, Keys][] = [
    ['panel', saved.keys],
    ['config', config],
    ['query', pickKeys(query)],
  ];
  const chosen = chooseKeys(levels, pageUrl);

  // An address that cannot be parsed stays as it is, and fails: another store must not stand in for it.
  const toFolderUrl = (value: string) => locateFolder(value, pageUrl) ?? value;
  const server = chosen.server ? toFolderUrl(chosen.server.value) : null;
  const api = chosen.api ? toFolderUrl(chosen.api.value) : null;
  const obs = locateObs(chosen.obs?.value ?? DEFAULT_OBS);

  const token = saved.token?.address === server ? saved.token : undefined;
  if (query.token && query.token !== token?.replaces) chosen.token = { value: query.token, level: 'query' };
  else if (token) chosen.token = { value: token.value, level: 'panel' };

  return {
    chosen,
    api,
    server,
    obs,
    texts: toFolderUrl(chosen.texts?.value ?? DEFAULT_TEXTS),
    token: server === null ? undefined : chosen.token?.value,
    names: rankTextKeys(chosen),
    obsPassword: saved.obsPassword?.address === obs ? saved.obsPassword.value : undefined,
    obsWanted: saved.obsWanted === true,
    obsUntold: saved.obsUntold,
  };
}
