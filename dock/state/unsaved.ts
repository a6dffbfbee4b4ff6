// Changes that could not be saved outlive a reload of the dock, which is what people try in an outage.
import { isRecord, parseJson } from '../../shared/base/json';
import type { Stop } from '../../shared/base/observable';
import type { Change } from './change';

const VERSION = 1;
/** Later than this, they would be a surprise. */
const KEPT_MS = 10 * 60_000;
/** Stands for `undefined`, which removes a field and which JSON would leave out. */
const REMOVED = '\0';

const revived = (value: unknown): unknown =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revived(each)]))
    : value === REMOVED
      ? undefined
      : value;

/** They are kept by this tab alone. Where it has no storage, they go with it. */
export function unsavedChanges(name: string) {
  const key = `surtitre:unsaved:${name}`;
  return {
    take(): Change[] {
      try {
        const kept = parseJson(sessionStorage.getItem(key) ?? '');
        sessionStorage.removeItem(key);
        const isFresh =
          isRecord(kept) && kept.version === VERSION && Date.now() - Number(kept.savedAt) < KEPT_MS;
        return isFresh && Array.isArray(kept.changes) ? (kept.changes.map(revived) as Change[]) : [];
      } catch {
        return [];
      }
    },

    keepOnLeaving(changesOf: () => Change[]): Stop {
      function keep() {
        const changes = changesOf().map(({ base, patch }) => ({ base, patch }));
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
