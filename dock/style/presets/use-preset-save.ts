import { useRef } from 'react';
import { causeOf, Refusal } from '../../../shared/base/failure';
import { type Json, sameJson } from '../../../shared/base/json';
import { lookOf, nameTaken, presetNameProblem } from '../../../shared/settings/presets';
import { ending } from '../../base/wording';
import { useEditor } from '../../state/context';
import type { PresetList } from './use-preset-list';
import { usePresetWarning } from './use-preset-warning';

const RETRY_MS = 3000;

interface Save {
  name: string;
  look: Json;
  /** Whether the operator has agreed to replace the preset of this name. */
  replaces?: boolean;
  retried?: boolean;
}

/** Gives the action of « Enregistrer comme preset ». */
export function usePresetSave(list: PresetList, onSaved: (name: string, look: Json) => void) {
  const { services, page, drafts, ask, say } = useEditor();
  const { store } = services;
  const warnOfUse = usePresetWarning('le nouveau style');
  const retries = useRef(new Map<string, ReturnType<typeof setTimeout>>());

  /** Another dock may take the name at any time, so each try looks at the list again. */
  async function mayWrite(save: Save): Promise<boolean> {
    const { name, look, replaces, retried } = save;
    if (replaces || !(await store.listPresets()).includes(name)) return true;
    // The last try may have been stored, and only its answer lost.
    if (retried && sameJson(await store.loadPreset(name), look)) return true;
    const title = `${nameTaken(name)} Le remplacer ?`;
    save.replaces =
      (await ask({ title, detail: warnOfUse(name), confirm: 'Remplacer', sudden: true })) !== null;
    if (!save.replaces && retried)
      say(`Preset « ${name} » non enregistré : ce nom a été pris entre-temps.`, 'warning');
    return save.replaces;
  }

  async function write(save: Save) {
    const { name, look } = save;
    clearTimeout(retries.current.get(name));
    try {
      if (!(await mayWrite(save))) return;
      await store.savePreset(name, look);
      await list.refresh();
      onSaved(name, look);
      say(`Preset « ${name} » enregistré.`);
    } catch (error) {
      if (!save.retried) console.error(`Erreur sauvegarde du preset : ${causeOf(error)}`);
      const final = error instanceof Refusal && error.status < 500;
      if (!final) retries.current.set(name, setTimeout(write, RETRY_MS, { ...save, retried: true }));
      const next = final ? '' : ' Nouvel essai automatique.';
      say(`Preset « ${name} » non enregistré : ${ending(causeOf(error))}${next}`, 'error');
    }
  }

  return async () => {
    const name = await ask({ title: 'Nom du preset', name: '', check: presetNameProblem });
    if (name) await write({ name, look: lookOf(drafts[page].state.get().whole) });
  };
}
