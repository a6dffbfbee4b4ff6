import { useMemo, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { createValue } from '../../../shared/base/observable';
import { useValue } from '../../../shared/base/use-value';
import { parseSettings } from '../../../shared/settings/parse';
import { applyPatch } from '../../../shared/settings/patch';
import { extractLook } from '../../../shared/settings/presets';
import { buildOverlayAddress } from '../../base/addresses';
import { toSentenceEnd } from '../../base/wording';
import { useAddToScene } from '../../connection/obs/use-obs';
import { Select } from '../../controls/Choice';
import { CopyField } from '../../controls/CopyField';
import { Fold } from '../../controls/Panel';
import { findPageSize } from '../../preview/page-size';
import { useEditor } from '../../state/context';
import { useLanguages } from '../../state/use-languages';
import type { PresetList } from '../../style/presets/use-preset-list';
import { TEMPLATES } from '../../style/templates/templates';

const NO_PRESET = createValue(null);

export function NewVariant({ presets }: { presets: PresetList }) {
  const { services, page, settings, whole, say } = useEditor();
  const { store } = services;
  const [chosenLook, setChosenLook] = useState('');
  const [lang, setLang] = useState('');
  const addToScene = useAddToScene();
  const names = presets.names ?? [];
  const look = names.includes(chosenLook) ? chosenLook : '';
  const preset = useValue(useMemo(() => (look ? store.followPreset(look) : NO_PRESET), [store, look]));
  const { extras } = preset ? parseSettings(preset).settings : settings;
  const { width, height } = findPageSize(extras);
  const variant = { look: look || undefined, lang: lang || undefined };
  const templates = presets.names ? TEMPLATES.filter(({ name }) => !names.includes(name)) : [];

  /** Choosing a template saves it as a preset, without putting it on air on this page first. */
  async function chooseLook(name: string) {
    const template = templates.find((each) => each.name === name);
    try {
      if (template && !(await store.listPresets()).includes(name)) {
        await store.savePreset(
          name,
          extractLook(applyPatch({ ...whole, hideSubtitles: false }, template.patch)),
        );
        say(`Preset « ${name} » créé, d’après le modèle.`);
      }
      if (template) await presets.refresh();
      setChosenLook(name);
    } catch (error) {
      say(`Preset « ${name} » non créé : ${toSentenceEnd(describeError(error))}`, 'error');
    }
  }

  return (
    <Fold title="Ajouter une image">
      <Select
        name="variant.look"
        label="Preset"
        help="L’image garde le texte de cette page, ses masquages, ses corrections et sa conduite."
        value={look}
        options={[
          ['', 'Le style de la page'],
          ...names.map((name): [string, string] => [name, name]),
          ...templates.map(({ name }): [string, string] => [name, `Créer d’après « ${name} »`]),
        ]}
        onChange={chooseLook}
      />
      <Select
        name="variant.lang"
        label="Texte en"
        value={lang}
        options={[['', 'La langue de la page'], ...useLanguages()]}
        onChange={setLang}
      />
      {!look && !lang && <p className="hint">Choisissez un preset, une langue, ou les deux.</p>}
      {(look || lang) && preset !== undefined && (
        <>
          <button
            type="button"
            className="primary"
            onClick={() => addToScene({ variant, isPortrait: extras.portrait })}
          >
            Ajouter à la scène
          </button>
          <CopyField
            label={`Ou son URL, pour une source de ${width} × ${height}`}
            value={buildOverlayAddress(page, variant).url}
          />
        </>
      )}
    </Fold>
  );
}
