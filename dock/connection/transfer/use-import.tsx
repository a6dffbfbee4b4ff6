import { causeOf } from '../../../shared/base/failure';
import { PAGE_IDS } from '../../../shared/base/pages';
import { isEmptyPatch } from '../../../shared/settings/patch';
import { count, ending, quoted } from '../../base/wording';
import { useSaveScript, useScripts } from '../../script/use-script';
import { useEditor } from '../../state/context';
import type { PresetList } from '../../style/presets/use-preset-list';
import { type Bundle, planLists, planPresets, planScripts, readBundle } from './bundle';
import { savePresets } from './presets';

function describe(
  { added, replaced }: ReturnType<typeof planPresets>,
  lists: ReturnType<typeof planLists>[],
  scripts: ReturnType<typeof planScripts>,
): string[] {
  return [
    added.length > 0 && `Ajouter ${count(added.length, 'preset')} : ${quoted(added)}`,
    replaced.length > 0 && `Remplacer ${count(replaced.length, 'preset')} : ${quoted(replaced)}`,
    ...lists.flatMap(({ page, entries, masked, fonts, languages }) => [
      entries.added > 0 && `Ajouter ${count(entries.added, 'entrée')} au glossaire de la page ${page}`,
      entries.replaced > 0 &&
        `Remplacer ${count(entries.replaced, 'entrée')} du glossaire de la page ${page}`,
      masked.length > 0 && `Ajouter ${count(masked.length, 'mot masqué', 'mots masqués')} à la page ${page}`,
      fonts.length > 0 && `Ajouter ${count(fonts.length, 'police')} à la page ${page}`,
      languages.length > 0 && `Ajouter ${count(languages.length, 'langue')} à la page ${page}`,
    ]),
    ...scripts.map(
      ({ page, script, replaces }) =>
        `${replaces ? 'Remplacer' : 'Charger'} la conduite de la page ${page} (${count(script.cues.length, 'réplique')})`,
    ),
  ].filter((line) => line !== false);
}

/** Gives the action of « Importer ». It resolves to whether all of the export is now stored. */
export function useImport(list: PresetList) {
  const { services, page, drafts, ask, say } = useEditor();
  const { store } = services;
  const scripts = useScripts();
  const saveScript = useSaveScript();

  function listsOf(bundle: Bundle) {
    const plans = PAGE_IDS.map((id) => planLists(bundle, id, drafts[id].state.get().settings.show));
    const changing = plans.filter(({ show }) => !isEmptyPatch(show));
    const refusal = changing.map(({ page, show }) => drafts[page].refusalOf({ show })).find(Boolean);
    if (refusal) throw new Error(refusal);
    return changing;
  }

  /** The presets may change while the question is open: none is replaced that it did not name. */
  async function agree(bundle: Bundle, agreed?: string[]): Promise<string[] | null> {
    const presets = planPresets(bundle, await store.listPresets());
    if (agreed && presets.replaced.every((name) => agreed.includes(name))) return presets.replaced;
    const lines = describe(presets, listsOf(bundle), planScripts(bundle, scripts));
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
    const answer = await ask({ title: 'Cet import va :', detail, sudden: agreed !== undefined });
    return answer === null ? null : agree(bundle, presets.replaced);
  }

  return async (read: () => Promise<string> | string): Promise<boolean> => {
    let bundle: Bundle | undefined;
    try {
      bundle = readBundle(await read(), page);
      const replaced = await agree(bundle);
      if (!replaced) return false;
      await savePresets(store, page, bundle.presets, replaced).finally(list.refresh);
      for (const { page, script } of planScripts(bundle, scripts)) await saveScript(page, script);
      const outcomes = await Promise.all(
        listsOf(bundle).map(({ page, show }) =>
          drafts[page].edit({ show }, { label: 'import des listes', keepsLanguage: true }),
        ),
      );
      const done = outcomes.every((outcome) => outcome === 'saved');
      if (done) say('Import terminé.');
      else say('Import incomplet : le glossaire et les autres listes ne sont pas enregistrés.', 'error');
      return done;
    } catch (error) {
      say(`Import ${bundle ? 'impossible' : 'refusé'} : ${ending(causeOf(error))}`, 'error');
      return false;
    }
  };
}
