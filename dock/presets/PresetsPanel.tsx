import { Select } from '../controls/Choice';
import { Panel } from '../controls/Panel';
import { RestoreOffer } from '../obs/BackupNotice';
import { useEditor } from '../state/context';
import { usePresetActions } from './use-preset-actions';
import type { PresetList } from './use-preset-list';

export function PresetsPanel({ list }: { list: PresetList }) {
  const { loaded, whole } = useEditor();
  const { selected, differs, load, save, rename, remove } = usePresetActions(list);
  const options = (list.names ?? []).map((name): [string, string] => [name, name]);
  return (
    <Panel title="Presets" disabled={!loaded}>
      <button type="button" onClick={save}>
        Enregistrer comme preset
      </button>
      <Select
        name="preset"
        label="Charger"
        value={selected?.name ?? ''}
        options={[['', 'Choisir un preset…'], ...options]}
        onChange={load}
      />
      {selected && (
        <div className="buttons">
          <button type="button" onClick={() => rename(selected)}>
            Renommer
          </button>
          <button type="button" onClick={() => remove(selected)}>
            Supprimer
          </button>
          {differs && (
            <button type="button" onClick={() => load(selected.name)}>
              Recharger
            </button>
          )}
        </div>
      )}
      {differs && (
        <p className="hint" data-tone="warning">
          Modifié : le style diffère de ce preset.
        </p>
      )}
      <RestoreOffer noPresets={list.names?.length === 0} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre data-json="" tabIndex={0}>
        {loaded ? JSON.stringify(whole, null, 2) : ''}
      </pre>
    </Panel>
  );
}
