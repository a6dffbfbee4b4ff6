import type { Json } from '../../../shared/base/json';
import { createValue, type Observable, observe } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import { createSlot, recordSchema } from '../../../shared/base/slot';
import { parseSettings } from '../../../shared/settings/parse';
import type { Settings, Style } from '../../../shared/settings/schema';
import { BROWSER_STORE_ID } from '../../../shared/store/settings/browser';
import type { SettingsStore } from '../../../shared/store/settings/store';

/** Counted from the page's start. */
const PATIENCE_MS = 2000;

/** How much longer an overlay waits for its store. */
export const findPatienceMs = () => Math.max(PATIENCE_MS / 2, PATIENCE_MS - performance.now());

/**
 * The settings that an overlay draws with: `null` until the store answers, so that no default style
 * flashes on air. If it stays silent, the last ones seen, else the defaults.
 */
export function airSettings(
  store: SettingsStore,
  page: PageId,
  defaults: Style,
): Observable<Settings | null> {
  const lastSeen =
    store.id === BROWSER_STORE_ID ? null : createSlot(`seen:${page}:${store.id}`, recordSchema);

  const value = createValue<Settings | null>(null, () => {
    let shown: Json | null | undefined;

    function show(stored: Json | null) {
      const { settings, unusable } = parseSettings(stored ?? lastSeen?.peek(), defaults);
      // Falling back to another language in mid-show would take the text off the screen.
      const lang = unusable.includes('currentLang') ? value.get()?.currentLang : undefined;
      value.set(lang ? { ...settings, currentLang: lang } : settings);
      if (stored) lastSeen?.offer(stored);
    }

    const timer = setTimeout(() => shown === undefined && show(null), findPatienceMs());
    const stop = observe(store.settings(page), ({ settings }) => {
      if (settings === undefined || settings === shown) return;
      shown = settings;
      show(settings);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
  return value;
}
