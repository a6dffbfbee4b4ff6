import { createValue, type Observable } from '../../base/observable';
import { type Keys, pickKeys } from './keys';

/** In OBS a missing file may take seconds to say so. */
const WAIT_MS = 1000;

export interface Config {
  keys: Keys;
  /** Why `config.js` is there but could not be run, or `null`. */
  broken: string | null;
}

/**
 * The optional `config.js`, as a script because a `file://` page cannot fetch its siblings.
 * `null` while the page waits for it. If it comes late, it still applies.
 */
export function loadConfig(waitMs = WAIT_MS): Observable<Config | null> {
  const config = createValue<Config | null>(null);
  const script = document.createElement('script');

  let cause = 'il ne définit pas window.SURTITRE';

  // On `file://` the script's own error is hidden from the page: all that shows is that it set nothing.
  addEventListener('error', (event) => {
    if (event.filename !== script.src) return;
    cause = `erreur à la ligne ${event.lineno}`;
    event.preventDefault();
  });

  function settle(loaded: boolean) {
    const value: unknown = Reflect.get(window, 'SURTITRE');
    const broken = loaded && value === undefined ? cause : null;
    if (broken) console.error(`config.js est ignoré : ${broken}.`);
    clearTimeout(timer);
    config.set({ keys: pickKeys(value), broken });
  }

  const timer = setTimeout(() => settle(false), waitMs);
  script.onload = () => settle(true);
  script.onerror = () => settle(false);
  script.src = 'config.js';
  // Added any sooner, a missing file would hold up the page's `load`, and OBS's custom CSS with it.
  if (document.readyState === 'complete') document.head.append(script);
  else addEventListener('load', () => document.head.append(script));
  return config;
}
