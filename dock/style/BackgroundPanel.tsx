import { useRef } from 'react';
import { fillsPage } from '../../overlay/view/look';
import { isKeyColor, isKeyShade } from '../../shared/settings/css';
import { Checkbox } from '../controls/Choice';
import { ColorField } from '../controls/ColorField';
import { Panel } from '../controls/Panel';
import { isKeyed } from '../preview/keyed';
import { useEditor } from '../state/context';
import { Amount } from './fields';
import { keyWarning } from './key-warning';

const BACKGROUNDS = {
  Transparent: { backgroundColor: 'transparent' },
  Vert: { backgroundColor: '#00ff00', backgroundColorOpacity: 1 },
  Bleu: { backgroundColor: '#0000ff', backgroundColorOpacity: 1 },
};
const BY_COLOR = { extras: { fillPage: undefined } };

/**
 * Whether the background fills the page was decided for one colour. Carried over to another, it would
 * cover the programme or spoil a key, so it goes, unless the operator has just ticked it here, or only
 * gives a key another shade.
 */
export function BackgroundPanel() {
  const { page, loaded, settings, edit, say } = useEditor();
  const { backgroundColor, extras } = settings;
  const ticked = useRef(false);
  const spoiledKey = keyWarning(settings, page);

  async function setColor(color: string) {
    const staysKey = fillsPage(settings) && isKeyed(settings) && isKeyShade(color);
    const keeps = staysKey || (ticked.current && extras.fillPage === true);
    const fillPage = (keeps && !isKeyColor(color)) || undefined;
    const outcome = await edit(
      { backgroundColor: color, extras: { fillPage } },
      { control: 'backgroundColor' },
    );
    if (outcome !== 'refused' && fillsPage(settings) && !keeps && !isKeyColor(color))
      say('Le fond ne couvre plus toute la page : cochez « Étendre le fond » pour cela.', 'warning');
  }

  return (
    <Panel title="Fond" disabled={!loaded}>
      <ColorField name="backgroundColor" of="du fond" value={backgroundColor} onChange={setColor} />
      <div className="buttons">
        {Object.entries(BACKGROUNDS).map(([label, patch]) => (
          <button key={label} type="button" onClick={() => edit({ ...patch, ...BY_COLOR })}>
            {label}
          </button>
        ))}
      </div>
      <Amount name="backgroundColorOpacity" label="Opacité" />
      <Checkbox
        name="extras.fillPage"
        label="Étendre le fond à toute la page"
        checked={fillsPage(settings)}
        onChange={(fill) => {
          ticked.current = fill;
          void edit({ extras: { fillPage: fill === isKeyColor(backgroundColor) ? undefined : fill } });
        }}
      />
      {spoiledKey && (
        <p className="hint" data-tone="warning">
          {spoiledKey}
        </p>
      )}
    </Panel>
  );
}
