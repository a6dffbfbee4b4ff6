import { useState } from 'react';
import { shownLanguages } from '../../shared/show/take-back/clear';
import { Fold } from '../controls/Panel';
import { useEditor } from '../state/context';
import { CueList } from './CueList';
import { Loader } from './Loader';
import { Transport } from './Transport';
import { useScript } from './use-script';
import { languageGap } from './wording';
import './script.css';

export function ScriptPanel() {
  const { services, page, loaded, onAir } = useEditor();
  const script = useScript(page);
  const [open, setOpen] = useState(false);
  const gap = script && languageGap(script.languages, shownLanguages(onAir));
  return (
    <Fold title="Conduite" id="conduite" disabled={!loaded} open={Boolean(script)} onToggle={setOpen}>
      {script && (
        <>
          <Transport script={script} />
          <CueList key={script.id} script={script} />
        </>
      )}
      {gap && (
        <p className="hint" data-tone="warning">
          {gap}
        </p>
      )}
      <Loader present={script} offersFile={open} />
      {!services.scripts.plays && (
        <p className="hint">
          Avec une API hébergée, la conduite reste dans ce navigateur. Seule la réplique en cours est envoyée,
          avec jusqu’à 5 s de retard, et il n’y a pas de lecture minutée.
        </p>
      )}
    </Fold>
  );
}
