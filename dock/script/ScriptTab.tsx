import type { ReactNode } from 'react';
import { listShownLanguages } from '../../shared/show/take-back/make-clear';
import { Fold } from '../controls/Panel';
import { useCorrections } from '../controls/use-corrections';
import { useEditor, usePageState } from '../state/context';
import { CueList } from './CueList';
import { Loader } from './Loader';
import { Transport } from './Transport';
import { useScript } from './use-script';
import { describeMissingLanguages } from './wording';
import './script.css';

/** `children` are the dock's messages. They show under the list, which shrinks to make room. */
export function ScriptTab({ children }: { children: ReactNode }) {
  const { page, loaded } = useEditor();
  const { onAir } = usePageState();
  const script = useScript(page);
  // Open corrections are kept here, so that they survive a visit to the other page.
  const corrections = useCorrections('cues');
  const languageWarning = script && describeMissingLanguages(script.languages, listShownLanguages(onAir));
  return (
    <div className="fill">
      {script && <CueList key={`${page}:${script.id}`} script={script} corrections={corrections} />}
      {languageWarning && (
        <p className="hint" data-tone="warning">
          {languageWarning}
        </p>
      )}
      {children}
      {script && <Transport script={script} />}
      <Fold
        title={script ? 'Charger une autre conduite' : 'Charger une conduite'}
        id="loader"
        disabled={!loaded}
        open={script === null}
      >
        <Loader present={script} />
      </Fold>
    </div>
  );
}
