// Which text a page reads.
import { type FileNames, type PageId, resolveFileNames } from '../../base/pages';
import type { Source } from '../../settings/schema';
import type { Keys } from './keys';

/** Two files, or an OBS text source, in which case both names are empty. */
export type TextInputs = FileNames & { obsSource?: string };

/** The keys that rank above a page's `show.source` (the query, `config.js`), and those below (the panel). */
export interface RankedKeys {
  fixed: Keys;
  saved: Keys;
}

export const SOURCE_FIELDS = ['current', 'history', 'obsSource'] as const;

/** Merges the keys with a page's `show.source`, which overrides the saved keys but not the fixed ones. */
export function withSource({ fixed, saved }: RankedKeys, page: PageId, source: Source = {}): Keys {
  const keys = { ...saved };
  for (const field of SOURCE_FIELDS) if (source[field] !== undefined) keys[`${field}${page}`] = source[field];
  return { ...keys, ...fixed };
}

export function resolveTextInputs(page: PageId, lang: string, keys: Keys): TextInputs {
  const obsSource = keys[`obsSource${page}`];
  return obsSource ? { current: '', history: '', obsSource } : resolveFileNames(page, lang, keys);
}

export const obsSourceLabel = (name: string) => `Source OBS « ${name} »`;
