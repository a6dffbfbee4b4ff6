import { useEffect, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import { PAGE_IDS } from '../../../shared/base/pages';
import { useLatest } from '../../../shared/base/use-latest';
import { useValue } from '../../../shared/base/use-value';
import { parseSettings } from '../../../shared/settings/parse';
import type { Preset } from '../../../shared/settings/presets';
import { insideObs } from '../../base/addresses';
import { ending } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import { useScripts } from '../../script/use-script';
import { useEditor } from '../../state/context';
import type { PresetList } from '../../style/presets/use-preset-list';
import { bundleOf, writeBundle } from './bundle';
import { loadPresets } from './presets';

function download(text: string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = 'surtitre-export.json';
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The export as it stands now: it follows every change for as long as it shows. */
export function Export({ list, onFailure }: { list: PresetList; onFailure(): void }) {
  const { services, drafts, say } = useEditor();
  const states = { 1: useValue(drafts[1].state), 2: useValue(drafts[2].state) };
  const scripts = useScripts();
  const [read, setRead] = useState<{ presets: Preset[]; list: PresetList } | null>(null);

  async function readPresets(): Promise<Preset[] | null> {
    try {
      const { store } = services;
      const unloaded = PAGE_IDS.find((page) => !drafts[page].state.get().loaded);
      if (unloaded) throw new Error(`les réglages de la page ${unloaded} ne sont pas chargés`);
      // An unusable field, which a hosted API may hold, would have the whole export refused on import.
      return (await loadPresets(store, await store.listPresets())).map((preset) => {
        const { whole, unusable } = parseSettings(preset.settings);
        return unusable.length > 0 ? { ...preset, settings: whole } : preset;
      });
    } catch (error) {
      say(`Export impossible : ${ending(causeOf(error))}`, 'error');
      onFailure();
      return null;
    }
  }

  const refresh = useLatest(readPresets);
  useEffect(() => {
    let wanted = true;
    void refresh().then((presets) => wanted && presets && setRead({ presets, list }));
    return () => {
      wanted = false;
    };
  }, [list, refresh]);

  async function save() {
    const presets = await readPresets();
    if (presets)
      download(
        writeBundle(bundleOf(presets, { 1: drafts[1].state.get(), 2: drafts[2].state.get() }, scripts)),
      );
  }

  if (PAGE_IDS.some((page) => scripts[page] === undefined))
    return <p className="hint">Lecture des conduites…</p>;
  if (read?.list !== list) return <p className="hint">Lecture des presets…</p>;
  return (
    <>
      <CopyField
        label="Export à copier"
        value={writeBundle(bundleOf(read.presets, states, scripts))}
        rows={4}
      />
      {/* In OBS, downloads do nothing. */}
      {!insideObs() && (
        <button type="button" onClick={save}>
          Télécharger le fichier
        </button>
      )}
    </>
  );
}
