import { useRef, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import type { Json } from '../../../shared/base/json';
import type { PageId } from '../../../shared/base/pages';
import { parseSettings } from '../../../shared/settings/parse';
import { diffSettings, isEmptyPatch } from '../../../shared/settings/patch';
import { describeTakenName, extractLook, findPresetNameProblem } from '../../../shared/settings/presets';
import { editorDefaults, type Settings } from '../../../shared/settings/schema';
import { COMMANDS } from '../../../shared/show/commands/commands';
import { describeLanguage, toSentenceEnd } from '../../base/wording';
import { useEditor } from '../../state/context';
import type { PresetList } from './use-preset-list';
import { usePresetSave } from './use-preset-save';
import { usePresetWarning } from './use-preset-warning';
import { useWatchReplacement } from './use-watch-replacement';

interface Selection {
  name: string;
  /** The page's look just after the load. It is absent if the preset was only selected, to be renamed or deleted. */
  look?: Json;
  /** The preset as the store had it at that time. */
  stored?: Json;
  wasReplaced?: boolean;
}

/** A preset is mostly a look, so the operator is told when it changes what is on air. */
function describeAirChanges(former: Settings, current: Settings): string[] {
  const second = current.extras.secondLang;
  return [
    former.currentLang !== current.currentLang &&
      `La langue passe en ${describeLanguage(current.currentLang)}.`,
    (former.extras.secondLang || '') !== (second || '') &&
      (second ? `La seconde langue passe en ${describeLanguage(second)}.` : 'La seconde langue est retirée.'),
    former.hideSubtitles !== current.hideSubtitles &&
      `Les sous-titres sont maintenant ${current.hideSubtitles ? 'masqués' : 'affichés'}.`,
  ].filter((sentence) => sentence !== false);
}

export function usePresetActions(list: PresetList, styleOnly: boolean) {
  const { services, page, pageSettings, history, whole, run, ask, say } = useEditor();
  const { store } = services;
  const [selections, setSelections] = useState<Partial<Record<PageId, Selection>>>({});
  const renderUseWarning = usePresetWarning('le style de sa page');
  const latestLoadId = useRef(0);
  const select = (selection?: Selection) => setSelections((all) => ({ ...all, [page]: selection }));
  const selection = selections[page];
  const selected = selection && list.names?.includes(selection.name) ? selection : undefined;

  useWatchReplacement(selected, (name) => select({ name, wasReplaced: true }));

  function showFailure(logTitle: string, message: string, error: unknown) {
    console.error(`${logTitle} : ${describeError(error)}`);
    say(`${message} : ${toSentenceEnd(describeError(error))}`, 'error');
  }

  async function load(name: string) {
    const loadId = ++latestLoadId.current;
    if (name === '') return select();
    // The operator may hide the text while the preset is being fetched.
    const base = pageSettings[page].state.get().whole;
    try {
      const stored = await store.loadPreset(name);
      if (loadId !== latestLoadId.current) return;
      const former = pageSettings[page].state.get().settings;
      const preset = parseSettings(stored, { ...editorDefaults(page), currentLang: former.currentLang });
      const outcome = run(COMMANDS[styleOnly ? 'style' : 'preset'](extractLook(preset.whole)), {
        base,
        label: `chargement du preset « ${name} »`,
      });
      const pageState = pageSettings[page].state.get();
      select({ name, look: extractLook(pageState.whole), stored });
      if ((await outcome) !== 'saved') return;
      const changes = describeAirChanges(former, pageState.settings);
      say([`Preset « ${name} » chargé.`, ...changes].join(' '), changes.length > 0 ? 'warning' : 'good');
    } catch (error) {
      showFailure('Erreur chargement du preset', `Preset « ${name} » non chargé`, error);
    }
  }

  function selectOnly(name: string) {
    latestLoadId.current++;
    select(name ? { name } : undefined);
  }

  const save = usePresetSave(list, (name, look) => select({ name, look, stored: look }));

  async function rename({ name: oldName, ...loaded }: Selection) {
    const isTaken = (name: string) => name !== oldName && list.names?.includes(name);
    const check = (name: string) =>
      findPresetNameProblem(name) ?? (isTaken(name) ? describeTakenName(name) : null);
    const name = await ask({
      title: 'Nouveau nom du preset',
      name: oldName,
      check,
      detail: renderUseWarning(oldName),
    });
    if (!name || name === oldName) return;
    try {
      // A hosted API may overwrite a preset that another dock has just saved under this name.
      if ((await list.refresh())?.includes(name)) throw new Error(describeTakenName(name));
      await store.renamePreset(page, oldName, name);
      await list.refresh();
      select({ ...loaded, name });
    } catch (error) {
      showFailure('Erreur renommage du preset', `Preset « ${oldName} » non renommé`, error);
    }
  }

  async function restore(name: string, stored: Json): Promise<boolean> {
    try {
      if ((await store.listPresets()).includes(name)) throw new Error(describeTakenName(name));
      await store.savePreset(name, stored);
      await list.refresh();
      return true;
    } catch (error) {
      showFailure('Erreur sauvegarde du preset', `Preset « ${name} » non rétabli`, error);
      return false;
    }
  }

  async function remove({ name }: Selection) {
    const detail = renderUseWarning(name);
    const answer = await ask({ detail, title: `Supprimer le preset "${name}" ?`, confirm: 'Supprimer' });
    if (answer === null) return;
    try {
      // A preset that cannot be read can still be deleted.
      const stored = await store.loadPreset(name).catch(() => null);
      await store.deletePreset(page, name);
      if (stored)
        history.record({
          page,
          label: `suppression du preset « ${name} »`,
          takeBack: () => restore(name, stored),
        });
      select();
      await list.refresh();
    } catch (error) {
      showFailure('Erreur suppression du preset', `Preset « ${name} » non supprimé`, error);
    }
  }

  // Hiding the text does not count as a change of the look.
  const { hideSubtitles: _hidden, ...differences } = diffSettings(selected?.look ?? {}, extractLook(whole));
  return {
    selected,
    isModified: selected?.look !== undefined && !isEmptyPatch(differences),
    selectOnly,
    load,
    save,
    rename,
    remove,
  };
}
