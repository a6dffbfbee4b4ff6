import { type KeyboardEvent, useRef, useState } from 'react';
import * as v from 'valibot';
import { createSlot } from '../../../shared/base/slot';
import { Checkbox, Select } from '../../controls/Choice';
import { Fold, Panel } from '../../controls/Panel';
import { useEditor } from '../../state/context';
import { usePresetActions } from './use-preset-actions';
import type { PresetList } from './use-preset-list';

/** A checkbox's state, stored: OBS may reload a dock, and a box that came back unticked could put a preset on air. */
function useStoredFlag(name: string): [boolean, (value: boolean) => void] {
  const [slot] = useState(() => createSlot(name, v.boolean()));
  const [value, setValue] = useState(() => slot.tryRead() ?? false);
  function set(next: boolean) {
    setValue(next);
    slot.tryWrite(next);
  }
  return [value, set];
}

export function PresetsPanel({ list }: { list: PresetList }) {
  const { loaded } = useEditor();
  const [styleOnly, setStyleOnly] = useStoredFlag('style-only');
  const [browsing, setBrowsing] = useStoredFlag('browse-presets');
  const { selected, isModified, selectOnly, load, save, rename, remove } = usePresetActions(list, styleOnly);
  const options = (list.names ?? []).map((name): [string, string] => [name, name]);
  const isLoaded = selected?.look !== undefined;
  const canLoad = isModified || !isLoaded;

  // On a closed select, each arrow key fires a change. Such a change only selects a name, and Enter loads it.
  const isStepping = useRef(false);
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && selected && !isLoaded) {
      event.preventDefault();
      return void load(selected.name);
    }
    isStepping.current = event.key !== 'Enter';
    setTimeout(() => {
      isStepping.current = false;
    });
  }

  return (
    <Panel title="Presets" id="presets" disabled={!loaded}>
      <Select
        name="preset"
        label="Preset"
        value={selected?.name ?? ''}
        options={[['', 'Choisir un preset…'], ...options]}
        onKeyDown={onKeyDown}
        onChange={(name) => (browsing || isStepping.current ? selectOnly(name) : load(name))}
      />
      <Checkbox
        name="styleOnly"
        label="Style seulement"
        help="Charger un preset ne touche ni aux langues ni à l’affichage"
        checked={styleOnly}
        onChange={setStyleOnly}
      />
      {selected && (
        <div className="buttons">
          <button type="button" onClick={() => rename(selected)}>
            Renommer
          </button>
          <button type="button" onClick={() => remove(selected)}>
            Supprimer
          </button>
          {canLoad && (
            <button type="button" onClick={() => load(selected.name)}>
              {isLoaded ? 'Recharger' : 'Charger'}
            </button>
          )}
        </div>
      )}
      {selected && canLoad && (
        <p className="hint" data-tone="warning">
          {selected.wasReplaced && 'Ce preset a été remplacé ailleurs. '}
          {isLoaded ? 'Modifié : le style diffère de ce preset.' : 'Ce preset n’est pas chargé.'}
        </p>
      )}
      <button type="button" onClick={save}>
        Enregistrer comme preset
      </button>
      {options.length > 0 && (
        <Fold title="Ranger les presets" note={browsing && 'sans charger'}>
          <Checkbox
            name="browsing"
            label="Choisir sans charger"
            help="Pour renommer ou supprimer un preset sans le mettre à l’antenne"
            checked={browsing}
            onChange={setBrowsing}
          />
        </Fold>
      )}
    </Panel>
  );
}
