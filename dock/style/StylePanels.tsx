import { Minus, Plus } from 'lucide-react';
import { PAGES } from '../../shared/base/pages';
import { Checkbox } from '../controls/Choice';
import { IconButton } from '../controls/IconButton';
import { Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { BackgroundPanel } from './BackgroundPanel';
import { FontField } from './FontField';
import { StyleCheckbox, StyleColor, StyleLength, StyleSelect, StyleSlider } from './fields';
import { LanguagePanel } from './LanguagePanel';

const ALIGNMENTS: [string, string][] = [
  ['left', 'À gauche'],
  ['center', 'Centré'],
  ['justify', 'Justifié'],
];

function LineCount() {
  const { settings, edit } = useEditor();
  const { lineClamp } = settings;
  return (
    <div className="row">
      <span>Lignes visibles</span>
      <IconButton
        className=""
        icon={Minus}
        label="Une ligne de moins"
        onClick={() => {
          if (lineClamp > 1) void edit({ lineClamp: lineClamp - 1 });
        }}
      />
      <span className="line-count" aria-live="polite">
        {lineClamp}
      </span>
      <IconButton
        className=""
        icon={Plus}
        label="Une ligne de plus"
        onClick={() => edit({ lineClamp: lineClamp + 1 })}
      />
    </div>
  );
}

/** The specification's fieldsets. */
export function StylePanels() {
  const { page, loaded, settings, edit } = useEditor();
  return (
    <>
      <Panel title="Texte" disabled={!loaded}>
        <FontField />
        <StyleLength name="fontSize" label="Taille" unit="vw" />
        <StyleColor name="color" of="du texte" />
      </Panel>
      <Panel title="Style" disabled={!loaded}>
        <div className="buttons">
          <StyleCheckbox name="bold" label="Gras" />
          <StyleCheckbox name="italic" label="Italique" />
        </div>
        <StyleSelect name="align" label="Alignement" options={ALIGNMENTS} />
      </Panel>
      <Panel title="Contour" disabled={!loaded}>
        <StyleSlider name="strokeWidth" label="Épaisseur" />
        <StyleColor name="strokeColor" of="du contour" />
      </Panel>
      <Panel title={PAGES[page].zoneLegend} disabled={!loaded}>
        <StyleLength name="maxWidth" label="Largeur" unit="%" />
        <StyleLength name="height" label="Hauteur" unit="vw" />
        <LineCount />
        <Checkbox
          name="extras.portrait"
          label="Aperçu vertical (9:16)"
          help="Pour une source de 1080 × 1920. Rien ne change à l’antenne."
          checked={settings.extras.portrait === true}
          onChange={(portrait) => edit({ extras: { portrait: portrait || undefined } })}
        />
      </Panel>
      <BackgroundPanel />
      <Panel title="Fond global" disabled={!loaded}>
        <StyleCheckbox name="backgroundEnabled" label="Activer le fond global" />
        <StyleColor name="backgroundColorsubstitle" of="du fond global" />
        <StyleSlider name="backgroundColorsubstitleOpacity" label="Opacité" />
      </Panel>
      <Panel title="Surlignage" disabled={!loaded}>
        <StyleCheckbox name="highlight" label="Activer le surlignage" />
        <StyleColor name="highlightColor" of="du surlignage" />
        <StyleSlider name="highlightOpacity" label="Opacité" />
      </Panel>
      <LanguagePanel />
      <Panel title="Affichage" disabled={!loaded}>
        <StyleCheckbox name="hideSubtitles" label="Masquer les sous-titres" />
        {PAGES[page].hasOpacity && <StyleSlider name="opacity" label="Opacité générale" />}
      </Panel>
    </>
  );
}
