import { causeOf } from '../../../shared/base/failure';
import type { PageId } from '../../../shared/base/pages';
import { lookOf, type Preset } from '../../../shared/settings/presets';
import type { SettingsStore } from '../../../shared/store/settings/store';

export async function loadPresets(store: SettingsStore, names: string[]): Promise<Preset[]> {
  const presets: Preset[] = [];
  for (const name of names) presets.push({ name, settings: lookOf(await store.loadPreset(name)) });
  return presets;
}

/** Saves them all or, if one fails, takes back those already saved: the 11 calls have no transaction. */
export async function savePresets(store: SettingsStore, page: PageId, presets: Preset[], replaced: string[]) {
  const former = await loadPresets(store, replaced);
  const saved: string[] = [];
  try {
    for (const { name, settings } of presets) {
      await store.savePreset(name, lookOf(settings));
      saved.push(name);
    }
  } catch (error) {
    try {
      for (const name of [...saved].reverse()) {
        const before = former.find((preset) => preset.name === name);
        await (before ? store.savePreset(name, before.settings) : store.deletePreset(page, name));
        saved.pop();
      }
    } catch {
      throw new Error(`${causeOf(error)}. Ces presets sont déjà importés : ${saved.join(', ')}`);
    }
    throw error;
  }
}
