// A slot is one value in `localStorage`, stored with a version and checked against a schema.
import * as v from 'valibot';
import { isRecord, parseJson } from './json';
import type { Stop } from './observable';

const VERSION = 1;
const KEY_PREFIX = 'surtitre:';

/** `read` and `write` throw an error with a French message when the storage cannot be used. */
export interface Slot<T> {
  read(): T | null;
  /** Like `read`, but a failure gives `null`. */
  tryRead(): T | null;
  write(data: T): void;
  /** Like `write`, but a failure is ignored. */
  tryWrite(data: T): void;
  /** Fires for a change made by this page or by any other of the same origin. */
  watch(listener: () => void): Stop;
}

function accessStorage<T>(use: (storage: Storage) => T): T {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    throw new Error(`le stockage du navigateur est ${isFull ? 'plein' : 'indisponible'}`);
  }
}

function ignoreFailure<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

export function createSlot<T>(name: string, schema: v.GenericSchema<unknown, T>): Slot<T> {
  const key = KEY_PREFIX + name;

  function load(): { data: T | null; corruptText?: string } {
    const text = accessStorage((storage) => storage.getItem(key));
    if (text === null) return { data: null };
    const envelope = parseJson(text);
    if (!isRecord(envelope)) return { data: null, corruptText: text };
    if (typeof envelope.version === 'number' && envelope.version > VERSION) {
      throw new Error('le stockage du navigateur vient d’une version plus récente de Surtitre');
    }
    const result = v.safeParse(schema, envelope.data);
    return result.success ? { data: result.output } : { data: null, corruptText: text };
  }

  function write(data: T) {
    const { corruptText } = load();
    if (corruptText !== undefined) {
      const backupKey = `${key}:illisible:${Date.now()}`;
      accessStorage((storage) => storage.setItem(backupKey, corruptText));
      console.error(
        `Données illisibles dans le stockage du navigateur, mises de côté sous « ${backupKey} ».`,
      );
    }
    accessStorage((storage) => storage.setItem(key, JSON.stringify({ version: VERSION, data })));
    // The browser tells every page but the one that wrote.
    dispatchEvent(new StorageEvent('storage', { key }));
  }

  const read = () => load().data;

  return {
    read,
    write,
    tryRead: () => ignoreFailure(read),
    tryWrite: (data) => void ignoreFailure(() => write(data)),
    watch(listener) {
      const onStorage = (event: StorageEvent) => {
        // The key is `null` when the whole storage is wiped.
        if (event.key === key || event.key === null) listener();
      };
      addEventListener('storage', onStorage);
      return () => removeEventListener('storage', onStorage);
    },
  };
}

/** Runs `write` beside a filler of so many characters: it fails unless it leaves that much room. */
export function writeLeavingRoom(characters: number, write: () => void) {
  const key = `${KEY_PREFIX}room`;
  if (characters > 0) accessStorage((storage) => storage.setItem(key, ' '.repeat(characters)));
  try {
    write();
  } finally {
    ignoreFailure(() => localStorage.removeItem(key));
  }
}

/** Of the slots whose names start with `prefix`, keeps only the `count` that have the latest `savedAt`. */
export function pruneSlots(prefix: string, count: number) {
  ignoreFailure(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + prefix));
    if (keys.length <= count) return;
    const readSavedAt = (key: string) =>
      Number(/"savedAt":(\d+)/.exec(localStorage.getItem(key) ?? '')?.[1] ?? 0);
    keys.sort((a, b) => readSavedAt(b) - readSavedAt(a));
    for (const key of keys.slice(count)) localStorage.removeItem(key);
  });
}
