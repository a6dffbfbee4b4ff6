// The export format, and what importing one would do.
import * as v from 'valibot';
import { countJsonBytes, isRecord, nestsDeeper, parseJson, sameJson } from '../../../shared/base/json';
import { LIMITS } from '../../../shared/base/limits';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { findSettingsProblem } from '../../../shared/settings/parse';
import {
  extractLook,
  findPresetNameProblem,
  mergePresets,
  type Preset,
  presetsSchema,
} from '../../../shared/settings/presets';
import { type Glossary, glossarySchema, SHOW_FIELDS, type Show } from '../../../shared/settings/schema';
import { parseScriptOrRefuse, type Script } from '../../../shared/settings/script';
import { mergeGlossary } from '../../glossary/entries';
import type { PageState } from '../../state/page-settings';

const FORMAT = 'surtitre-export';
/** Version 1 had one page's lists, beside the presets, and no `pages`. */
const VERSION = 2;

const WORD_LISTS = ['masked', 'fonts', 'languages'] as const;
type WordList = (typeof WORD_LISTS)[number];

interface Lists {
  glossary: Glossary;
  masked: string[];
  fonts: string[];
  languages: string[];
  script?: Script;
}

export interface Bundle {
  presets: Preset[];
  pages: Partial<Record<PageId, Lists>>;
}

/** All that is worth taking elsewhere. The styles on air go as presets, so that importing them changes no air. */
export function createBundle(
  presets: Preset[],
  states: Record<PageId, Pick<PageState, 'whole' | 'settings' | 'nothingStored'>>,
  scripts: Partial<Record<PageId, Script | null>> = {},
): Bundle {
  const styles = PAGE_IDS.filter((page) => !states[page].nothingStored).map((page) => ({
    name: `Style de la page ${page}`,
    settings: extractLook(states[page].whole),
  }));
  const collectLists = (page: PageId) => {
    const { glossary = [], masked = [], fonts = [], languages = [] } = states[page].settings.show;
    return { glossary, masked, fonts, languages, script: scripts[page] ?? undefined };
  };
  return { presets: mergePresets(presets, styles), pages: { 1: collectLists(1), 2: collectLists(2) } };
}

export function writeBundle(bundle: Bundle): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...bundle }, null, 1);
}

function parseList<T>(schema: v.GenericSchema<unknown, T[]>, value: unknown, name: string): T[] {
  const result = v.safeParse(schema, value ?? []);
  if (result.success) return result.output;
  const index = result.issues[0].path?.[0]?.key;
  throw new Error(`${name} est mal formé${typeof index === 'number' ? ` (élément ${index + 1})` : ''}`);
}

function parseLists(source: unknown): Lists {
  if (!isRecord(source)) throw new Error('le champ « pages » est mal formé');
  return {
    glossary: parseList(glossarySchema, source.glossary, 'le glossaire'),
    masked: parseList(v.array(v.string()), source.masked, 'le champ « masked »'),
    fonts: parseList(SHOW_FIELDS.fonts, source.fonts, 'le champ « fonts »'),
    languages: parseList(SHOW_FIELDS.languages, source.languages, 'le champ « languages »'),
    script: source.script === undefined ? undefined : parseScriptOrRefuse(source.script),
  };
}

function parsePresets(source: unknown): Preset[] {
  const presets = parseList(presetsSchema, source, 'le champ « presets »');
  const names = new Set<string>();
  for (const preset of presets) {
    const problem =
      findPresetNameProblem(preset.name) ??
      findSettingsProblem(preset.settings) ??
      (countJsonBytes(preset) > LIMITS.settingsBytes ? 'Il dépasse 256 Kio.' : null) ??
      (names.has(preset.name) ? 'Il figure deux fois.' : null);
    if (problem) throw new Error(`le preset « ${preset.name.slice(0, 40)} » est refusé. ${problem}`);
    names.add(preset.name);
  }
  return presets;
}

/** Parses a whole export, or throws with a French message. The lists of a version 1 export go to `page`. */
export function parseBundle(text: string, page: PageId): Bundle {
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

  const presets = parsePresets(json.presets);
  if (json.version < 2) return { presets, pages: { [page]: parseLists(json) } };
  const { pages = {} } = json;
  const parsePage = (id: PageId) => parseLists(isRecord(pages) ? (pages[id] ?? {}) : pages);
  return { presets, pages: { 1: parsePage(1), 2: parsePage(2) } };
}

/** Which presets an import would add, and which it would replace. */
export function planPresets({ presets }: Bundle, existing: string[]) {
  const names = presets.map(({ name }) => name);
  const added = names.filter((name) => !existing.includes(name));
  if (existing.length + added.length > LIMITS.presets)
    throw new Error(`il y aurait plus de ${LIMITS.presets} presets`);
  return { added, replaced: names.filter((name) => existing.includes(name)) };
}

/** What an import would add to one page's lists. The result's `show` is the patch, which may be empty. */
export function planLists({ pages }: Bundle, page: PageId, show: Show) {
  const entries = mergeGlossary(show.glossary ?? [], pages[page]?.glossary ?? []);
  const findAdded = (name: WordList) =>
    [...new Set(pages[page]?.[name])].filter((word) => !show[name]?.includes(word));
  const added = { masked: findAdded('masked'), fonts: findAdded('fonts'), languages: findAdded('languages') };
  const patch: Show = entries.added + entries.replaced > 0 ? { glossary: entries.glossary } : {};
  for (const name of WORD_LISTS)
    if (added[name].length > 0) patch[name] = [...(show[name] ?? []), ...added[name]];
  return { page, entries, ...added, show: patch };
}

/** The scripts that an import brings, less those that are there already. */
export function planScripts({ pages }: Bundle, present: Partial<Record<PageId, Script | null>>) {
  return PAGE_IDS.flatMap((page) => {
    const script = pages[page]?.script;
    // Each load gives a script a new edition, which is no real difference.
    if (!script || sameJson({ ...script, edition: present[page]?.edition }, present[page])) return [];
    return { page, script, replaces: present[page] !== null };
  });
}
