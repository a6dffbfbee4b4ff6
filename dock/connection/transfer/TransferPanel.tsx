import { useId, useState } from 'react';
import { decodeText } from '../../../shared/text/files/decode';
import { FileButton } from '../../controls/FileButton';
import { Fold } from '../../controls/Panel';
import { useEditor } from '../../state/context';
import type { PresetList } from '../../style/presets/use-preset-list';
import { Export } from './Export';
import { useImport } from './use-import';

const MAX_FILE_BYTES = 20 * 1024 * 1024;

async function readFile(file: File) {
  if (file.size > MAX_FILE_BYTES) throw new Error('ce fichier dépasse 20 Mio');
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

export function TransferPanel({ list }: { list: PresetList }) {
  const { tab, loaded } = useEditor();
  const id = useId();
  /** Counts the presses of « Exporter »; 0 while no export shows. */
  const [exportCount, setExportCount] = useState(0);
  const [pasted, setPasted] = useState('');
  const importFrom = useImport(list);

  function onToggle(isOpen: boolean) {
    if (!isOpen) setExportCount(0);
  }

  async function importPasted() {
    if (await importFrom(() => pasted)) setPasted('');
  }

  return (
    <Fold title="Export et import" id="export" disabled={!loaded} onToggle={onToggle}>
      <button
        type="button"
        title="Les presets et, pour les deux pages, le style, les listes et la conduite"
        onClick={() => setExportCount(exportCount + 1)}
      >
        Exporter
      </button>
      {exportCount > 0 && <Export key={exportCount} list={list} onFailure={() => setExportCount(0)} />}
      <div className="field">
        <label htmlFor={id}>Collez ici un export</label>
        <textarea id={id} rows={3} value={pasted} onChange={({ target }) => setPasted(target.value)} />
      </div>
      <div className="buttons">
        <button type="button" disabled={!pasted.trim()} onClick={importPasted}>
          Importer
        </button>
        {tab === 'connexion' && (
          <FileButton accept=".json,.txt" onFile={(file) => importFrom(() => readFile(file))} />
        )}
      </div>
    </Fold>
  );
}
