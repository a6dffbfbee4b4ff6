import { createOutageLog } from '../failure';
import { FILE_KINDS, type FileNames } from '../pages';
import type { Feed, FileState } from '../text/feed';

/** Why a file gives no text, for the log and the dock. */
export const FILE_PROBLEMS: Partial<Record<FileState, string>> = {
  webpage: 'c’est une page web, pas un fichier de sous-titres',
  tooLarge: 'le fichier dépasse 64 Mio et n’est pas lu',
  junk: 'le contenu n’est pas du texte',
  unreachable: 'lecture impossible',
};

/** Logs a pair of files' trouble once. A missing file is none: most set-ups have no history. */
export function createFeedLog(labels: FileNames): (feed: Feed) => void {
  const log = createOutageLog('Erreur chargement sous-titres');
  return (feed) => {
    const failing = FILE_KINDS.find((kind) => FILE_PROBLEMS[feed[kind].state]);
    if (failing) log.fail(`${labels[failing]} : ${FILE_PROBLEMS[feed[failing].state]}`);
    else log.recover('sous-titres');
  };
}
