import * as v from 'valibot';
import { isRecord, type Json, sameJson } from '../base/json';
import { DEFAULTS, EXTRA_FIELDS, type Settings, SHOW_FIELDS, STYLE_FIELDS, type Style } from './schema';

export interface Parsed {
  /** What the view draws: the known fields only, each with a usable value. */
  settings: Settings;
  /** The object to post back: defaults filled in, unknown fields kept, no group added. */
  whole: Json;
  /** The names of the fields that fell back to their default. */
  unusable: string[];
}

const KEPT_LISTS = 4;
/** The last lists that each schema has accepted, newest first. */
const acceptedLists = new Map<unknown, unknown[]>();

/**
 * A glossary of thousands is parsed again at each step of a slider. One that has not changed is not
 * checked twice, and stays the same object, so that nothing that depends on it is worked out anew.
 */
function parseField(schema: v.GenericSchema, value: unknown): { success: boolean; output: unknown } {
  if (!Array.isArray(value)) return v.safeParse(schema, value, { abortEarly: true });
  const lists = acceptedLists.get(schema) ?? [];
  const known = lists.find((list) => sameJson(list, value));
  const result = known ? { success: true, output: known } : v.safeParse(schema, value, { abortEarly: true });
  if (result.success) {
    const others = lists.filter((list) => list !== known);
    acceptedLists.set(schema, [result.output, ...others].slice(0, KEPT_LISTS));
  }
  return result;
}

/** `known` has the usable fields, and `kept` the unknown ones too. The others' names are added to `unusable`. */
function parseFields(source: Json, fields: v.ObjectEntries, prefix: string, unusable: string[]) {
  const known: Json = {};
  const kept = { ...source };
  for (const [name, schema] of Object.entries(fields)) {
    if (source[name] === undefined) continue;
    const result = parseField(schema as v.GenericSchema, source[name]);
    if (result.success) {
      known[name] = result.output;
      kept[name] = result.output;
    } else {
      unusable.push(prefix + name);
      delete kept[name];
    }
  }
  return { known, kept };
}

/** Reads settings from anywhere. An unusable field falls back alone; this never throws. */
export function parseSettings(input: unknown, defaults: Style = DEFAULTS): Parsed {
  const source = isRecord(input) ? input : {};
  const unusable: string[] = [];
  const style = parseFields(source, STYLE_FIELDS, '', unusable);
  const whole: Json = { ...defaults, ...style.kept };

  function parseGroup(name: 'extras' | 'show', fields: v.ObjectEntries): Json {
    const value = source[name];
    if (isRecord(value)) {
      const { known, kept } = parseFields(value, fields, `${name}.`, unusable);
      whole[name] = kept;
      return known;
    }
    // PHP gives an empty object back as `[]`.
    const isEmpty = value === undefined || (Array.isArray(value) && value.length === 0);
    if (!isEmpty) unusable.push(name);
    delete whole[name];
    return {};
  }

  const groups = { extras: parseGroup('extras', EXTRA_FIELDS), show: parseGroup('show', SHOW_FIELDS) };
  return { settings: { ...defaults, ...style.known, ...groups }, whole, unusable };
}

/** Why settings cannot be stored, or `null` if they can. Missing and unknown fields are fine. */
export function findSettingsProblem(input: unknown): string | null {
  if (!isRecord(input)) return 'Les réglages doivent être un objet JSON.';
  if ('error' in input) return 'Le champ « error » est réservé aux réponses d’erreur.';
  const { unusable } = parseSettings(input);
  return unusable.length > 0 ? `Valeur inutilisable pour « ${unusable.join(' », « ')} ».` : null;
}
