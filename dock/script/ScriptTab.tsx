import { shownLanguages } from '../../shared/show/take-back/clear';
import { Fold } from '../controls/Panel';
import { useCorrections } from '../controls/use-corrections';
import { useEditor } from '../state/context';
import { CueList } from './CueList';
import { Loader } from './Loader';
import { Transport } from './Transport';
import { useScript } from './use-script';
import { languageGap } from './wording';
import './script.css';

export function ScriptTab() {
  const { page, loaded, onAir } = useEditor();
  const script = useScript(page);
  // They outlast a visit to the other page.
  const corrections = useCorrections<number>();
  const gap = script && languageGap(script.languages, shownLanguages(onAir));
  return (
    <fieldset className="fill" disabled={!loaded}>
      {script && <CueList key={`${page}:${script.id}`} script={script} corrections={corrections} />}
      {gap && (
        <p className="hint" data-tone="warning">
          {gap}
        </p>
      )}
      {script && <Transport script={script} />}
      <Fold
        title={script ? 'Charger une autre conduite' : 'Charger une conduite'}
        id="loader"
        open={script === null}
      >
        <Loader present={script} />
      </Fold>
    </fieldset>
  );
}
