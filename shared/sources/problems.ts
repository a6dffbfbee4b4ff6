import { createOutageLog } from '../failure';
import type { Text } from '../lines/text';
import { FILE_KINDS, type FileNames } from '../pages';
import type { FileState } from '../text/reading';

/** Why a file gives no text, for the log and the dock. */
export const FILE_PROBLEMS: Partial<Record<FileState, string>> = {
  refused: 'l’hôte répond par une erreur',
  webpage: 'c’est une page web, pas un fichier de sous-titres',
  tooLarge: 'le fichier dépasse 64 Mio et n’est pas lu',
  junk: 'le contenu n’est pas du texte',
  unreachable: 'lecture impossible',
};

/** Logs a pair of files' trouble once. A missing file is none: most set-ups have no history. */
export function createProblemLog(labels: FileNames): (files: Text['files']) => void {
  const log = createOutageLog('Erreur chargement sous-titres');
  return (files) => {
    const failing = FILE_KINDS.find((kind) => FILE_PROBLEMS[files[kind].state]);
    if (failing) log.fail(`${labels[failing]} : ${FILE_PROBLEMS[files[failing].state]}`);
    else log.recover('sous-titres');
  };
}
