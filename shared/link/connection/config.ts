import { createValue, type Observable } from '../../base/observable';
import { type Keys, pickKeys } from './keys';

/** How long a page waits for `config.js`. In OBS, the request for a missing file may take seconds to fail. */
const WAIT_MS = 1000;

export interface Config {
  keys: Keys;
  /** Why `config.js` is there but could not be run, or `null`. */
  problem: string | null;
}

/**
 * Loads the optional `config.js`, as a script because a `file://` page cannot fetch its siblings. The value
 * is `null` while the page waits. A file that comes after the wait still applies.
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

  function publish(hasLoaded: boolean) {
    const value: unknown = Reflect.get(window, 'SURTITRE');
    const problem = hasLoaded && value === undefined ? cause : null;
    if (problem) console.error(`config.js est ignoré : ${problem}.`);
    clearTimeout(timer);
    config.set({ keys: pickKeys(value), problem });
  }

  const timer = setTimeout(() => publish(false), waitMs);
  script.onload = () => publish(true);
  script.onerror = () => publish(false);
  script.src = 'config.js';
  // Added any sooner, a missing file would hold up the page's `load`, and OBS's custom CSS with it.
  if (document.readyState === 'complete') document.head.append(script);
  else addEventListener('load', () => document.head.append(script));
  return config;
}
