import { describeError } from '../../../shared/base/failure';
import type { PageId } from '../../../shared/base/pages';
import { extractLook, type Preset } from '../../../shared/settings/presets';
import type { SettingsStore } from '../../../shared/store/settings/store';

export async function loadPresets(store: SettingsStore, names: string[]): Promise<Preset[]> {
  const presets: Preset[] = [];
  for (const name of names) presets.push({ name, settings: extractLook(await store.loadPreset(name)) });
  return presets;
}

/** Saves all the presets or none. The API has no transaction, so a failure undoes those already saved. */
export async function savePresets(store: SettingsStore, page: PageId, presets: Preset[], replaced: string[]) {
  const former = await loadPresets(store, replaced);
  const saved: string[] = [];
  try {
    for (const { name, settings } of presets) {
      await store.savePreset(name, extractLook(settings));
      saved.push(name);
    }
  } catch (error) {
    try {
      for (const name of [...saved].reverse()) {
        const original = former.find((preset) => preset.name === name);
        await (original ? store.savePreset(name, original.settings) : store.deletePreset(page, name));
        saved.pop();
      }
    } catch {
      throw new Error(`${describeError(error)}. Ces presets sont déjà importés : ${saved.join(', ')}`);
    }
    throw error;
  }
}
