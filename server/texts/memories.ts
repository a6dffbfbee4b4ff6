// What the server keeps of each pair of files across a restart. Losing one loses no text: the files
// are then read as if for the first time.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import * as v from 'valibot';
import { parseJson, sameJson } from '../../shared/base/json';
import { placedEditSchema } from '../../shared/lines/edit';
import { trackerMemorySchema } from '../../shared/lines/memory';
import type { Keys } from '../../shared/link/connection/keys';
import type { TextInputs } from '../../shared/link/connection/text-inputs';
import { makeFolder } from '../base/make-folder';

const VERSION = 1;
const KEPT_FILES = 200;

const placedClearSchema = v.optional(
  v.object({ id: v.string(), place: v.number(), time: v.optional(v.number()) }),
);
const placedEditsSchema = v.array(placedEditSchema);
const pairSchema = v.object({
  memory: trackerMemorySchema,
  clears: v.object({ 1: placedClearSchema, 2: placedClearSchema }),
  edits: v.optional(v.object({ 1: placedEditsSchema, 2: placedEditsSchema })),
  /** What each aired record has noted about the text. */
  notes: v.optional(v.record(v.string(), v.unknown())),
  /** Where the present session began. */
  session: v.optional(v.object({ place: v.number(), time: v.number() })),
  historySize: v.number(),
});
const envelopeSchema = v.object({ version: v.literal(VERSION), data: pairSchema });

export type PairMemory = v.InferOutput<typeof pairSchema>;

export function openMemories(folder: string, textsFolder: string, keys: Keys) {
  /** Without `names`, the hash is the text folder's own. */
  const hashNames = (names?: TextInputs) =>
    createHash('sha256')
      .update(JSON.stringify(names?.obsSource ?? [textsFolder, names?.current, names?.history]))
      .digest('hex')
      .slice(0, 16);
  const locateMemory = (names: TextInputs) => join(folder, `${hashNames(names)}.json`);
  /** This file says that a server has followed the text folder. */
  const markerPath = join(folder, `${hashNames()}.folder`);

  async function write(path: string, data: unknown) {
    await makeFolder(folder);
    await writeFile(path, JSON.stringify({ version: VERSION, data }), {
      fsync: false,
      timeout: 1500,
      mode: 0o600,
    });
  }

  const fileKeys = Object.entries(keys).filter(([key]) => /^(?:current|history)/.test(key));
  const markerData = fileKeys.length > 0 ? [textsFolder, Object.fromEntries(fileKeys)] : textsFolder;
  let isNoted =
    existsSync(markerPath) &&
    sameJson(parseJson(readFileSync(markerPath, 'utf8')), { version: VERSION, data: markerData });
  async function noteFolder() {
    if (!isNoted) await write(markerPath, markerData);
    isNoted = true;
  }

  return {
    /** Whether a server has followed this text folder before, with the same names in `config.js`. */
    isKnownFolder: isNoted,

    read(names: TextInputs): PairMemory | undefined {
      try {
        return v.parse(envelopeSchema, parseJson(readFileSync(locateMemory(names), 'utf8'))).data;
      } catch {
        return undefined;
      }
    },

    async write(names: TextInputs, data: PairMemory) {
      await write(locateMemory(names), data);
      await noteFolder();
    },

    noteFolder,

    /** Removes the memories that have gone longest without a change. */
    async prune() {
      const paths = (await readdir(folder).catch(() => []))
        .filter((name) => !name.endsWith('.folder'))
        .map((name) => join(folder, name));
      if (paths.length <= KEPT_FILES) return;
      const dated = await Promise.all(
        paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })),
      );
      for (const { path } of dated.sort((a, b) => b.time - a.time).slice(KEPT_FILES)) await rm(path);
    },
  };
}
