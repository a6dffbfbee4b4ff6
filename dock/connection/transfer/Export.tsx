import { useEffect, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { PAGE_IDS } from '../../../shared/base/pages';
import { useLatest } from '../../../shared/base/use-latest';
import { useValue } from '../../../shared/base/use-value';
import { parseSettings } from '../../../shared/settings/parse';
import type { Preset } from '../../../shared/settings/presets';
import { isInsideObs } from '../../base/addresses';
import { toSentenceEnd } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import { useScripts } from '../../script/use-script';
import { useEditor } from '../../state/context';
import type { PresetList } from '../../style/presets/use-preset-list';
import { createBundle, writeBundle } from './bundle';
import { loadPresets } from './presets';

function download(text: string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = 'surtitre-export.json';
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Shows the export as a text to copy, and keeps that text up to date. */
export function Export({ list, onFailure }: { list: PresetList; onFailure(): void }) {
  const { services, pageSettings, say } = useEditor();
  const states = { 1: useValue(pageSettings[1].state), 2: useValue(pageSettings[2].state) };
  const scripts = useScripts();
  const [fetched, setFetched] = useState<{ presets: Preset[]; list: PresetList } | null>(null);

  async function readPresets(): Promise<Preset[] | null> {
    try {
      const { store } = services;
      const unloadedPage = PAGE_IDS.find((page) => !pageSettings[page].state.get().loaded);
      if (unloadedPage) throw new Error(`les réglages de la page ${unloadedPage} ne sont pas chargés`);
      // An unusable field, which a hosted API may hold, would have the whole export refused on import.
      return (await loadPresets(store, await store.listPresets())).map((preset) => {
        const { whole, unusable } = parseSettings(preset.settings);
        return unusable.length > 0 ? { ...preset, settings: whole } : preset;
      });
    } catch (error) {
      say(`Export impossible : ${toSentenceEnd(describeError(error))}`, 'error');
      onFailure();
      return null;
    }
  }

  const readLatestPresets = useLatest(readPresets);
  useEffect(() => {
    let isCurrent = true;
    void readLatestPresets().then((presets) => {
      if (isCurrent && presets) setFetched({ presets, list });
    });
    return () => {
      isCurrent = false;
    };
  }, [list, readLatestPresets]);

  async function downloadExport() {
    const presets = await readPresets();
    if (!presets) return;
    const latestStates = { 1: pageSettings[1].state.get(), 2: pageSettings[2].state.get() };
    download(writeBundle(createBundle(presets, latestStates, scripts)));
  }

  if (PAGE_IDS.some((page) => scripts[page] === undefined))
    return <p className="hint">Lecture des conduites…</p>;
  if (fetched?.list !== list) return <p className="hint">Lecture des presets…</p>;
  return (
    <>
      <CopyField
        label="Export à copier"
        value={writeBundle(createBundle(fetched.presets, states, scripts))}
        rows={4}
      />
      {/* In OBS, downloads do nothing. */}
      {!isInsideObs() && (
        <button type="button" onClick={downloadExport}>
          Télécharger le fichier
        </button>
      )}
    </>
  );
}
