import { createOutageLog, describeError } from '../../base/failure';
import { type Json, recordSchema, sameJson } from '../../base/json';
import { createValue, memoize } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { createSlot } from '../../base/slot';
import { deletePreset, findPreset, presetsSchema, renamePreset, savePreset } from '../../settings/presets';
import { NOT_LOADED, type SettingsStore } from './store';

export const settingsSlot = memoize((page: PageId) => createSlot(`settings:${page}`, recordSchema));
export const presetsSlot = createSlot('presets', presetsSchema);

export const BROWSER_STORE_ID = 'browser';

/** Settings in this browser's storage. The `storage` event carries a change to every open page. */
export function createBrowserStore(): SettingsStore {
  const readPresets = () => presetsSlot.read() ?? [];

  const followSettings = memoize((page: PageId) => {
    const log = createOutageLog('Erreur chargement des réglages');
    const stored = createValue(NOT_LOADED, () => {
      refresh();
      return settingsSlot(page).watch(refresh);
    });

    function refresh() {
      try {
        // If the storage is wiped in mid-show, the look on air stays.
        const next = { settings: settingsSlot(page).read() ?? stored.get().settings ?? null, failure: null };
        log.recover('réglages');
        if (!sameJson(next, stored.get())) stored.set(next);
      } catch (error) {
        log.fail(describeError(error));
        stored.set({ ...stored.get(), failure: describeError(error) });
      }
    }

    return { stored, refresh };
  });

  return {
    id: BROWSER_STORE_ID,
    lagMs: 0,
    settings: (page) => followSettings(page).stored,
    refresh: async (page) => followSettings(page).refresh(),
    save: async (page, settings) => settingsSlot(page).write(settings),
    update(page, change) {
      const stored = settingsSlot(page).read() ?? followSettings(page).stored.get().settings ?? null;
      const next = change(stored);
      if (!sameJson(next, stored)) settingsSlot(page).write(next);
      return next;
    },
    presetsChanged: createValue({}, (set) => presetsSlot.watch(() => set({}))),
    followPreset(name) {
      const preset = createValue<Json | null | undefined>(undefined, (set) => {
        function read() {
          const presets = presetsSlot.tryRead();
          // If the storage is wiped in mid-show, the look on air stays.
          const found = presets ? presets.find((each) => each.name === name)?.settings : preset.get();
          if (!sameJson(found ?? null, preset.get())) set(found ?? null);
        }
        read();
        return presetsSlot.watch(read);
      });
      return preset;
    },
    listPresets: async () => readPresets().map(({ name }) => name),
    loadPreset: async (name) => findPreset(readPresets(), name).settings,
    savePreset: async (name, settings) => presetsSlot.write(savePreset(readPresets(), name, settings)),
    renamePreset: async (_page, oldName, newName) =>
      presetsSlot.write(renamePreset(readPresets(), oldName, newName)),
    deletePreset: async (_page, name) => presetsSlot.write(deletePreset(readPresets(), name)),
  };
}
