import { useRef, useState } from 'react';
import { causeOf, Refusal } from '../../shared/failure';
import type { Json } from '../../shared/json';
import type { PageId } from '../../shared/pages';
import { lookOf, nameTaken, presetNameProblem } from '../../shared/presets';
import { parseSettings } from '../../shared/settings/parse';
import { diffSettings, isEmptyPatch } from '../../shared/settings/patch';
import { editorDefaults, type Settings } from '../../shared/settings/schema';
import { COMMANDS } from '../../shared/show/commands';
import { useEditor } from '../state/context';
import { ending, languageName } from '../wording';
import type { PresetList } from './use-preset-list';

const RETRY_MS = 3000;

interface Selection {
  name: string;
  look: Json;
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

export function usePresetActions(list: PresetList) {
  const { services, page, drafts, whole, run, ask, say } = useEditor();
  const { store } = services;
  const [selections, setSelections] = useState<Partial<Record<PageId, Selection>>>({});
  const lastLoad = useRef(0);
  const retries = useRef(new Map<string, ReturnType<typeof setTimeout>>());
  const select = (selection?: Selection) => setSelections((all) => ({ ...all, [page]: selection }));
  const selection = selections[page];
  const selected = selection && list.names?.includes(selection.name) ? selection : undefined;

  function fail(log: string, told: string, error: unknown) {
    console.error(`${log} : ${causeOf(error)}`);
    say(`${told} : ${ending(causeOf(error))}`, 'error');
  }

  async function load(name: string) {
    const turn = ++lastLoad.current;
    if (name === '') return select();
    try {
      const preset = parseSettings(await store.loadPreset(name), editorDefaults(page));
      if (turn !== lastLoad.current) return;
      const before = drafts[page].state.get();
      const look = lookOf(preset.whole);
      if (!run(COMMANDS.preset(look))) return;
      select({ name, look });
      const changes = surprises(before.settings, preset.settings);
      say([`Preset « ${name} » chargé.`, ...changes].join(' '), changes.length > 0 ? 'warning' : 'good');
    } catch (error) {
      fail('Erreur chargement du preset', `Preset « ${name} » non chargé`, error);
    }
  }

  async function write(name: string, look: Json, first: boolean) {
    clearTimeout(retries.current.get(name));
    try {
      await store.savePreset(name, look);
      await list.refresh();
      select({ name, look });
      say(`Preset « ${name} » enregistré.`);
    } catch (error) {
      if (first) console.error(`Erreur sauvegarde du preset : ${causeOf(error)}`);
      const final = error instanceof Refusal && error.status < 500;
      if (!final) retries.current.set(name, setTimeout(write, RETRY_MS, name, look, false));
      const next = final ? '' : ' Nouvel essai automatique.';
      say(`Preset « ${name} » non enregistré : ${ending(causeOf(error))}${next}`, 'error');
    }
  }

  async function save() {
    const name = await ask({ title: 'Nom du preset', name: '', check: presetNameProblem });
    if (!name) return;
    const look = lookOf(drafts[page].state.get().whole);
    // Another dock may have taken the name since the list was loaded.
    const names = (await list.refresh()) ?? list.names;
    if (!names)
      return say(`Preset « ${name} » non enregistré : la liste des presets est illisible.`, 'error');
    const title = `${nameTaken(name)} Le remplacer ?`;
    if (names.includes(name) && (await ask({ title, confirm: 'Remplacer' })) === null) return;
    await write(name, look, true);
  }

  async function rename({ name: oldName, look }: Selection) {
    const check = (name: string) =>
      presetNameProblem(name) ?? (name !== oldName && list.names?.includes(name) ? nameTaken(name) : null);
    const name = await ask({ title: 'Nouveau nom du preset', name: oldName, check });
    if (!name || name === oldName) return;
    try {
      // A hosted API may overwrite a preset that another dock has just saved under this name.
      if ((await list.refresh())?.includes(name)) throw new Error(nameTaken(name));
      await store.renamePreset(page, oldName, name);
      await list.refresh();
      select({ name, look });
    } catch (error) {
      fail('Erreur renommage du preset', `Preset « ${oldName} » non renommé`, error);
    }
  }

  async function remove({ name }: Selection) {
    if ((await ask({ title: `Supprimer le preset "${name}" ?`, confirm: 'Supprimer' })) === null) return;
    try {
      await store.deletePreset(page, name);
      select();
      await list.refresh();
    } catch (error) {
      fail('Erreur suppression du preset', `Preset « ${name} » non supprimé`, error);
    }
  }

  const { hideSubtitles: _hidden, ...differences } = diffSettings(selected?.look ?? {}, lookOf(whole));
  return {
    selected,
    differs: selected !== undefined && !isEmptyPatch(differences),
    load,
    save,
    rename,
    remove,
  };
}
