// Reads the settings again after a save, since a hosted API may drop a field or accept a stale post.
import { type Json, sameJson } from '../../shared/base/json';
import type { PageId } from '../../shared/base/pages';
import { GROUPS } from '../../shared/settings/patch';
import type { SettingsStore } from '../../shared/store/settings/store';
import { applyChange, type Change, findListNames, getShow } from './change';

/** Long enough for another dock that read before this save to have posted over it. */
const RECHECK_MS = 2000;

interface Options {
  store: SettingsStore;
  page: PageId;
  getStored(): Json;
  hasUnsaved(): boolean;
  sendAgain(change: Change): void;
  onChange(): void;
}

export function createReadBack({ store, page, getStored, hasUnsaved, sendAgain, onChange }: Options) {
  /** The groups (`extras`, `show`) that the API has been seen to keep. */
  const keptGroups = new Set<string>();
  let droppedGroups: string[] = [];
  /** The changes to lists since the last check. */
  let unchecked: Change[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let saveCount = 0;
  /** A patch that mends a list is not checked in its turn. */
  const resentPatches = new WeakSet<Json>();

  /** An API written for the specification's 22 fields may silently drop the others. */
  async function checkGroups(posted: Json) {
    const unsure = GROUPS.filter((name) => name in posted && !keptGroups.has(name));
    if (unsure.length === 0) return;
    const countBeforeRead = saveCount;
    await store.refresh(page);
    // After another save, the store holds what was posted and not what was read. That save has its own check.
    if (saveCount !== countBeforeRead || hasUnsaved()) return;
    for (const name of unsure) if (name in getStored()) keptGroups.add(name);
    droppedGroups = GROUPS.filter(
      (name) => !keptGroups.has(name) && (unsure.includes(name) || droppedGroups.includes(name)),
    );
    onChange();
  }

  /** Two docks that add to a list at the same moment both read, then both post. This sends the lost entry again. */
  async function checkLists() {
    const changes = unchecked;
    await store.refresh(page);
    if (changes !== unchecked || hasUnsaved()) return;
    unchecked = [];
    const base = getStored();
    const expected = getShow(changes.reduce(applyChange, base));
    const names = changes.flatMap(({ patch }) => findListNames(patch));
    const lost = names.filter((name) => !sameJson(expected[name], getShow(base)[name]));
    if (lost.length === 0 || droppedGroups.includes('show')) return;
    const patch = { show: Object.fromEntries(lost.map((name) => [name, expected[name]])) };
    resentPatches.add(patch);
    sendAgain({ base, patch });
  }

  function forgetUnchecked() {
    unchecked = [];
  }

  return {
    getDroppedGroups: () => droppedGroups,

    /** A check that fails is ignored: the save is done, and the store reports its own failures to read. */
    checkSave(posted: Json, changes: Change[]) {
      saveCount++;
      const listChanges = changes.filter(
        ({ patch }) => findListNames(patch).length > 0 && !resentPatches.has(patch),
      );
      unchecked = store.lagMs > 0 ? [...unchecked, ...listChanges] : [];
      clearTimeout(timer);
      if (unchecked.length > 0) timer = setTimeout(() => checkLists().catch(forgetUnchecked), RECHECK_MS);
      if (!hasUnsaved()) void checkGroups(posted).catch(() => {});
    },
  };
}
