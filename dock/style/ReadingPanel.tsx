import type { Drafts } from '../../shared/settings/schema';
import { decimal } from '../base/wording';
import { Select } from '../controls/Choice';
import { Fold } from '../controls/Panel';
import { Slider } from '../controls/Slider';
import { useEditor } from '../state/context';

/** The slider's first step, just under the slowest pace, turns it off. */
const PACES = { min: 9, max: 30, step: 1 };

const DRAFTS: { value: Drafts; label: string; hint: string }[] = [
  { value: 'live', label: 'Immédiat', hint: 'Chaque mot s’affiche aussitôt, même s’il doit changer.' },
  { value: 'steady', label: 'Stabilisé', hint: 'Un mot s’affiche une fois resté 2 s sans changer.' },
  { value: 'none', label: 'Jamais', hint: 'Une ligne ne s’affiche qu’une fois terminée.' },
];

export function ReadingPanel() {
  const { settings, loaded, edit } = useEditor();
  const { pace = 0, drafts = 'live' } = settings.extras;
  return (
    <Fold title="Rythme et texte provisoire" id="rythme" disabled={!loaded}>
      <Slider
        name="extras.pace"
        label="Rythme de lecture"
        range={PACES}
        value={pace || PACES.min}
        shown={pace ? `${decimal(pace)} cps` : 'aucun'}
        onChange={(value) =>
          edit({ extras: { pace: value > PACES.min ? value : undefined } }, { control: 'pace' })
        }
      />
      <p className="hint">
        En caractères par seconde : aucune ligne ne part avant d’avoir pu être lue. La valeur usuelle est 20.
      </p>
      <Select
        name="extras.drafts"
        label="Texte provisoire"
        options={DRAFTS.map(({ value, label }) => [value, label])}
        value={drafts}
        onChange={(chosen) =>
          edit({ extras: { drafts: DRAFTS.find(({ value }) => value === chosen)?.value } })
        }
      />
      <p className="hint">{DRAFTS.find(({ value }) => value === drafts)?.hint}</p>
    </Fold>
  );
}
