import { type Json, recordSchema } from '../../../shared/base/json';
import { createValue, type Observable, observe } from '../../../shared/base/observable';
import type { PageId } from '../../../shared/base/pages';
import { createSlot } from '../../../shared/base/slot';
import { parseSettings } from '../../../shared/settings/parse';
import type { Settings, Style } from '../../../shared/settings/schema';
import { BROWSER_STORE_ID } from '../../../shared/store/settings/browser';
import type { SettingsStore } from '../../../shared/store/settings/store';

/** How long an overlay waits for its store, counted from the page's start. */
const PATIENCE_MS = 2000;

/** Returns what remains of that wait, and at least half of it if the page was slow to start. */
export const findPatienceMs = () => Math.max(PATIENCE_MS / 2, PATIENCE_MS - performance.now());

/**
 * A page's stored settings, parsed. They are `null` until the store answers, so that no default style
 * flashes on air. If the store stays silent, the last ones seen are used, or else the defaults.
 */
export function followAirSettings(
  store: SettingsStore,
  page: PageId,
  defaults: Style,
): Observable<Settings | null> {
  const lastSeen =
    store.id === BROWSER_STORE_ID ? null : createSlot(`seen:${page}:${store.id}`, recordSchema);

  const value = createValue<Settings | null>(null, () => {
    let lastAnswer: Json | null | undefined;

    function show(stored: Json | null) {
      const { settings, unusable } = parseSettings(stored ?? lastSeen?.tryRead(), defaults);
      // Falling back to another language in mid-show would take the text off the screen.
      const lang = unusable.includes('currentLang') ? value.get()?.currentLang : undefined;
      value.set(lang ? { ...settings, currentLang: lang } : settings);
      if (stored) lastSeen?.tryWrite(stored);
    }

    const timer = setTimeout(() => {
      if (lastAnswer === undefined) show(null);
    }, findPatienceMs());
    const stop = observe(store.settings(page), ({ settings }) => {
      if (settings === undefined || settings === lastAnswer) return;
      lastAnswer = settings;
      show(settings);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
  return value;
}
