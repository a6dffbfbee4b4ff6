import { fillsPage } from '../../overlay/view/look';
import { LANGUAGES } from '../../shared/pages';
import { isKeyColor } from '../../shared/settings/css';
import { DEFAULT_MARGIN, type Extras, RANGES } from '../../shared/settings/schema';
import { Checkbox, Select } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { Slider } from '../controls/Slider';
import { useEditor } from '../state/context';
import { decimal } from '../wording';
import { ReadingPanel } from './ReadingPanel';

const POSITIONS: [string, string][] = [
  ['bottom', 'En bas'],
  ['top', 'En haut'],
];

/** The fields beyond the specification. */
export function ExtrasPanels() {
  const { settings, loaded, edit } = useEditor();
  const {
    position = 'bottom',
    margin = DEFAULT_MARGIN,
    rollUp = false,
    clearAfter = 0,
    secondLang = '',
  } = settings.extras;
  const { delay = 0 } = settings.show;
  const set = (extras: Extras, control?: string) => edit({ extras }, control);
  return (
    <>
      <Fold title="Position et défilement" disabled={!loaded}>
        <Select
          name="extras.position"
          label="Position"
          options={POSITIONS}
          value={position}
          onChange={(value) => set({ position: value === 'top' ? 'top' : 'bottom' })}
        />
        <Slider
          name="extras.margin"
          label="Marge"
          range={RANGES.margin}
          value={margin}
          shown={`${decimal(margin)} %`}
          onChange={(value) => set({ margin: value }, 'margin')}
        />
        <Checkbox
          name="extras.fillPage"
          label="Étendre le fond à toute la page"
          checked={fillsPage(settings)}
          // Set back to what the colour does by itself, the override goes, or « Vert » would no longer fill.
          onChange={(fill) =>
            set({ fillPage: fill === isKeyColor(settings.backgroundColor) ? undefined : fill })
          }
        />
        <Checkbox
          name="extras.rollUp"
          label="Faire glisser les nouvelles lignes"
          checked={rollUp}
          onChange={(value) => set({ rollUp: value })}
        />
      </Fold>
      <ReadingPanel />
      <Fold title="Silence, retard et seconde langue" disabled={!loaded}>
        <Slider
          name="extras.clearAfter"
          label="Silence"
          range={RANGES.clearAfter}
          value={clearAfter}
          shown={clearAfter ? `${decimal(clearAfter)} s` : 'jamais'}
          onChange={(value) => set({ clearAfter: value }, 'clearAfter')}
        />
        <p className="hint">Le texte quitte l’écran après ce temps sans changement.</p>
        <Slider
          name="show.delay"
          label="Retard"
          range={RANGES.delay}
          value={delay}
          shown={`${decimal(delay)} s`}
          onChange={(value) => edit({ show: { delay: value } }, 'delay')}
        />
        <p className="hint">Pour caler le texte sur une vidéo retardée.</p>
        <Select
          name="extras.secondLang"
          label="Seconde langue"
          options={[['', 'Aucune'], ...Object.entries(LANGUAGES)]}
          value={secondLang}
          onChange={(value) => set({ secondLang: value || undefined })}
        />
      </Fold>
    </>
  );
}
