import * as v from 'valibot';
import { isRecord, parseJson } from './json';
import type { Stop } from './observable';

const VERSION = 1;

/** One versioned value in `localStorage`. Both `read` and `write` throw a French cause. */
export interface Slot<T> {
  read(): T | null;
  /** For what a page can do without: `null` instead of a failure. */
  peek(): T | null;
  write(data: T): void;
  /** For what a page can do without: a failure is ignored. */
  offer(data: T): void;
  /** Fires for a change made by this page or by any other of the same origin. */
  watch(listener: () => void): Stop;
}

function reach<T>(use: (storage: Storage) => T): T {
  try {
    return use(localStorage);
  } catch (error) {
    const full = error instanceof Error && error.name === 'QuotaExceededError';
    throw new Error(`le stockage du navigateur est ${full ? 'plein' : 'indisponible'}`);
  }
}

function quietly<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

export function createSlot<T>(name: string, schema: v.GenericSchema<unknown, T>): Slot<T> {
  const key = `surtitre:${name}`;

  function open(): { data: T | null; corrupt?: string } {
    const text = reach((storage) => storage.getItem(key));
    if (text === null) return { data: null };
    const envelope = parseJson(text);
    if (!isRecord(envelope)) return { data: null, corrupt: text };
    if (typeof envelope.version === 'number' && envelope.version > VERSION) {
      throw new Error('le stockage du navigateur vient d’une version plus récente de Surtitre');
    }
    const result = v.safeParse(schema, envelope.data);
    return result.success ? { data: result.output } : { data: null, corrupt: text };
  }

  function write(data: T) {
    const { corrupt } = open();
    if (corrupt !== undefined) {
      const aside = `${key}:illisible:${Date.now()}`;
      reach((storage) => storage.setItem(aside, corrupt));
      console.error(`Données illisibles dans le stockage du navigateur, mises de côté sous « ${aside} ».`);
    }
    reach((storage) => storage.setItem(key, JSON.stringify({ version: VERSION, data })));
    // The browser tells every page but the one that wrote.
    dispatchEvent(new StorageEvent('storage', { key }));
  }

  const read = () => open().data;

  return {
    read,
    write,
    peek: () => quietly(read),
    offer: (data) => void quietly(() => write(data)),
    watch(listener) {
      const onStorage = (event: StorageEvent) => {
        if (event.key === key || event.key === null) listener();
      };
      addEventListener('storage', onStorage);
      return () => removeEventListener('storage', onStorage);
    },
  };
}

/** Runs a write that fails unless it leaves room for so many characters. */
export function withRoomLeft(characters: number, write: () => void) {
  const key = 'surtitre:room';
  if (characters > 0) reach((storage) => storage.setItem(key, ' '.repeat(characters)));
  try {
    write();
  } finally {
    quietly(() => localStorage.removeItem(key));
  }
}

/** Removes all but the `count` last saved of the slots whose names start with `prefix`. */
export function pruneSlots(prefix: string, count: number) {
  quietly(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`surtitre:${prefix}`));
    if (keys.length <= count) return;
    const savedAt = (key: string) =>
      Number(/"savedAt":(\d+)/.exec(localStorage.getItem(key) ?? '')?.[1] ?? 0);
    for (const key of keys.sort((a, b) => savedAt(b) - savedAt(a)).slice(count)) localStorage.removeItem(key);
  });
}

export const recordSchema = v.custom<Record<string, unknown>>(isRecord);
