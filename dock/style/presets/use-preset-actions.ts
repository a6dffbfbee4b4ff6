import { useRef, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import type { Json } from '../../../shared/base/json';
import type { PageId } from '../../../shared/base/pages';
import { parseSettings } from '../../../shared/settings/parse';
import { diffSettings, isEmptyPatch } from '../../../shared/settings/patch';
import { lookOf, nameTaken, presetNameProblem } from '../../../shared/settings/presets';
import { editorDefaults, type Settings } from '../../../shared/settings/schema';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { ending, languageName } from '../../base/wording';
import { useEditor } from '../../state/context';
import type { PresetList } from './use-preset-list';
import { usePresetSave } from './use-preset-save';
import { usePresetWarning } from './use-preset-warning';
import { useReplacement } from './use-replacement';

interface Selection {
  name: string;
  /** What it made of the page. Absent if it was only chosen, to be renamed or deleted. */
  look?: Json;
  /** What was stored under its name then. */
  stored?: Json;
  wasReplaced?: boolean;
}

/** A preset is mostly a look, so the operator is told when it changes what is on air. */
function surprises(before: Settings, after: Settings): string[] {
  const second = after.extras.secondLang;
  return [
    before.currentLang !== after.currentLang && `La langue passe en ${languageName(after.currentLang)}.`,
    (before.extras.secondLang || '') !== (second || '') &&
      (second ? `La seconde langue passe en ${languageName(second)}.` : 'La seconde langue est retirée.'),
    before.hideSubtitles !== after.hideSubtitles &&
      `Les sous-titres sont maintenant ${after.hideSubtitles ? 'masqués' : 'affichés'}.`,
  ].filter((sentence) => sentence !== false);
}

export function usePresetActions(list: PresetList, styleOnly: boolean) {
  const { services, page, drafts, history, whole, run, ask, say } = useEditor();
  const { store } = services;
  const [selections, setSelections] = useState<Partial<Record<PageId, Selection>>>({});
  const warnOfUse = usePresetWarning('le style de sa page');
  const lastLoad = useRef(0);
  const select = (selection?: Selection) => setSelections((all) => ({ ...all, [page]: selection }));
  const selection = selections[page];
  const selected = selection && list.names?.includes(selection.name) ? selection : undefined;

  useReplacement(selected, (name) => select({ name, wasReplaced: true }));

  function fail(log: string, told: string, error: unknown) {
    console.error(`${log} : ${causeOf(error)}`);
    say(`${told} : ${ending(causeOf(error))}`, 'error');
  }

  async function load(name: string) {
    const turn = ++lastLoad.current;
    if (name === '') return select();
    // The operator may hide the text while the preset is being fetched.
    const base = drafts[page].state.get().whole;
    try {
      const stored = await store.loadPreset(name);
      if (turn !== lastLoad.current) return;
      const before = drafts[page].state.get().settings;
      const preset = parseSettings(stored, { ...editorDefaults(page), currentLang: before.currentLang });
      const outcome = run(COMMANDS[styleOnly ? 'style' : 'preset'](lookOf(preset.whole)), {
        base,
        label: `chargement du preset « ${name} »`,
      });
      const after = drafts[page].state.get();
      select({ name, look: lookOf(after.whole), stored });
      if ((await outcome) !== 'saved') return;
      const changes = surprises(before, after.settings);
      say([`Preset « ${name} » chargé.`, ...changes].join(' '), changes.length > 0 ? 'warning' : 'good');
    } catch (error) {
      fail('Erreur chargement du preset', `Preset « ${name} » non chargé`, error);
    }
  }

  function choose(name: string) {
    lastLoad.current++;
    select(name ? { name } : undefined);
  }

  const save = usePresetSave(list, (name, look) => select({ name, look, stored: look }));

  async function rename({ name: oldName, ...loaded }: Selection) {
    const check = (name: string) =>
      presetNameProblem(name) ?? (name !== oldName && list.names?.includes(name) ? nameTaken(name) : null);
    const name = await ask({
      title: 'Nouveau nom du preset',
      name: oldName,
      check,
      detail: warnOfUse(oldName),
    });
    if (!name || name === oldName) return;
    try {
      // A hosted API may overwrite a preset that another dock has just saved under this name.
      if ((await list.refresh())?.includes(name)) throw new Error(nameTaken(name));
      await store.renamePreset(page, oldName, name);
      await list.refresh();
      select({ ...loaded, name });
    } catch (error) {
      fail('Erreur renommage du preset', `Preset « ${oldName} » non renommé`, error);
    }
  }

  async function putBack(name: string, stored: Json): Promise<boolean> {
    try {
      if ((await store.listPresets()).includes(name)) throw new Error(nameTaken(name));
      await store.savePreset(name, stored);
      await list.refresh();
      return true;
    } catch (error) {
      fail('Erreur sauvegarde du preset', `Preset « ${name} » non rétabli`, error);
      return false;
    }
  }

  async function remove({ name }: Selection) {
    const detail = warnOfUse(name);
    if ((await ask({ detail, title: `Supprimer le preset "${name}" ?`, confirm: 'Supprimer' })) === null)
      return;
    try {
      // One that cannot be read can still be deleted.
      const stored = await store.loadPreset(name).catch(() => null);
      await store.deletePreset(page, name);
      if (stored)
        history.record({
          page,
          label: `suppression du preset « ${name} »`,
          takeBack: () => putBack(name, stored),
        });
      select();
      await list.refresh();
    } catch (error) {
      fail('Erreur suppression du preset', `Preset « ${name} » non supprimé`, error);
    }
  }

  const { hideSubtitles: _hidden, ...differences } = diffSettings(selected?.look ?? {}, lookOf(whole));
  return {
    selected,
    differs: selected?.look !== undefined && !isEmptyPatch(differences),
    choose,
    load,
    save,
    rename,
    remove,
  };
}
