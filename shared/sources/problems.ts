import { createOutageLog } from '../base/failure';
import { FILE_KINDS, type FileNames } from '../base/pages';
import type { Text } from '../lines/text';
import type { FileState } from '../text/files/reading';

const PROBLEMS: Partial<Record<FileState, string>> = {
  refused: 'l’hôte répond par une erreur',
  webpage: 'c’est une page web, pas un fichier de sous-titres',
  tooLarge: 'le fichier dépasse 64 Mio et n’est pas lu',
  junk: 'le contenu n’est pas du texte',
  unreachable: 'lecture impossible',
  fromFile: 'elle est réglée pour lire un fichier',
};

/**
 * Says why a file gives no text, for the log and the dock. A missing file is fine: most writers keep no
 * history.
 */
export function describeFileProblem({
  state,
  detail,
}: {
  state: FileState;
  detail?: string;
}): string | undefined {
  return PROBLEMS[state] && `${PROBLEMS[state]}${detail ? ` (${detail})` : ''}`;
}

/** Returns a function that logs when a pair of files starts to have a problem, and when it recovers. */
export function createProblemLog(labels: FileNames): (files: Text['files']) => void {
  const log = createOutageLog('Erreur chargement sous-titres');
  return (files) => {
    const failingKind = FILE_KINDS.find((kind) => describeFileProblem(files[kind]));
    if (failingKind) log.fail(`${labels[failingKind]} : ${describeFileProblem(files[failingKind])}`);
    else log.recover('sous-titres');
  };
}
