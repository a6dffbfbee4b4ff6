import {
  DEFAULT_MARGIN,
  DEFAULT_RAISED_MARGIN,
  type Drafts,
  type Extras,
  RANGES,
} from '../../shared/settings/schema';
import { formatDecimal } from '../base/wording';
import { Checkbox, Select } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { Slider } from '../controls/Slider';
import { useEditor } from '../state/context';

/** The slider's first step, just under the slowest pace, turns it off. */
const PACE_RANGE = { min: 9, max: 30, step: 1 };
const DRAFT_OPTIONS: [Drafts, string][] = [
  ['live', 'Immédiat'],
  ['steady', 'Stabilisé'],
  ['none', 'Jamais'],
];
const POSITION_OPTIONS: [string, string][] = [
  ['bottom', 'En bas'],
  ['top', 'En haut'],
];

/** The panels for `settings.extras`: the fields that Surtitre adds to those of the specification. */
export function ExtrasPanels() {
  const { settings, loaded, edit } = useEditor();
  const {
    position = 'bottom',
    margin = DEFAULT_MARGIN,
    raisedMargin = DEFAULT_RAISED_MARGIN,
    rollUp = false,
    clearAfter = 0,
    pace = 0,
    drafts = 'live',
  } = settings.extras;
  const setExtras = (extras: Extras, control?: string) => edit({ extras }, { control });
  return (
    <>
      <Fold
        title="Position et défilement"
        note={position === 'top' ? 'en haut' : 'en bas'}
        disabled={!loaded}
      >
        <Select
          name="extras.position"
          label="Position"
          options={POSITION_OPTIONS}
          value={position}
          onChange={(value) => setExtras({ position: value === 'top' ? 'top' : 'bottom' })}
        />
        <Slider
          name="extras.margin"
          label="Marge"
          range={RANGES.margin}
          value={margin}
          shown={`${formatDecimal(margin)} %`}
          onChange={(value) => setExtras({ margin: value }, 'margin')}
        />
        <Slider
          name="extras.raisedMargin"
          label="Texte relevé"
          help="La marge après « Relever »"
          range={RANGES.raisedMargin}
          value={raisedMargin}
          shown={`${formatDecimal(raisedMargin)} %`}
          onChange={(value) => setExtras({ raisedMargin: value }, 'raisedMargin')}
        />
        <Checkbox
          name="extras.rollUp"
          label="Faire glisser les nouvelles lignes"
          checked={rollUp}
          onChange={(value) => setExtras({ rollUp: value })}
        />
      </Fold>
      <Fold title="Rythme et silence" note={pace > 0 && `${formatDecimal(pace)} cps`} disabled={!loaded}>
        <Slider
          name="extras.pace"
          label="Rythme de lecture"
          help="En caractères par seconde : aucune ligne ne part avant d’avoir pu être lue. La valeur usuelle est 20."
          range={PACE_RANGE}
          value={pace || PACE_RANGE.min}
          shown={pace ? `${formatDecimal(pace)} cps` : 'aucun'}
          onChange={(value) => setExtras({ pace: value > PACE_RANGE.min ? value : undefined }, 'pace')}
        />
        <Select
          name="extras.drafts"
          label="Texte provisoire"
          help="Immédiat : chaque mot aussitôt. Stabilisé : une fois resté 2 s sans changer. Jamais : une fois la ligne terminée."
          options={DRAFT_OPTIONS}
          value={drafts}
          onChange={(chosen) => setExtras({ drafts: DRAFT_OPTIONS.find(([value]) => value === chosen)?.[0] })}
        />
        <Slider
          name="extras.clearAfter"
          label="Silence"
          help="Le texte quitte l’écran après ce temps sans changement."
          range={RANGES.clearAfter}
          value={clearAfter}
          shown={clearAfter ? `${formatDecimal(clearAfter)} s` : 'jamais'}
          onChange={(value) => setExtras({ clearAfter: value }, 'clearAfter')}
        />
      </Fold>
    </>
  );
}
