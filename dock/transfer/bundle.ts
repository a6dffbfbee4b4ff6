// The export format, and what importing one would do.
import * as v from 'valibot';
import { isRecord, jsonBytes, nestsDeeper, parseJson } from '../../shared/json';
import { LIMITS } from '../../shared/limits';
import { type Preset, presetNameProblem, presetsSchema } from '../../shared/presets';
import { settingsProblem } from '../../shared/settings/parse';
import { type Glossary, glossarySchema, type Show } from '../../shared/settings/schema';
import { mergeGlossary } from '../glossary/entries';

const FORMAT = 'surtitre-export';
const VERSION = 1;

export interface Bundle {
  presets: Preset[];
  glossary: Glossary;
  masked: string[];
}

export function writeBundle(bundle: Bundle): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...bundle }, null, 1);
}

function part<T>(schema: v.GenericSchema<unknown, T[]>, value: unknown, name: string): T[] {
  const result = v.safeParse(schema, value ?? []);
  if (result.success) return result.output;
  const index = result.issues[0].path?.[0]?.key;
  throw new Error(`${name} est mal formé${typeof index === 'number' ? ` (élément ${index + 1})` : ''}`);
}

/** Reads an export whole, or throws a French cause. */
export function readBundle(text: string): Bundle {
  // Mail and chat programs add a code fence, and turn indentation into no-break spaces.
  const json = parseJson(
    text
      .trim()
      .replace(/^```\w*|```$/g, '')
      .replace(/^[ \u00a0]+/gm, ''),
  );
  if (json === undefined) throw new Error('ce texte n’est pas du JSON valide (copie incomplète ?)');
  if (!isRecord(json) || json.format !== FORMAT || typeof json.version !== 'number') {
    throw new Error('ce texte n’est pas un export de Surtitre');
  }
  if (json.version > VERSION) throw new Error('cet export vient d’une version plus récente de Surtitre');
  if (nestsDeeper(json, LIMITS.jsonDepth)) throw new Error('ce JSON est trop imbriqué');

  const presets = part(presetsSchema, json.presets, 'le champ « presets »');
  const names = new Set<string>();
  for (const preset of presets) {
    const problem =
      presetNameProblem(preset.name) ??
      settingsProblem(preset.settings) ??
      (jsonBytes(preset) > LIMITS.settingsBytes ? 'Il dépasse 256 Kio.' : null) ??
      (names.has(preset.name) ? 'Il figure deux fois.' : null);
    if (problem) throw new Error(`le preset « ${preset.name.slice(0, 40)} » est refusé. ${problem}`);
    names.add(preset.name);
  }
  return {
    presets,
    glossary: part(glossarySchema, json.glossary, 'le glossaire'),
    masked: part(v.array(v.string()), json.masked, 'le champ « masked »'),
  };
}

export function planImport(bundle: Bundle, existing: string[], show: Show) {
  const names = bundle.presets.map(({ name }) => name);
  const added = names.filter((name) => !existing.includes(name));
  if (existing.length + added.length > LIMITS.presets)
    throw new Error(`il y aurait plus de ${LIMITS.presets} presets`);
  const entries = mergeGlossary(show.glossary ?? [], bundle.glossary);
  const known = new Set(show.masked);
  const masked = [...new Set(bundle.masked)].filter((word) => !known.has(word));
  return {
    added,
    replaced: names.filter((name) => existing.includes(name)),
    entries,
    masked,
    show: {
      ...(entries.added + entries.replaced > 0 && { glossary: entries.glossary }),
      ...(masked.length > 0 && { masked: [...known, ...masked] }),
    },
  };
}
