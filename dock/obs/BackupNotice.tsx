import { useEffect, useState } from 'react';
import { causeOf } from '../../shared/failure';
import { useValue } from '../../shared/use-value';
import { CONNECTION_PANEL_ID } from '../addresses';
import { useEditor } from '../state/context';
import { count, dateTime } from '../wording';
import { useObs } from './use-obs';

function useDecide() {
  const { say } = useEditor();
  const { settle } = useObs();
  return (restore: boolean) => {
    try {
      settle(restore);
      say(
        restore
          ? 'Réglages et presets restaurés depuis OBS.'
          : 'La sauvegarde d’OBS sera remplacée par ces réglages.',
      );
    } catch (error) {
      say(`Restauration impossible : ${causeOf(error)}.`, 'error');
    }
  };
}

/** Asks what to do with a backup that this dock would otherwise overwrite. */
export function BackupNotice() {
  const { backup } = useObs();
  const decide = useDecide();
  if (backup?.kind !== 'foreign') return null;
  const found = backup.backup;
  return (
    <div className="notice stack">
      <p>
        {found
          ? `OBS garde une sauvegarde du ${dateTime(found.savedAt)} (${count(found.content.presets.length, 'preset')}), que ce dock n’a pas.`
          : 'OBS garde une sauvegarde illisible.'}{' '}
        Rien ne la remplace sans votre accord.
      </p>
      <div className="buttons">
        {found && (
          <button type="button" className="primary" onClick={() => decide(true)}>
            Restaurer depuis OBS
          </button>
        )}
        <button type="button" onClick={() => decide(false)}>
          Ignorer cette sauvegarde
        </button>
      </div>
    </div>
  );
}

/** A wiped storage has lost the OBS link too, so the way back starts with connecting. */
export function RestoreOffer({ noPresets }: { noPresets: boolean }) {
  const { services, drafts, say } = useEditor();
  const { state, backup } = useObs();
  const decide = useDecide();
  const blank = [useValue(drafts[1].state), useValue(drafts[2].state)].every((draft) => draft.nothingStored);
  const [asked, setAsked] = useState(false);

  useEffect(() => {
    if (!asked || !backup || backup.kind === 'unknown') return;
    setAsked(false);
    if (backup.kind === 'none') say('OBS n’a aucune sauvegarde de Surtitre.', 'warning');
    if (backup.kind === 'foreign' && backup.backup && blank) decide(true);
  });

  function ask() {
    setAsked(true);
    const panel = document.getElementById(CONNECTION_PANEL_ID);
    panel?.setAttribute('open', '');
    panel?.querySelector<HTMLElement>('[name=obsPassword]')?.focus();
    say('Connectez le dock à OBS : la restauration suivra.', 'warning');
  }

  const offers = services.connection.api === null && location.protocol !== 'file:' && state !== 'connected';
  if (!offers || !blank || !noPresets) return null;
  return (
    <>
      <p className="hint">Ce dock est vide. S’il était relié à OBS, ses réglages y sont sauvegardés.</p>
      <button type="button" onClick={ask}>
        Restaurer depuis OBS
      </button>
    </>
  );
}
