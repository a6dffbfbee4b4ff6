// A change is one thing that the operator did. It keeps the settings that it was made on, so that it can
// be applied to newer ones: another dock may have added to the same list meanwhile.
import { isRecord, type Json, sameJson } from '../../shared/base/json';
import { applyPatch, diffSettings, getSettingsGroup, isEmptyPatch } from '../../shared/settings/patch';

export interface Change {
  /** The settings that the patch was made on. */
  base: Json;
  patch: Json;
  /** Set once a save of this change has failed. */
  isLate?: boolean;
}

/** Each kind is saved in a post of its own, so that no change can hold up a more urgent one. */
export const KINDS_BY_URGENCY = ['visibility', 'act', 'setting'] as const;
export type Kind = (typeof KINDS_BY_URGENCY)[number];

/** The fields of `show` that say where the script stands. */
const CUE_FIELDS = ['cue', 'lastCue'];
/** An act is what the operator does to the running show, such as a clear. It writes these fields of `show`. */
const ACT_FIELDS = ['message', 'cleared', 'resumed', 'edits', 'raised', ...CUE_FIELDS];

/** Two glossary entries with the same key are the same entry: `L’ Été` and `l' été`, for example. */
export const toGlossaryKey = (from: string) =>
  from.replace(/\s+/g, ' ').trim().normalize('NFC').toLowerCase().replaceAll('’', "'");

const readField = (item: unknown, name: string) => String(isRecord(item) ? item[name] : item);
/** For each list of `show`, the key that identifies one of its items. */
const ITEM_KEYS: Record<string, (item: unknown) => string> = {
  glossary: (entry) => toGlossaryKey(readField(entry, 'from')),
  edits: (edit) => readField(edit, 'id'),
  masked: String,
  languages: String,
  fonts: String,
};

export const getShow = (settings: Json): Json => getSettingsGroup(settings, 'show');
export const findListNames = (patch: Json) => Object.keys(ITEM_KEYS).filter((name) => name in getShow(patch));

export function withoutActs({ show, ...patch }: Json): Json {
  const rest = Object.entries(isRecord(show) ? show : {}).filter(([name]) => !ACT_FIELDS.includes(name));
  return rest.length > 0 ? { ...patch, show: Object.fromEntries(rest) } : patch;
}

export function classifyPatch(patch: Json): Kind {
  if (Object.keys(patch).join() === 'hideSubtitles') return 'visibility';
  return isEmptyPatch(withoutActs(patch)) ? 'act' : 'setting';
}

function indexItems(name: string, list: unknown) {
  const items: unknown[] = Array.isArray(list) ? list : [];
  return new Map(items.map((item) => [ITEM_KEYS[name]?.(item), item]));
}

/** Compares two versions of a list of `show`. `put` holds the items that were added or changed. */
export function diffList(name: string, before: unknown, after: unknown) {
  const oldItems = indexItems(name, before);
  const newItems = indexItems(name, after);
  return {
    put: new Map([...newItems].filter(([key, item]) => !sameJson(oldItems.get(key), item))),
    removed: new Map([...oldItems].filter(([key]) => !newItems.has(key))),
  };
}

/** A three-way merge: from `[a]`, mine `[a, b]` and theirs `[c]` give `[c, b]`. */
function mergeLists(name: string, base: unknown, mine: unknown, theirs: unknown): unknown {
  if (sameJson(base, theirs)) return mine;
  const { put, removed } = diffList(name, base, mine);
  // An item that this dock removed stays if the other dock has changed it.
  const kept = [...indexItems(name, theirs)].filter(([key, item]) => !sameJson(removed.get(key), item));
  const items = [...new Map([...kept, ...put]).values()];
  return items.length > 0 ? items : undefined;
}

export function withoutVisibility({ hideSubtitles: _hidden, ...patch }: Json): Json {
  return patch;
}

export function applyChange(settings: Json, change: Change): Json {
  // A preset also sets the visibility, but a hide or a show that came after it was deliberate, and wins.
  const isOverruled =
    classifyPatch(change.patch) === 'setting' && settings.hideSubtitles !== change.base.hideSubtitles;
  const patch = isOverruled ? withoutVisibility(change.patch) : change.patch;
  if (!isRecord(patch.show)) return applyPatch(settings, patch);

  const base = getShow(change.base);
  const mine = { ...patch.show };
  const theirs = getShow(settings);
  // If someone moved the script while this change waited, they know better where the speaker is.
  const isCueOutdated = change.isLate && CUE_FIELDS.some((name) => !sameJson(base[name], theirs[name]));
  if (isCueOutdated) for (const name of CUE_FIELDS) delete mine[name];
  for (const name of findListNames(patch))
    mine[name] = mergeLists(name, base[name], mine[name], theirs[name]);
  return applyPatch(settings, { ...patch, show: mine });
}

/** The change that leads from `after` back to `before`. */
export const buildInverse = (before: Json, after: Json): Change => ({
  base: after,
  patch: diffSettings(after, before),
});
