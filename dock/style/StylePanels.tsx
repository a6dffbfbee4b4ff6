import { LANGUAGES, PAGES } from '../../shared/pages';
import { FONTS } from '../../shared/settings/schema';
import { Panel } from '../controls/Panel';
import { useEditor } from '../state/context';
import { languageName } from '../wording';
import { Amount, Color, Flag, Length, Pick } from './fields';
import { keyWarning } from './key-warning';

const ALIGNMENTS: [string, string][] = [
  ['left', 'À gauche'],
  ['center', 'Centré'],
  ['justify', 'Justifié'],
];

const BACKGROUNDS = {
  Transparent: { backgroundColor: 'transparent' },
  Vert: { backgroundColor: '#00ff00', backgroundColorOpacity: 1 },
  Bleu: { backgroundColor: '#0000ff', backgroundColorOpacity: 1 },
};

function LineCount() {
  const { settings, edit } = useEditor();
  const { lineClamp } = settings;
  return (
    <div className="row">
      <span>Lignes visibles</span>
      <button
        type="button"
        aria-label="Une ligne de moins"
        onClick={() => lineClamp > 1 && edit({ lineClamp: lineClamp - 1 })}
      >
        −
      </button>
      <span className="value" style={{ textAlign: 'center' }} aria-live="polite">
        {lineClamp}
      </span>
      <button type="button" aria-label="Une ligne de plus" onClick={() => edit({ lineClamp: lineClamp + 1 })}>
        +
      </button>
    </div>
  );
}

/** The specification's fieldsets. */
export function StylePanels() {
  const { page, loaded, settings, onAir, edit } = useEditor();
  const waiting = !loaded;
  const spoiledKey = keyWarning(settings, page);
  return (
    <>
      <Panel title="Texte" disabled={waiting}>
        <Pick name="fontFamily" label="Police" options={FONTS.map((font) => [font, font])} />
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
        <Length name="maxWidth" label="Largeur" unit="%" typed />
        <Length name="height" label="Hauteur" unit="vw" typed />
        <LineCount />
      </Panel>
      <Panel title="Fond" disabled={waiting}>
        <Color name="backgroundColor" of="du fond" />
        <div className="buttons">
          {Object.entries(BACKGROUNDS).map(([label, patch]) => (
            <button key={label} type="button" onClick={() => edit(patch)}>
              {label}
            </button>
          ))}
        </div>
        <Amount name="backgroundColorOpacity" label="Opacité" />
        {spoiledKey && (
          <p className="hint" data-tone="warning">
            {spoiledKey}
          </p>
        )}
      </Panel>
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
      <Panel title="Langue" disabled={waiting}>
        <Pick name="currentLang" label="Traduction" options={Object.entries(LANGUAGES)} />
        {loaded && settings.currentLang !== onAir.currentLang && (
          <p className="hint" data-tone="warning">
            Aucune langue n’est encore enregistrée : la source lit l’{languageName(onAir.currentLang)}. Elle
            passera en {languageName(settings.currentLang)} à la première modification.
          </p>
        )}
      </Panel>
      <Panel title="Affichage" disabled={waiting}>
        <Flag name="hideSubtitles" label="Masquer les sous-titres" />
        {PAGES[page].hasOpacity && <Amount name="opacity" label="Opacité générale" />}
      </Panel>
    </>
  );
}
