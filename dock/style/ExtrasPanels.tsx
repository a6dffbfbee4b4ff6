import { DEFAULT_MARGIN, DEFAULT_RAISED_MARGIN, type Extras, RANGES } from '../../shared/settings/schema';
import { decimal } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { Slider } from '../controls/Slider';
import { useEditor } from '../state/context';
import { useLanguages } from './LanguagePanel';
import { ReadingPanel } from './ReadingPanel';

const BILINGUAL_ROWS = 3;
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
    raisedMargin = DEFAULT_RAISED_MARGIN,
    rollUp = false,
    clearAfter = 0,
    secondLang = '',
  } = settings.extras;
  const { delay = 0 } = settings.show;
  const set = (extras: Extras, control?: string) => edit({ extras }, { control });
  const languages = useLanguages();
  return (
    <>
      <Fold title="Position et défilement" id="position" disabled={!loaded}>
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
        <Slider
          name="extras.raisedMargin"
          label="Texte relevé"
          range={RANGES.raisedMargin}
          value={raisedMargin}
          shown={`${decimal(raisedMargin)} %`}
          onChange={(value) => set({ raisedMargin: value }, 'raisedMargin')}
        />
        <Checkbox
          name="extras.rollUp"
          label="Faire glisser les nouvelles lignes"
          checked={rollUp}
          onChange={(value) => set({ rollUp: value })}
        />
      </Fold>
      <ReadingPanel />
      <Fold title="Silence, retard et seconde langue" id="retard" disabled={!loaded}>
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
          onChange={(value) => edit({ show: { delay: value } }, { control: 'delay' })}
        />
        <p className="hint">Pour relire les lignes avant leur passage, ou suivre une vidéo retardée.</p>
        <Select
          name="extras.secondLang"
          label="Seconde langue"
          options={[['', 'Aucune'], ...languages]}
          value={secondLang}
          onChange={(value) => set({ secondLang: value || undefined })}
        />
        {secondLang && settings.lineClamp > BILINGUAL_ROWS && (
          <p className="hint" data-tone="warning">
            Chaque langue garde la place de ses {settings.lineClamp} lignes visibles, ce qui éloigne le texte
            du bord. Deux ou trois suffisent.
          </p>
        )}
      </Fold>
    </>
  );
}
