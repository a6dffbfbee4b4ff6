import { Refusal } from '../../base/failure';
import { isRecord, type Json } from '../../base/json';
import type { PageId } from '../../base/pages';
import { CALLS } from './calls';
import { type CacheMode, createRequester, type GetToken, UNREADABLE } from './request';

/** A client for the specification's 11 calls. */
export function createApiClient(base: string, getToken?: GetToken, cache?: CacheMode) {
  const { send, read } = createRequester(base, getToken, cache);
  return {
    /** Gives `null` when nothing is stored yet, which an API says with a 404, or a 200 with `error`. */
    async getSettings(page: PageId): Promise<Json | null> {
      try {
        return await read(CALLS.getSettings[page]);
      } catch (error) {
        if (error instanceof Refusal && (error.status < 300 || error.status === 404)) return null;
        throw error;
      }
    },
    /** With `revision`, a Surtitre server refuses the save if the settings have changed since. */
    saveSettings: (page: PageId, settings: Json, revision?: number) =>
      send(CALLS.saveSettings[page], settings, revision),
    async listPresets(): Promise<string[]> {
      const { presets } = await read(CALLS.listPresets);
      if (!Array.isArray(presets)) throw new Error(UNREADABLE);
      return [...new Set(presets.filter((name) => ['string', 'number'].includes(typeof name)).map(String))];
    },
    async loadPreset(name: string): Promise<Json> {
      const { settings } = await read(CALLS.loadPreset, { name });
      if (!isRecord(settings)) throw new Error(UNREADABLE);
      return settings;
    },
    savePreset: (name: string, settings: Json) => send(CALLS.savePreset, { name, settings }),
    renamePreset: (page: PageId, oldName: string, newName: string) =>
      send(CALLS.renamePreset[page], { oldName, newName }),
    deletePreset: (page: PageId, name: string) => send(CALLS.deletePreset[page], { name }),
  };
}
