// What is checked after a save. The 11 calls promise neither to keep a field, nor to refuse a stale post.
import { type Json, sameJson } from '../../shared/base/json';
import type { PageId } from '../../shared/base/pages';
import { GROUPS } from '../../shared/settings/patch';
import type { SettingsStore } from '../../shared/store/settings/store';
import { applyChange, type Change, listsIn, showOf } from './change';

/** Long enough for another dock that read before this save to have posted over it. */
const RECHECK_MS = 2000;

interface Options {
  store: SettingsStore;
  page: PageId;
  stored(): Json;
  /** What is still to be saved. */
  pending(): Change[];
  sendAgain(change: Change): void;
  onChange(): void;
}

export function createReadBack({ store, page, stored, pending, sendAgain, onChange }: Options) {
  const kept = new Set<string>();
  let dropped: string[] = [];
  /** The changes to lists since the last check. */
  let unchecked: Change[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let saves = 0;
  const resent = new WeakSet<Json>();

  /** An API written for the specification's 22 fields may drop the others without a word. */
  async function checkGroups(posted: Json) {
    const unsure = GROUPS.filter((name) => name in posted && !kept.has(name));
    if (unsure.length === 0) return;
    const turn = saves;
    await store.refresh(page);
    // The store would then hold what was posted, not what was read. That save is checked in its turn.
    if (turn !== saves || pending().length > 0) return;
    for (const name of unsure) if (name in stored()) kept.add(name);
    dropped = GROUPS.filter((name) => !kept.has(name) && (unsure.includes(name) || dropped.includes(name)));
    onChange();
  }

  /** Two docks that add to a list at the same moment both read, then both post: one entry is lost. */
  async function checkLists() {
    const changes = unchecked;
    await store.refresh(page);
    if (changes !== unchecked || pending().length > 0) return;
    unchecked = [];
    const base = stored();
    const whole = showOf(changes.reduce(applyChange, base));
    const names = changes.flatMap(({ patch }) => listsIn(patch));
    const lost = names.filter((name) => !sameJson(whole[name], showOf(base)[name]));
    if (lost.length === 0 || dropped.includes('show')) return;
    const patch = { show: Object.fromEntries(lost.map((name) => [name, whole[name]])) };
    resent.add(patch);
    sendAgain({ base, patch });
  }

  return {
    /** The groups that the API took, and did not give back. */
    dropped: () => dropped,

    // The save is done: a failure to read it back is the store's to report.
    after(posted: Json, changes: Change[]) {
      saves++;
      const lists = changes.filter(({ patch }) => listsIn(patch).length > 0 && !resent.has(patch));
      unchecked = store.lagMs > 0 ? [...unchecked, ...lists] : [];
      clearTimeout(timer);
      if (unchecked.length > 0)
        timer = setTimeout(
          () =>
            checkLists().catch(() => {
              unchecked = [];
            }),
          RECHECK_MS,
        );
      if (pending().length === 0) void checkGroups(posted).catch(() => {});
    },
  };
}
