import { useEffect, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { goTo } from '../../base/sections';
import { count, dateTime } from '../../base/wording';
import { Notice } from '../../controls/Notice';
import { useEditor } from '../../state/context';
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
  const { ask } = useEditor();
  const decide = useDecide();
  if (backup?.kind !== 'foreign') return null;
  const found = backup.backup;

  async function decline() {
    const detail = (
      <p>OBS n’en garde qu’une : celle-ci sera perdue, et remplacée par les réglages de ce dock.</p>
    );
    if (
      (await ask({
        title: 'Remplacer la sauvegarde d’OBS ?',
        detail,
        confirm: 'Remplacer',
        sudden: true,
      })) !== null
    )
      decide(false);
  }

  return (
    <div className="notice stack">
      <p>
        {found
          ? `OBS garde une sauvegarde du ${dateTime(found.savedAt)} (${count(found.content.presets.length, 'preset')}), que ce dock n’a pas.`
          : 'OBS garde une sauvegarde illisible.'}{' '}
        Rien ne la remplace sans votre accord.
        {found && ' La restaurer remplace le style et la langue, et garde vos presets et vos listes.'}
      </p>
      <div className="buttons">
        {found && (
          <button type="button" className="primary" onClick={() => decide(true)}>
            Restaurer depuis OBS
          </button>
        )}
        <button type="button" onClick={decline}>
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
    goTo('connexion', 'obsPassword');
    say('Connectez le dock à OBS : la restauration suivra.', 'warning');
  }

  const offers = services.connection.api === null && location.protocol !== 'file:' && state !== 'connected';
  if (!offers || !blank || !noPresets) return null;
  return (
    <Notice cure={['Restaurer depuis OBS', ask]}>
      Ce dock est vide. S’il était relié à OBS, ses réglages y sont sauvegardés.
    </Notice>
  );
}
