// One thing that the operator did. It is kept with the settings that it was made on, so that it can
// be made again on newer ones: another dock may have added to the same list meanwhile.
import { isRecord, type Json, sameJson } from '../../shared/base/json';
import { applyPatch, diffSettings, groupOf, isEmptyPatch } from '../../shared/settings/patch';

export interface Change {
  base: Json;
  patch: Json;
  /** Set once it has failed to be saved, and had to wait. */
  late?: boolean;
}

/** Changes are saved in this order, apart, so that none can hold up a more urgent one. */
export const KINDS = ['visibility', 'act', 'edit'] as const;
export type Kind = (typeof KINDS)[number];

const PLACE = ['cue', 'lastCue'];
/** Acts of the show, which are saved before the other edits. */
const ACTS = ['message', 'cleared', 'resumed', 'edits', 'raised', ...PLACE];

export const glossaryKey = (from: string) =>
  from.replace(/\s+/g, ' ').trim().normalize('NFC').toLowerCase().replaceAll('’', "'");

const fieldOf = (item: unknown, name: string) => String(isRecord(item) ? item[name] : item);
/** The lists of `show`, and what makes two of their items the same one. */
const LISTS: Record<string, (item: unknown) => string> = {
  glossary: (entry) => glossaryKey(fieldOf(entry, 'from')),
  edits: (edit) => fieldOf(edit, 'id'),
  masked: String,
  languages: String,
  fonts: String,
};

export const showOf = (settings: Json): Json => groupOf(settings, 'show');
export const listsIn = (patch: Json) => Object.keys(LISTS).filter((name) => name in showOf(patch));

export function withoutActs({ show, ...patch }: Json): Json {
  const rest = Object.entries(isRecord(show) ? show : {}).filter(([name]) => !ACTS.includes(name));
  return rest.length > 0 ? { ...patch, show: Object.fromEntries(rest) } : patch;
}

export function kindOf(patch: Json): Kind {
  if (Object.keys(patch).join() === 'hideSubtitles') return 'visibility';
  return isEmptyPatch(withoutActs(patch)) ? 'act' : 'edit';
}

/** What became of a list, item by item. */
export function listChanges(name: string, before: unknown, after: unknown) {
  const [old, next] = [before, after].map(
    (list) => new Map((Array.isArray(list) ? list : []).map((item: unknown) => [LISTS[name]?.(item), item])),
  );
  return {
    put: new Map([...(next ?? [])].filter(([key, item]) => !sameJson(old?.get(key), item))),
    removed: new Map([...(old ?? [])].filter(([key]) => !next?.has(key))),
  };
}

function mergedList(name: string, base: unknown, mine: unknown, theirs: unknown): unknown {
  if (sameJson(base, theirs)) return mine;
  const { put, removed } = listChanges(name, base, mine);
  const kept = [...listChanges(name, [], theirs).put].filter(
    ([key, item]) => !sameJson(removed.get(key), item),
  );
  const items = [...new Map([...kept, ...put]).values()];
  return items.length > 0 ? items : undefined;
}

export function withoutVisibility({ hideSubtitles: _hidden, ...patch }: Json): Json {
  return patch;
}

export function applyChange(settings: Json, { base, patch: whole, late }: Change): Json {
  // A preset sets the visibility in passing: whoever has set it since meant to.
  const isOverruled = kindOf(whole) === 'edit' && settings.hideSubtitles !== base.hideSubtitles;
  const patch = isOverruled ? withoutVisibility(whole) : whole;
  if (!isRecord(patch.show)) return applyPatch(settings, patch);
  const [show, before, theirs] = [{ ...patch.show }, showOf(base), showOf(settings)];
  // Whoever has moved the script since then knew better where the speaker is.
  if (late && PLACE.some((name) => !sameJson(before[name], theirs[name])))
    for (const name of PLACE) delete show[name];
  for (const name of listsIn(patch)) show[name] = mergedList(name, before[name], show[name], theirs[name]);
  return applyPatch(settings, { ...patch, show });
}

/** The change that takes `before` back from `after`. */
export const inverse = (before: Json, after: Json): Change => ({
  base: after,
  patch: diffSettings(after, before),
});
