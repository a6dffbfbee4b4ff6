import { COMMANDS } from '../../../shared/show/commands/commands';
import { isUnusableFromFile } from '../../base/addresses';
import { useScript } from '../../script/use-script';
import { findReadTrouble } from '../../state/air';
import { useEditor, usePageState } from '../../state/context';
import { useAir } from '../../state/use-air';
import { checkFolder } from '../address-checks';
import { useDockOnlyFailure, useReads } from '../reads';
import { type Check, type Cure, keepApplicable } from './check';
import { checkLanguage, ReadProblem, renderWithPath } from './language-check';
import { useOtherLanguage } from './use-other-language';

export function useTextChecks(): Check[] {
  const editor = useEditor();
  const { services, page, loaded, run, goTo } = editor;
  const { loadFailure, onAir } = usePageState();
  const { server, chosen } = services.connection;
  const { report, ageMs } = useAir(editor, page);
  const reads = useReads(editor, page, report);
  const dockFailure = useDockOnlyFailure(editor, page, reads);
  const { other, isOwnDated } = useOtherLanguage();
  // A page that has a script may need no live text, so silence is no cause for a warning.
  const silenceTone = useScript(page) ? undefined : 'warning';
  // A server that is down, and a dock that was opened as a file, each have a row of their own.
  const isExplainedElsewhere = (server && loadFailure) || isUnusableFromFile(services.connection);
  if (!report || !loaded || isExplainedElsewhere) return [{ title: 'Le texte n’est pas lu pour l’instant' }];

  const chooseFiles: Cure = ['Choisir les fichiers', () => goTo('connexion', `current${page}`)];
  const switchTo = (lang: string) => run(COMMANDS.language(lang));
  const languageChecks = [...new Set(reads.map(({ lang }) => lang))].map((lang, index) => {
    const languageReads = reads.filter((read) => read.lang === lang);
    const isMissing = findReadTrouble({ ...report, reads: languageReads }) === 'noFile';
    const firstLanguageFacts = index === 0 ? { other, isDated: isOwnDated } : { other: null, isDated: null };
    return checkLanguage({
      lang,
      reads: languageReads,
      isMissing,
      ageMs,
      silenceTone,
      switchTo,
      chooseFiles,
      ...firstLanguageFacts,
    });
  });

  const folderProblem = chosen.texts && checkFolder(chosen.texts.value);
  const overlayOnlyRead = reads.find((read) => read.isOverlayOnly && read.lang === onAir.currentLang);
  const isUnrecorded =
    server !== null && findReadTrouble(report) === null && ageMs !== null && !report.recorded;
  return keepApplicable([
    folderProblem && {
      tone: 'error',
      title: 'Le dossier donné ne convient pas',
      detail: folderProblem,
      cures: [['Voir ce dossier', () => goTo('connexion', 'texts')]],
    },
    reads.length === 0 && {
      tone: silenceTone,
      title: 'Aucun fichier n’est lu',
      detail: 'Leurs deux noms sont vides.',
      cures: [chooseFiles],
    },
    ...languageChecks,
    dockFailure && {
      tone: 'error',
      title: 'Ce dock ne lit pas le texte',
      detail: <ReadProblem read={dockFailure} />,
    },
    overlayOnlyRead && {
      tone: 'warning',
      title: 'Ce dock et la source lisent des textes différents',
      detail: renderWithPath(
        'Donnez à tous deux la même adresse ou le même config.js. La source lit',
        overlayOnlyRead.label,
      ),
    },
    isUnrecorded && {
      tone: 'error',
      title: 'Rien n’est enregistré pour la transcription',
      detail:
        'Le serveur n’enregistre que les fichiers de son dossier, ou la source d’OBS, que ce dock ou son config.js lui nomment.',
      cures: [chooseFiles],
    },
  ]);
}
