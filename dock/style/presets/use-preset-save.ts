import { useRef } from 'react';
import { describeError, Refusal } from '../../../shared/base/failure';
import { type Json, sameJson } from '../../../shared/base/json';
import { describeTakenName, extractLook, findPresetNameProblem } from '../../../shared/settings/presets';
import { toSentenceEnd } from '../../base/wording';
import { useEditor } from '../../state/context';
import type { PresetList } from './use-preset-list';
import { usePresetWarning } from './use-preset-warning';

const RETRY_MS = 3000;

interface SaveAttempt {
  name: string;
  look: Json;
  /** Whether the operator has agreed to replace the preset of this name. */
  replaces?: boolean;
  isRetry?: boolean;
}

/** Gives the action of « Enregistrer comme preset ». */
export function usePresetSave(list: PresetList, onSaved: (name: string, look: Json) => void) {
  const { services, page, pageSettings, ask, say } = useEditor();
  const { store } = services;
  const renderUseWarning = usePresetWarning('le nouveau style');
  const retryTimers = useRef(new Map<string, ReturnType<typeof setTimeout>>());

  /** Another dock may take the name at any time, so each try looks at the list again. */
  async function mayWrite(save: SaveAttempt): Promise<boolean> {
    const { name, look, replaces, isRetry } = save;
    if (replaces || !(await store.listPresets()).includes(name)) return true;
    // The last try may have been stored, and only its answer lost.
    if (isRetry && sameJson(await store.loadPreset(name), look)) return true;
    const title = `${describeTakenName(name)} Le remplacer ?`;
    const answer = await ask({ title, detail: renderUseWarning(name), confirm: 'Remplacer', sudden: true });
    save.replaces = answer !== null;
    if (!save.replaces && isRetry)
      say(`Preset « ${name} » non enregistré : ce nom a été pris entre-temps.`, 'warning');
    return save.replaces;
  }

  async function write(save: SaveAttempt) {
    const { name, look } = save;
    clearTimeout(retryTimers.current.get(name));
    try {
      if (!(await mayWrite(save))) return;
      await store.savePreset(name, look);
      await list.refresh();
      onSaved(name, look);
      say(`Preset « ${name} » enregistré.`);
    } catch (error) {
      if (!save.isRetry) console.error(`Erreur sauvegarde du preset : ${describeError(error)}`);
      const isRefused = error instanceof Refusal && error.status < 500;
      if (!isRefused) retryTimers.current.set(name, setTimeout(write, RETRY_MS, { ...save, isRetry: true }));
      const retryNote = isRefused ? '' : ' Nouvel essai automatique.';
      say(`Preset « ${name} » non enregistré : ${toSentenceEnd(describeError(error))}${retryNote}`, 'error');
    }
  }

  return async () => {
    const name = await ask({ title: 'Nom du preset', name: '', check: findPresetNameProblem });
    if (name) await write({ name, look: extractLook(pageSettings[page].state.get().whole) });
  };
}
