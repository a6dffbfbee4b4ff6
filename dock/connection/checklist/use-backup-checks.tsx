import { useEffect, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { formatCount, formatDateTime } from '../../base/wording';
import { useEditor } from '../../state/context';
import { useObs } from '../obs/use-obs';
import type { Check, Cure } from './check';

/** Gives a function that restores or declines the backup that OBS holds, and tells the operator. */
function useSettleBackup() {
  const { say } = useEditor();
  const { backup, settle } = useObs();
  const hasScripts = backup?.kind === 'foreign' && backup.backup?.content.scripts !== undefined;
  return (restore: boolean) => {
    try {
      settle(restore);
      say(
        restore
          ? `${hasScripts ? 'Réglages, presets et conduites' : 'Réglages et presets'} restaurés depuis OBS.`
          : 'La sauvegarde d’OBS sera remplacée par ces réglages.',
      );
    } catch (error) {
      say(`Restauration impossible : ${describeError(error)}.`, 'error');
    }
  };
}

/** Offers a restore to an empty dock. A wiped storage has lost the OBS login too, so the operator must connect first. */
function useRestoreOffer(): Check[] {
  const { services, pageSettings, say, goTo } = useEditor();
  const { state, backup } = useObs();
  const settleBackup = useSettleBackup();
  const isBlank = [useValue(pageSettings[1].state), useValue(pageSettings[2].state)].every(
    (pageState) => pageState.nothingStored,
  );
  const [isRestoreAsked, setRestoreAsked] = useState(false);

  useEffect(() => {
    if (!isRestoreAsked || !backup || backup.kind === 'unknown') return;
    setRestoreAsked(false);
    if (backup.kind === 'none') say('OBS n’a aucune sauvegarde de Surtitre.', 'warning');
    if (backup.kind === 'foreign' && backup.backup && isBlank) settleBackup(true);
  });

  function restore() {
    setRestoreAsked(true);
    goTo('connexion', 'obsPassword');
    say('Connectez le dock à OBS : la restauration suivra.', 'warning');
  }

  const mayHaveBackup =
    services.connection.api === null && location.protocol !== 'file:' && state !== 'connected';
  if (!mayHaveBackup || !isBlank) return [];
  return [
    {
      title: 'Ce dock est vide',
      detail: 'S’il était relié à OBS, ses réglages y sont sauvegardés.',
      cures: [['Restaurer depuis OBS', restore]],
    },
  ];
}

/** Asks what to do with a backup that this dock would otherwise overwrite. */
export function useBackupChecks(): Check[] {
  const { ask } = useEditor();
  const { backup } = useObs();
  const settleBackup = useSettleBackup();
  const offer = useRestoreOffer();
  if (backup?.kind !== 'foreign') return offer;
  const obsBackup = backup.backup;

  async function decline() {
    const detail = (
      <p>OBS n’en garde qu’une : celle-ci sera perdue, et remplacée par les réglages de ce dock.</p>
    );
    const title = 'Remplacer la sauvegarde d’OBS ?';
    if ((await ask({ title, detail, confirm: 'Remplacer', sudden: true })) !== null) settleBackup(false);
  }

  const ignore: Cure = ['Ignorer cette sauvegarde', decline];
  const reassurance = 'Rien ne la remplace sans votre accord.';
  if (!obsBackup)
    return [
      { tone: 'error', title: 'OBS garde une sauvegarde illisible', detail: reassurance, cures: [ignore] },
    ];
  return [
    {
      tone: 'error',
      title: 'OBS garde une sauvegarde que ce dock n’a pas',
      detail: `Elle date du ${formatDateTime(obsBackup.savedAt)} (${formatCount(obsBackup.content.presets.length, 'preset')}). ${reassurance} La restaurer remplace le style et la langue, et garde vos presets et vos listes.`,
      cures: [['Restaurer depuis OBS', () => settleBackup(true)], ignore],
    },
  ];
}
