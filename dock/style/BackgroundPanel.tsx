import { useRef } from 'react';
import { fillsPage } from '../../overlay/view/look';
import { isKeyColor, isKeyShade } from '../../shared/settings/css';
import { Checkbox } from '../controls/Choice';
import { ColorField } from '../controls/ColorField';
import { Panel } from '../controls/Panel';
import { isKeyed } from '../preview/keyed';
import { useEditor } from '../state/context';
import { StyleSlider } from './fields';
import { findKeyWarning } from './key-warning';

const BACKGROUNDS = {
  Transparent: { backgroundColor: 'transparent' },
  Vert: { backgroundColor: '#00ff00', backgroundColorOpacity: 1 },
  Bleu: { backgroundColor: '#0000ff', backgroundColorOpacity: 1 },
};
/** With no `fillPage`, a key colour fills the page and any other colour does not. */
const DEFAULT_FILL = { extras: { fillPage: undefined } };

export function BackgroundPanel() {
  const { page, loaded, settings, edit, say } = useEditor();
  const { backgroundColor, extras } = settings;
  const wasFillTicked = useRef(false);
  const keyWarning = findKeyWarning(settings, page);

  /**
   * A new colour resets « Étendre le fond »: a black that took over a green's fill would hide the programme.
   * The fill stays if the operator has ticked it here, or only gives a key colour another shade.
   */
  async function setColor(color: string) {
    const staysKey = fillsPage(settings) && isKeyed(settings) && isKeyShade(color);
    const keepsFill = staysKey || (wasFillTicked.current && extras.fillPage === true);
    const fillPage = keepsFill && !isKeyColor(color) ? true : undefined;
    const outcome = await edit(
      { backgroundColor: color, extras: { fillPage } },
      { control: 'backgroundColor' },
    );
    const stopsFilling = fillsPage(settings) && !keepsFill && !isKeyColor(color);
    if (outcome !== 'refused' && stopsFilling)
      say('Le fond ne couvre plus toute la page : cochez « Étendre le fond » pour cela.', 'warning');
  }

  return (
    <Panel title="Fond" disabled={!loaded}>
      <ColorField name="backgroundColor" of="du fond" value={backgroundColor} onChange={setColor} />
      <div className="buttons">
        {Object.entries(BACKGROUNDS).map(([label, patch]) => (
          <button key={label} type="button" onClick={() => edit({ ...patch, ...DEFAULT_FILL })}>
            {label}
          </button>
        ))}
      </div>
      <StyleSlider name="backgroundColorOpacity" label="Opacité" />
      <Checkbox
        name="extras.fillPage"
        label="Étendre le fond à toute la page"
        checked={fillsPage(settings)}
        onChange={(fill) => {
          wasFillTicked.current = fill;
          void edit({ extras: { fillPage: fill === isKeyColor(backgroundColor) ? undefined : fill } });
        }}
      />
      {keyWarning && (
        <p className="hint" data-tone="warning">
          {keyWarning}
        </p>
      )}
    </Panel>
  );
}
