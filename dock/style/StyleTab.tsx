import { PAGES } from '../../shared/base/pages';
import { COMMANDS } from '../../shared/show/commands/commands';
import { sampleLines } from '../preview/sample';
import { useEditor } from '../state/context';
import { ExtrasPanels } from './ExtrasPanels';
import { JsonView } from './presets/JsonView';
import { PresetsPanel } from './presets/PresetsPanel';
import type { PresetList } from './presets/use-preset-list';
import { StylePanels } from './StylePanels';
import { Templates } from './templates/Thumbnails';
import './style.css';

/** The specification's editor, whole, and what Surtitre adds to a look. */
export function StyleTab({ presets }: { presets: PresetList }) {
  const { page, loaded, whole, settings, run } = useEditor();
  const showSample = () => run(COMMANDS.message(sampleLines(settings.currentLang).join('\n')));
  return (
    <div className="stack">
      <h1>{PAGES[page].title}</h1>
      <Templates />
      <div className="panels">
        <StylePanels key={page} />
        <PresetsPanel list={presets} />
      </div>
      <ExtrasPanels />
      <button
        type="button"
        disabled={!loaded}
        title="Met un exemple à l’antenne, comme un message"
        onClick={showSample}
      >
        Texte d’exemple
      </button>
      <JsonView whole={loaded ? whole : null} />
    </div>
  );
}
