import { PAGES } from '../../shared/base/pages';
import { COMMANDS } from '../../shared/show/commands/commands';
import { listSampleLines } from '../preview/sample';
import { useEditor } from '../state/context';
import { ExtrasPanels } from './ExtrasPanels';
import { JsonView } from './presets/JsonView';
import { PresetsPanel } from './presets/PresetsPanel';
import type { PresetList } from './presets/use-preset-list';
import { StylePanels } from './StylePanels';
import { TemplateButtons } from './templates/TemplateButtons';
import './style.css';

/** The « Style » tab: all the fields of the specification's editor, and those that Surtitre adds. */
export function StyleTab({ presets }: { presets: PresetList }) {
  const { page, loaded, whole, settings, run } = useEditor();
  const showSample = () => run(COMMANDS.message(listSampleLines(settings.currentLang).join('\n')));
  return (
    <div className="stack">
      <h1>{PAGES[page].title}</h1>
      <TemplateButtons />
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
