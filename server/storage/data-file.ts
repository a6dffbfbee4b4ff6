import { readFile, rename } from 'node:fs/promises';
import { basename } from 'node:path';
import { writeFile } from 'atomically';
import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { isRecord, nestsDeeper, parseJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { createValue, type Observable } from '../../shared/base/observable';
import { createQueue } from '../base/queue';
import { describeSystemError, errorCode, toDiskRefusal } from '../base/system-error';

const DATA_VERSION = 1;
/** On Windows, an antivirus may hold a file for a moment. */
const RETRY_FOR_MS = 1500;

export interface DataFile<T> extends Observable<T> {
  /** Resolves once the change is on the disk. Changes run one at a time, each on the last one's result. */
  update(change: (data: T) => T): Promise<void>;
  /** Resolves once the changes that have begun are over. */
  flush(): Promise<void>;
}

/** Throws if a later release wrote the file, which this one could only damage. */
export function refuseNewer(envelope: unknown, path: string, version = DATA_VERSION) {
  if (isRecord(envelope) && typeof envelope.version === 'number' && envelope.version > version) {
    throw new Refusal(
      409,
      `« ${path} » vient d’une version plus récente de Surtitre : mettez Surtitre à jour.`,
    );
  }
}

async function readText(path: string): Promise<string | null> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
}

/** A JSON file with a version, replaced atomically, with a copy of its last good content beside it. */
export async function openDataFile<T>(
  path: string,
  schema: v.GenericSchema<unknown, T>,
  empty: T,
  notify: (notice: string) => void,
): Promise<DataFile<T>> {
  const backup = `${path}.bak`;
  const enqueue = createQueue();
  const write = (target: string, text: string) =>
    writeFile(target, text, { timeout: RETRY_FOR_MS, mode: 0o600 });
  const serialize = (data: T) => `${JSON.stringify({ version: DATA_VERSION, data })}\n`;

  /** A file's data; `null` if it is absent or corrupt. A corrupt file is moved aside, where nothing will overwrite it. */
  async function parseOrSetAside(file: string, text: string | null): Promise<{ data: T } | null> {
    if (text === null) return null;
    const envelope = parseJson(text.replace(/^\ufeff/, ''));
    refuseNewer(envelope, file);
    const shape = v.object({ version: v.literal(DATA_VERSION), data: schema });
    const result = nestsDeeper(envelope, 2 * LIMITS.jsonDepth) ? null : v.safeParse(shape, envelope);
    if (result?.success) return { data: result.output.data as T };
    const aside = `${file}.corrompu-${Date.now()}`;
    await rename(file, aside);
    notify(`« ${basename(file)} » était corrompu : il est mis de côté sous « ${basename(aside)} ».`);
    return null;
  }

  async function load(): Promise<T> {
    const main = await parseOrSetAside(path, await readText(path));
    if (main) return main.data;
    const copy = await parseOrSetAside(backup, await readText(backup));
    if (!copy) return empty;
    await write(path, serialize(copy.data));
    notify(`« ${basename(path)} » est rétabli depuis sa dernière sauvegarde.`);
    return copy.data;
  }

  const value = createValue<T>(await load());
  let onDisk = await readText(path);

  async function store(data: T) {
    // Something else may have written here since. A corrupt or newer file must not be overwritten.
    const found = await readText(path);
    if (found !== onDisk) await parseOrSetAside(path, found);
    const text = serialize(data);
    await write(path, text);
    onDisk = text;
    value.set(data);
    await write(backup, text).catch((error) =>
      notify(`La sauvegarde de « ${basename(path)} » n’est pas à jour : ${describeSystemError(error)}.`),
    );
  }

  return {
    get: value.get,
    subscribe: value.subscribe,
    flush: () => enqueue(async () => {}),
    update: (change) =>
      enqueue(async () =>
        store(change(value.get())).catch((error) => {
          throw toDiskRefusal(error);
        }),
      ),
  };
}
