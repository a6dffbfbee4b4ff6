// What a backup holds of this browser's storage, and how it goes back in.
import * as v from 'valibot';
import { isRecord, type Json, parseJson, recordSchema } from '../../../shared/base/json';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { pickKeys } from '../../../shared/link/connection/keys';
import { readSavedConnection, savedConnectionSlot } from '../../../shared/link/connection/saved';
import { applyPatch } from '../../../shared/settings/patch';
import { mergePresets, presetsSchema } from '../../../shared/settings/presets';
import { scriptSchema } from '../../../shared/settings/script';
import { readScript, writeScript } from '../../../shared/store/scripts/browser';
import { presetsSlot, settingsSlot } from '../../../shared/store/settings/browser';
import { applyChange, getShow } from '../../state/change';

const VERSION = 1;

const contentSchema = v.object({
  settings: v.object({ 1: v.nullable(recordSchema), 2: v.nullable(recordSchema) }),
  presets: presetsSchema,
  scripts: v.optional(v.object({ 1: v.nullable(scriptSchema), 2: v.nullable(scriptSchema) })),
  /** Where the text comes from. */
  keys: v.pipe(v.unknown(), v.transform(pickKeys)),
});
const backupSchema = v.object({ storage: v.string(), savedAt: v.number(), content: contentSchema });

export type Content = v.InferOutput<typeof contentSchema>;
export type Backup = v.InferOutput<typeof backupSchema>;

/** A message, a cue, a clear or a line's edit only matters at the time, so a backup leaves them out. */
function readLastingSettings(page: PageId) {
  const settings = settingsSlot(page).read();
  const show = {
    message: undefined,
    cleared: undefined,
    resumed: undefined,
    edits: undefined,
    cue: undefined,
    lastCue: undefined,
  };
  return settings && applyPatch(settings, { show });
}

/** What is backed up of this storage. It has no password, no token, and none of the addresses that these go with. */
export function takeSnapshot(): Content {
  const { api: _api, server: _server, obs: _obs, ...keys } = readSavedConnection().keys;
  const scripts = { 1: readScript(1), 2: readScript(2) };
  return {
    settings: { 1: readLastingSettings(1), 2: readLastingSettings(2) },
    presets: presetsSlot.read() ?? [],
    scripts: scripts[1] || scripts[2] ? scripts : undefined,
    keys,
  };
}

export const isBlank = ({ settings, presets, scripts, keys }: Content) =>
  !settings[1] && !settings[2] && !scripts && presets.length === 0 && Object.keys(keys).length === 0;

/** Writes JSON in ASCII alone, since OBS corrupts any other character. */
export function encodeBackup(backup: Backup): string {
  return JSON.stringify({ version: VERSION, ...backup }).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function decodeBackup(value: unknown): Backup | 'none' | 'newer' | 'unreadable' {
  if (value === null || value === undefined) return 'none';
  const json = typeof value === 'string' ? parseJson(value) : value;
  if (isRecord(json) && typeof json.version === 'number' && json.version > VERSION) return 'newer';
  const result = v.safeParse(backupSchema, json);
  return result.success ? result.output : 'unreadable';
}

/** Takes the look from the backup, merges the lists, and keeps the state of the show that is running here. */
function mergeSettings(backup: Json, local: Json | null): Json {
  if (!local) return backup;
  const withShow = applyChange(backup, { base: {}, patch: { show: getShow(local) } });
  return { ...withShow, hideSubtitles: local.hideSubtitles === true };
}

export function restoreSnapshot({ settings, presets, scripts, keys }: Content) {
  presetsSlot.write(mergePresets(presets, presetsSlot.read() ?? []));
  for (const page of PAGE_IDS)
    if (settings[page]) settingsSlot(page).write(mergeSettings(settings[page], settingsSlot(page).read()));
  const saved = readSavedConnection();
  savedConnectionSlot.write({ ...saved, keys: { ...keys, ...saved.keys } });
  // A script that has been loaded since the backup is newer, and stays.
  for (const page of PAGE_IDS) if (scripts?.[page] && !readScript(page)) writeScript(page, scripts[page]);
}
