import * as v from 'valibot';
import { Refusal } from '../base/failure';
import { type Json, recordSchema, sameJson } from '../base/json';
import { LIMITS } from '../base/limits';

export interface Preset {
  name: string;
  settings: Json;
}

/** Presets are a list, not an object keyed by name, so that `__proto__` is a name like any other. */
export const presetsSchema = v.array(v.object({ name: v.string(), settings: recordSchema }));

/** Why a name cannot be used, or `null` if it can. */
export function findPresetNameProblem(name: string): string | null {
  if (name.trim() === '') return 'Le nom du preset est vide.';
  if (name === '.' || name === '..') return `Le nom « ${name} » ne peut pas figurer dans une adresse.`;
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return 'Le nom du preset contient un caractère de contrôle.';
  if ([...name].length > LIMITS.presetNameLength) {
    return `Le nom du preset dépasse ${LIMITS.presetNameLength} caractères.`;
  }
  return null;
}

export const describeTakenName = (name: string) => `Un preset « ${name} » existe déjà.`;

/** What a preset holds of some settings: all but the running show. */
export function extractLook({ show: _show, ...look }: Json): Json {
  return look;
}

/** The settings once a preset is loaded over them. */
export function withLook(settings: Json, preset: Json): Json {
  return settings.show === undefined ? extractLook(preset) : { ...extractLook(preset), show: settings.show };
}

function checkName(name: string) {
  const problem = findPresetNameProblem(name);
  if (problem) throw new Refusal(400, problem);
}

export function findPreset(presets: Preset[], name: string): Preset {
  const preset = presets.find((candidate) => candidate.name === name);
  if (!preset) throw new Refusal(404, `Le preset « ${name} » n’existe pas.`);
  return preset;
}

export function savePreset(presets: Preset[], name: string, settings: Json): Preset[] {
  checkName(name);
  const saved = { name, settings: extractLook(settings) };
  if (presets.some((preset) => preset.name === name)) {
    return presets.map((preset) => (preset.name === name ? saved : preset));
  }
  if (presets.length >= LIMITS.presets) {
    throw new Refusal(409, `La limite de ${LIMITS.presets} presets est atteinte : supprimez-en un.`);
  }
  return [...presets, saved];
}

export function renamePreset(presets: Preset[], oldName: string, newName: string): Preset[] {
  checkName(newName);
  const renamed = findPreset(presets, oldName);
  if (presets.some((preset) => preset !== renamed && preset.name === newName)) {
    throw new Refusal(409, describeTakenName(newName));
  }
  return presets.map((preset) => (preset === renamed ? { ...preset, name: newName } : preset));
}

export function deletePreset(presets: Preset[], name: string): Preset[] {
  const deleted = findPreset(presets, name);
  return presets.filter((preset) => preset !== deleted);
}

const COPY_SUFFIX_ROOM = 10;

/** Joins two lists. If two different presets are named « Scène », the second becomes « Scène (2) ». */
export function mergePresets(first: Preset[], second: Preset[]): Preset[] {
  const merged = [...first];
  for (const preset of second) {
    if (first.some((other) => sameJson(other, preset))) continue;
    let { name } = preset;
    const stem = [...name].slice(0, LIMITS.presetNameLength - COPY_SUFFIX_ROOM).join('');
    for (let copy = 2; merged.some((other) => other.name === name); copy++) name = `${stem} (${copy})`;
    merged.push({ ...preset, name });
  }
  return merged;
}
