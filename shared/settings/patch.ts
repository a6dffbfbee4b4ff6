import { isRecord, type Json, sameJson } from '../base/json';
import type { Extras, Show, Style } from './schema';

/**
 * The fields that one change sets. `undefined` removes a field; `extras` and `show` are patched field by
 * field.
 */
export type Patch = Partial<Style> & { extras?: Extras; show?: Show };

export const GROUPS = ['extras', 'show'] as const;

export const getSettingsGroup = (source: Json, name: string): Json =>
  isRecord(source[name]) ? source[name] : {};
const withoutUndefined = (source: Json): Json =>
  Object.fromEntries(Object.entries(source).filter(([, value]) => value !== undefined));

/** One patch that does `first`, then `second`. */
export function mergePatches(first: Json, second: Json): Json {
  const merged = { ...first, ...second };
  for (const name of GROUPS) {
    if (name in merged)
      merged[name] = { ...getSettingsGroup(first, name), ...getSettingsGroup(second, name) };
  }
  return merged;
}

/** A group that ends up empty is removed, so that `extras` and `show` are only stored while in use. */
export function applyPatch(settings: Json, patch: Json): Json {
  const result = withoutUndefined(mergePatches(settings, patch));
  for (const name of GROUPS) {
    if (!(name in result)) continue;
    const group = withoutUndefined(getSettingsGroup(result, name));
    if (Object.keys(group).length > 0) result[name] = group;
    else delete result[name];
  }
  return result;
}

function diffFields(from: Json, to: Json): Json {
  const names = Object.keys({ ...from, ...to }).filter((name) => !sameJson(from[name], to[name]));
  return Object.fromEntries(names.map((name) => [name, to[name]]));
}

/** The smallest patch that turns `from` into `to`. */
export function diffSettings(from: Json, to: Json): Json {
  const patch = diffFields(from, to);
  for (const name of GROUPS) {
    patch[name] = diffFields(getSettingsGroup(from, name), getSettingsGroup(to, name));
    if (isEmptyPatch(getSettingsGroup(patch, name))) delete patch[name];
  }
  return patch;
}

export function isEmptyPatch(patch: Json): boolean {
  return Object.keys(patch).length === 0;
}
