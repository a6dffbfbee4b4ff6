import { useValue } from '../../shared/base/use-value';
import { OBS_STATES, type ObsState } from '../../shared/link/obs/link';
import { describeFileProblem } from '../../shared/sources/problems';
import { toSentenceEnd } from '../base/wording';
import type { Desk } from '../state/desk';
import { useLinkState } from '../state/use-link-state';
import { explainBadPath, useFailureReason } from './diagnose';
import type { Read } from './reads';

function suggestCure({ state, detail = '' }: Read): string {
  if (state === 'fromFile')
    return 'Dans OBS, décochez sa lecture depuis un fichier, ou faites lire ce fichier à Surtitre.';
  if (state === 'tooLarge') return 'Videz-le.';
  if (state !== 'refused') return '';
  if (detail === '429')
    return 'Il limite les requêtes : demandez à l’hébergeur d’en accepter deux par seconde et par page ouverte.';
  return detail.startsWith('5')
    ? 'Il est en panne : la lecture reprendra d’elle-même.'
    : 'Ces fichiers doivent être publics.';
}

function getProbeState({ state }: Read) {
  if (state === 'unreachable') return 'failing';
  return state === 'pending' ? 'pending' : 'read';
}

/** Why a file or an OBS source gives no text, and what to do about it; `null` if nothing is wrong with it. */
export function useReadProblem({ services, status }: Desk, read: Read): string | null {
  const failureReason = useFailureReason(read.url, getProbeState(read));
  const isObsUnreachable = read.isObsSource && read.state === 'unreachable';
  const serverLink = useValue(status)?.obs as ObsState | null | undefined;
  const dockLink = useLinkState(services.obs, isObsUnreachable && !serverLink);
  const link = isObsUnreachable ? (serverLink ?? dockLink) : null;
  if (link && link !== 'connected') return `${serverLink ? 'depuis le serveur, ' : ''}${OBS_STATES[link]}`;
  if (read.isObsSource && read.state === 'missing')
    return 'elle n’existe pas dans OBS. Choisissez-en une autre.';
  const pathReason = read.state === 'missing' && read.url ? explainBadPath(read.url) : null;
  const problem = failureReason ?? pathReason ?? describeFileProblem(read);
  return problem ? `${toSentenceEnd(problem)} ${suggestCure(read)}`.trim() : null;
}
