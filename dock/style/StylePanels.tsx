import { Minus, Plus } from 'lucide-react';
import { PAGES } from '../../shared/base/pages';
import { Checkbox } from '../controls/Choice';
import { IconButton } from '../controls/IconButton';
import { Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { BackgroundPanel } from './BackgroundPanel';
import { FontField } from './FontField';
import { Amount, Color, Flag, Length, Pick } from './fields';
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
        onClick={() => lineClamp > 1 && edit({ lineClamp: lineClamp - 1 })}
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
  const waiting = !loaded;
  return (
    <>
      <Panel title="Texte" disabled={waiting}>
        <FontField />
        <Length name="fontSize" label="Taille" unit="vw" />
        <Color name="color" of="du texte" />
      </Panel>
      <Panel title="Style" disabled={waiting}>
        <div className="buttons">
          <Flag name="bold" label="Gras" />
          <Flag name="italic" label="Italique" />
        </div>
        <Pick name="align" label="Alignement" options={ALIGNMENTS} />
      </Panel>
      <Panel title="Contour" disabled={waiting}>
        <Amount name="strokeWidth" label="Épaisseur" />
        <Color name="strokeColor" of="du contour" />
      </Panel>
      <Panel title={PAGES[page].zoneLegend} disabled={waiting}>
        <Length name="maxWidth" label="Largeur" unit="%" />
        <Length name="height" label="Hauteur" unit="vw" />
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
      <Panel title="Fond global" disabled={waiting}>
        <Flag name="backgroundEnabled" label="Activer le fond global" />
        <Color name="backgroundColorsubstitle" of="du fond global" />
        <Amount name="backgroundColorsubstitleOpacity" label="Opacité" />
      </Panel>
      <Panel title="Surlignage" disabled={waiting}>
        <Flag name="highlight" label="Activer le surlignage" />
        <Color name="highlightColor" of="du surlignage" />
        <Amount name="highlightOpacity" label="Opacité" />
      </Panel>
      <LanguagePanel />
      <Panel title="Affichage" disabled={waiting}>
        <Flag name="hideSubtitles" label="Masquer les sous-titres" />
        {PAGES[page].hasOpacity && <Amount name="opacity" label="Opacité générale" />}
      </Panel>
    </>
  );
}
