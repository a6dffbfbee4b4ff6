// A variant's settings: its page's show, in a preset's style and a language of its own.
import * as v from 'valibot';
import { type Json, recordSchema } from '../../../shared/base/json';
import { createValue, observe } from '../../../shared/base/observable';
import { createSlot } from '../../../shared/base/slot';
import type { Variant } from '../../../shared/link/connection/variant';
import { parseSettings } from '../../../shared/settings/parse';
import type { Settings, Style } from '../../../shared/settings/schema';
import type { SettingsStore } from '../../../shared/store/settings/store';
import { findPatienceMs } from './air-settings';

/**
 * A preset, parsed. It is `undefined` while it is awaited, and `null` if none has this name. If the store
 * stays silent, the last one seen is used.
 */
export function followLook(store: SettingsStore, name: string, defaults: Style) {
  const lastSeen = createSlot<Json | null>(`seen:look:${name}:${store.id}`, v.nullable(recordSchema));
  const look = createValue<Settings | null | undefined>(undefined, (set) => {
    const show = (preset: Json | null) => set(preset && parseSettings(preset, defaults).settings);
    const timer = setTimeout(() => {
      if (look.get() === undefined) show(lastSeen.tryRead());
    }, findPatienceMs());
    const stop = observe(store.followPreset(name), (preset) => {
      if (preset === undefined) return;
      show(preset);
      lastSeen.tryWrite(preset);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
  return look;
}

/** A variant drops `show.captions`: it sends none, and still draws its text when the page has captions only. */
export function applyVariant(page: Settings, look: Settings | null, lang: Variant['lang']): Settings {
  const style = look ?? page;
  return {
    ...style,
    currentLang: lang ?? page.currentLang,
    hideSubtitles: page.hideSubtitles,
    extras: { ...style.extras, secondLang: lang ? undefined : page.extras.secondLang },
    show: { ...page.show, captions: undefined },
  };
}
