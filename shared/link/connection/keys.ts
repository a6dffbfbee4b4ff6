import { isRecord } from '../../base/json';

/** The connection keys that are no secret. */
export const KEYS = [
  'api',
  'texts',
  'server',
  'current1',
  'history1',
  'current2',
  'history2',
  'obs',
  'obsSource1',
  'obsSource2',
] as const;

export type Key = (typeof KEYS)[number];
export type Keys = Partial<Record<Key, string>>;

/** Picks the connection keys out of an object from outside, and ignores all else, secrets included. */
export function pickKeys(source: unknown): Keys {
  const keys: Keys = {};
  for (const key of KEYS) {
    const value = isRecord(source) ? source[key] : undefined;
    if (typeof value === 'string') keys[key] = value;
  }
  return keys;
}
