import { COMMANDS } from '../../../shared/show/commands/commands';
import { useScript } from '../../script/use-script';
import { readState } from '../../state/air';
import { useEditor, useStored } from '../../state/context';
import { useAir } from '../../state/use-air';
import { checkFolder } from '../checks';
import { useOwnTrouble, useReads } from '../reads';
import { applying, type Check, type Cure } from './check';
import { checkLanguage, Problem, withPath } from './language-check';
import { useOtherLanguage } from './use-other-language';

export function useTextChecks(): Check[] {
  const editor = useEditor();
  const { services, page, loaded, run, goTo } = editor;
  const { loadFailure, onAir } = useStored();
  const { api, server, chosen } = services.connection;
  const { report, ageMs } = useAir(editor, page);
  const reads = useReads(editor, page, report);
  const ownTrouble = useOwnTrouble(editor, page, reads);
  const { other, isOwnDated } = useOtherLanguage();
  // A show that is all prepared has no live text to miss.
  const silenceTone = useScript(page) ? undefined : 'warning';
  // A server that is down, and a dock that was opened as a file, each have a row of their own.
  if (!report || !loaded || (server && loadFailure) || (location.protocol === 'file:' && api === null))
    return [{ title: 'Le texte n’est pas lu pour l’instant' }];

  const toFiles: Cure = ['Choisir les fichiers', () => goTo('connexion', `current${page}`)];
  const switchTo = (lang: string) => run(COMMANDS.language(lang));
  const languages = [...new Set(reads.map(({ lang }) => lang))].map((lang, index) => {
    const own = reads.filter((read) => read.lang === lang);
    const isMissing = readState({ ...report, reads: own }) === 'noFile';
    const ofFirst = index === 0 ? { other, isDated: isOwnDated } : { other: null, isDated: null };
    return checkLanguage({ lang, reads: own, isMissing, ageMs, silenceTone, switchTo, toFiles, ...ofFirst });
  });

  const badFolder = chosen.texts && checkFolder(chosen.texts.value);
  const foreign = reads.find((read) => read.foreign && read.lang === onAir.currentLang);
  const isUnrecorded = server !== null && readState(report) === null && ageMs !== null && !report.recorded;
  return applying([
    badFolder && {
      tone: 'error',
      title: 'Le dossier donné ne convient pas',
      detail: badFolder,
      cures: [['Voir ce dossier', () => goTo('connexion', 'texts')]],
    },
    reads.length === 0 && {
      tone: silenceTone,
      title: 'Aucun fichier n’est lu',
      detail: 'Leurs deux noms sont vides.',
      cures: [toFiles],
    },
    ...languages,
    ownTrouble && {
      tone: 'error',
      title: 'Ce dock ne lit pas le texte',
      detail: <Problem read={ownTrouble} />,
    },
    foreign && {
      tone: 'warning',
      title: 'Ce dock et la source lisent des textes différents',
      detail: withPath(
        'Donnez à tous deux la même adresse ou le même config.js. La source lit',
        foreign.label,
      ),
    },
    isUnrecorded && {
      tone: 'error',
      title: 'Rien n’est enregistré pour la transcription',
      detail:
        'Le serveur n’enregistre que les fichiers de son dossier, ou la source d’OBS, que ce dock ou son config.js lui nomment.',
      cures: [toFiles],
    },
  ]);
}
