import { useValue } from '../../shared/base/use-value';
import { OBS_STATES, type ObsState } from '../../shared/link/obs/link';
import { problemOf } from '../../shared/sources/problems';
import { ending } from '../base/wording';
import type { Desk } from '../state/desk';
import { useLinkState } from '../state/use-link-state';
import { pathTrouble, useReason } from './diagnose';
import type { Read } from './reads';

function cureOf({ state, detail = '' }: Read): string {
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

/** Why something gives no text, and what to do about it; `null` if nothing is wrong with it. */
export function useProblem({ services, status }: Desk, read: Read): string | null {
  const failing = read.state === 'unreachable';
  const reason = useReason(read.url, failing ? 'failing' : read.state === 'pending' ? 'pending' : 'read');
  const served = useValue(status)?.obs as ObsState | null | undefined;
  const here = useLinkState(services.obs, read.isObsSource && failing && !served);
  const link = read.isObsSource && failing ? (served ?? here) : null;
  if (link && link !== 'connected') return `${served ? 'depuis le serveur, ' : ''}${OBS_STATES[link]}`;
  if (read.isObsSource && read.state === 'missing')
    return 'elle n’existe pas dans OBS. Choisissez-en une autre.';
  const path = read.state === 'missing' && read.url ? pathTrouble(read.url) : null;
  const problem = reason ?? path ?? problemOf(read);
  return problem ? `${ending(problem)} ${cureOf(read)}`.trim() : null;
}
