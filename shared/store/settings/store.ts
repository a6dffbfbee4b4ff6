import type { Json } from '../../base/json';
import type { Observable } from '../../base/observable';
import type { PageId } from '../../base/pages';

/** A page's settings, as last seen in the store. A failure keeps `settings` as they were. */
export interface StoredSettings {
  /** `undefined` until the store has answered, `null` while it holds nothing. */
  settings: Json | null | undefined;
  failure: string | null;
}

export const NOT_LOADED: StoredSettings = { settings: undefined, failure: null };

/** Where settings and presets live. Every promise rejects with a French cause. */
export interface SettingsStore {
  /** Tells this store from others, in the keys of what a page remembers about it. */
  id: string;
  /** How long a change may take to reach other pages. */
  lagMs: number;
  settings(page: PageId): Observable<StoredSettings>;
  /** Brings `settings(page)` up to date, where it may be behind. */
  refresh(page: PageId): Promise<void>;
  /** Once it resolves, `settings(page)` holds what was saved, or something newer. */
  save(page: PageId, settings: Json): Promise<void>;
  /**
   * Reads, changes and stores in one step, and gives the result. It throws a French cause. Only a store
   * that an overlay may write to has it.
   */
  update?(page: PageId, change: (stored: Json | null) => Json): Json;
  /** Changes when the presets may have been changed elsewhere. */
  presetsChanged: Observable<unknown>;
  /** One preset, as it changes: `undefined` until the store has answered, `null` while there is none of this name. */
  followPreset(name: string): Observable<Json | null | undefined>;
  listPresets(): Promise<string[]>;
  loadPreset(name: string): Promise<Json>;
  savePreset(name: string, settings: Json): Promise<unknown>;
  renamePreset(page: PageId, oldName: string, newName: string): Promise<unknown>;
  deletePreset(page: PageId, name: string): Promise<unknown>;
}
