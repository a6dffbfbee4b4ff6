import { useId, useState } from 'react';
import { causeOf } from '../../shared/failure';
import { parseSettings } from '../../shared/settings/parse';
import { isEmptyPatch } from '../../shared/settings/patch';
import { decodeText } from '../../shared/text/decode';
import { insideObs } from '../addresses';
import { CopyField } from '../controls/CopyField';
import { Fold } from '../controls/Panel';
import type { PresetList } from '../presets/use-preset-list';
import { useEditor } from '../state/context';
import { count, ending, quoted } from '../wording';
import { planImport, readBundle, writeBundle } from './bundle';
import { loadPresets, savePresets } from './presets';

const MAX_FILE_BYTES = 20 * 1024 * 1024;

function Plan({ plan }: { plan: ReturnType<typeof planImport> }) {
  const { added, replaced, entries, masked } = plan;
  return (
    <ul>
      {added.length > 0 && <li>{`Ajouter ${count(added.length, 'preset')} : ${quoted(added)}`}</li>}
      {replaced.length > 0 && (
        <li>{`Remplacer ${count(replaced.length, 'preset')} : ${quoted(replaced)}`}</li>
      )}
      {entries.added > 0 && <li>Ajouter {count(entries.added, 'entrée')} au glossaire</li>}
      {entries.replaced > 0 && <li>Remplacer {count(entries.replaced, 'entrée')} du glossaire</li>}
      {masked.length > 0 && <li>Ajouter {count(masked.length, 'mot masqué', 'mots masqués')}</li>}
    </ul>
  );
}

function download(text: string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = 'surtitre-export.json';
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function TransferPanel({ list }: { list: PresetList }) {
  const { services, page, drafts, loaded, settings, edit, ask, say } = useEditor();
  const { store } = services;
  const id = useId();
  const [exported, setExported] = useState('');
  const [pasted, setPasted] = useState('');
  // In OBS, downloads do nothing and a file input can crash it.
  const hasFiles = !insideObs();

  async function exportAll() {
    try {
      // An unusable field, which a hosted API may hold, would have the whole export refused on import.
      const presets = (await loadPresets(store, await store.listPresets())).map((preset) => {
        const { whole, unusable } = parseSettings(preset.settings);
        return unusable.length > 0 ? { ...preset, settings: whole } : preset;
      });
      const { glossary = [], masked = [] } = settings.show;
      setExported(writeBundle({ presets, glossary, masked }));
    } catch (error) {
      say(`Export impossible : ${ending(causeOf(error))}`, 'error');
    }
  }

  async function importFrom(read: () => Promise<string> | string) {
    try {
      const bundle = readBundle(await read());
      const plan = planImport(bundle, await store.listPresets(), settings.show);
      const changesShow = !isEmptyPatch(plan.show);
      if (bundle.presets.length === 0 && !changesShow)
        return say('Cet export n’apporte rien de nouveau.', 'warning');
      const tooLarge = drafts[page].refusalOf({ show: plan.show });
      if (tooLarge) return say(tooLarge, 'error');
      if ((await ask({ title: 'Cet import va :', detail: <Plan plan={plan} /> })) === null) return;
      await savePresets(store, page, bundle.presets, plan.replaced).finally(list.refresh);
      if (changesShow && !edit({ show: plan.show })) return;
      setPasted('');
      say('Import terminé.');
    } catch (error) {
      say(`Import refusé : ${ending(causeOf(error))}`, 'error');
    }
  }

  async function readFile(file: File) {
    if (file.size > MAX_FILE_BYTES) throw new Error('ce fichier dépasse 20 Mio');
    return decodeText(new Uint8Array(await file.arrayBuffer()));
  }

  return (
    <Fold title="Export et import" disabled={!loaded} onToggle={() => setExported('')}>
      <p className="hint">Tous les presets, avec le glossaire et les mots masqués de cette page.</p>
      <button type="button" onClick={exportAll}>
        Exporter
      </button>
      {exported && <CopyField label="Export à copier" value={exported} rows={4} />}
      {exported && hasFiles && (
        <button type="button" onClick={() => download(exported)}>
          Télécharger le fichier
        </button>
      )}
      <div className="field">
        <label htmlFor={id}>Collez ici un export</label>
        <textarea id={id} rows={3} value={pasted} onChange={({ target }) => setPasted(target.value)} />
      </div>
      <div className="buttons">
        <button type="button" disabled={!pasted.trim()} onClick={() => importFrom(() => pasted)}>
          Importer
        </button>
        {hasFiles && (
          <button type="button" onClick={() => document.getElementById(`${id}file`)?.click()}>
            Ouvrir un fichier…
          </button>
        )}
      </div>
      {hasFiles && (
        <input
          id={`${id}file`}
          type="file"
          hidden
          accept=".json,.txt"
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) void importFrom(() => readFile(file));
            target.value = '';
          }}
        />
      )}
    </Fold>
  );
}
