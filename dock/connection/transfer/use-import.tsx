import { describeError } from '../../../shared/base/failure';
import { PAGE_IDS } from '../../../shared/base/pages';
import { isEmptyPatch } from '../../../shared/settings/patch';
import { formatCount, quoteNames, toSentenceEnd } from '../../base/wording';
import { useSaveScript, useScripts } from '../../script/use-script';
import { useEditor } from '../../state/context';
import type { PresetList } from '../../style/presets/use-preset-list';
import { type Bundle, parseBundle, planLists, planPresets, planScripts } from './bundle';
import { savePresets } from './presets';

function describeImport(
  { added, replaced }: ReturnType<typeof planPresets>,
  lists: ReturnType<typeof planLists>[],
  scripts: ReturnType<typeof planScripts>,
): string[] {
  return [
    added.length > 0 && `Ajouter ${formatCount(added.length, 'preset')} : ${quoteNames(added)}`,
    replaced.length > 0 && `Remplacer ${formatCount(replaced.length, 'preset')} : ${quoteNames(replaced)}`,
    ...lists.flatMap(({ page, entries, masked, fonts, languages }) => [
      entries.added > 0 && `Ajouter ${formatCount(entries.added, 'entrée')} au glossaire de la page ${page}`,
      entries.replaced > 0 &&
        `Remplacer ${formatCount(entries.replaced, 'entrée')} du glossaire de la page ${page}`,
      masked.length > 0 &&
        `Ajouter ${formatCount(masked.length, 'mot masqué', 'mots masqués')} à la page ${page}`,
      fonts.length > 0 && `Ajouter ${formatCount(fonts.length, 'police')} à la page ${page}`,
      languages.length > 0 && `Ajouter ${formatCount(languages.length, 'langue')} à la page ${page}`,
    ]),
    ...scripts.map(
      ({ page, script, replaces }) =>
        `${replaces ? 'Remplacer' : 'Charger'} la conduite de la page ${page} (${formatCount(script.cues.length, 'réplique')})`,
    ),
  ].filter((line) => line !== false);
}

/** Gives the action of « Importer ». It resolves to whether all of the export is now stored. */
export function useImport(list: PresetList) {
  const { services, page, pageSettings, ask, say } = useEditor();
  const { store } = services;
  const scripts = useScripts();
  const saveScript = useSaveScript();

  /** What the import adds to the lists of each page that it changes. Throws if a page would refuse that. */
  function planListChanges(bundle: Bundle) {
    const plans = PAGE_IDS.map((id) => planLists(bundle, id, pageSettings[id].state.get().settings.show));
    const changing = plans.filter(({ show }) => !isEmptyPatch(show));
    const refusal = changing.map(({ page, show }) => pageSettings[page].findRefusal({ show })).find(Boolean);
    if (refusal) throw new Error(refusal);
    return changing;
  }

  /**
   * Asks the operator, and resolves to the names of the presets to replace, or to `null` to import nothing.
   * If more presets would be replaced by the time of the answer, it asks again.
   */
  async function confirmImport(bundle: Bundle, confirmedNames?: string[]): Promise<string[] | null> {
    const presets = planPresets(bundle, await store.listPresets());
    if (confirmedNames && presets.replaced.every((name) => confirmedNames.includes(name)))
      return presets.replaced;
    const lines = describeImport(presets, planListChanges(bundle), planScripts(bundle, scripts));
    if (lines.length === 0) {
      say('Cet export n’apporte rien de nouveau.', 'warning');
      return null;
    }
    const detail = (
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    );
    const answer = await ask({ title: 'Cet import va :', detail, sudden: confirmedNames !== undefined });
    return answer === null ? null : confirmImport(bundle, presets.replaced);
  }

  return async (read: () => Promise<string> | string): Promise<boolean> => {
    let bundle: Bundle | undefined;
    try {
      bundle = parseBundle(await read(), page);
      const replaced = await confirmImport(bundle);
      if (!replaced) return false;
      await savePresets(store, page, bundle.presets, replaced).finally(list.refresh);
      for (const { page, script } of planScripts(bundle, scripts)) await saveScript(page, script);
      const outcomes = await Promise.all(
        planListChanges(bundle).map(({ page, show }) =>
          pageSettings[page].edit({ show }, { label: 'import des listes', keepsLanguage: true }),
        ),
      );
      const isSaved = outcomes.every((outcome) => outcome === 'saved');
      if (isSaved) say('Import terminé.');
      else say('Import incomplet : le glossaire et les autres listes ne sont pas enregistrés.', 'error');
      return isSaved;
    } catch (error) {
      say(`Import ${bundle ? 'impossible' : 'refusé'} : ${toSentenceEnd(describeError(error))}`, 'error');
      return false;
    }
  };
}
