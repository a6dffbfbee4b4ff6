// Changes that could not be saved outlive a reload of the dock, which is what people try in an outage.
import { isRecord, parseJson } from '../../shared/base/json';
import type { Stop } from '../../shared/base/observable';
import type { Change } from './change';

const VERSION = 1;
/** Older changes are dropped: saving them so late would surprise the operator. */
const KEPT_MS = 10 * 60_000;
/** In a patch `undefined` removes a field. JSON would leave it out, so this is written instead. */
const REMOVED = '\0';

function restoreUndefined(value: unknown): unknown {
  if (value === REMOVED) return undefined;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restoreUndefined(each)]));
}

/** The stash belongs to this browser tab. Where the tab has no storage, a reload loses the changes. */
export function createUnsavedStash(name: string) {
  const key = `surtitre:unsaved:${name}`;
  return {
    /** Returns the changes from before the reload, once. */
    take(): Change[] {
      try {
        const kept = parseJson(sessionStorage.getItem(key) ?? '');
        sessionStorage.removeItem(key);
        const isFresh =
          isRecord(kept) && kept.version === VERSION && Date.now() - Number(kept.savedAt) < KEPT_MS;
        return isFresh && Array.isArray(kept.changes) ? (kept.changes.map(restoreUndefined) as Change[]) : [];
      } catch {
        return [];
      }
    },

    keepOnLeaving(listChanges: () => Change[]): Stop {
      function keep() {
        const changes = listChanges().map(({ base, patch }) => ({ base, patch }));
        const kept = { version: VERSION, savedAt: Date.now(), changes };
        try {
          if (changes.length > 0)
            sessionStorage.setItem(
              key,
              JSON.stringify(kept, (_, value) => (value === undefined ? REMOVED : value)),
            );
        } catch {}
      }
      addEventListener('pagehide', keep);
      return () => removeEventListener('pagehide', keep);
    },
  };
}
