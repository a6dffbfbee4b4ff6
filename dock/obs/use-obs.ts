import type { ObsState } from '../../shared/obs/link';
import { createValue } from '../../shared/observable';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';
import { type BackupState, backupOf } from './backup';

const NOTHING = createValue(null);

/** The OBS link's state and its backup's. Both are `null`, and nothing connects, until the operator asks. */
export function useObs() {
  const { obs, connection } = useEditor().services;
  const backup = backupOf(obs);
  const backsUp = connection.obsWanted && connection.api === null;
  return {
    obs,
    state: useValue<ObsState | null>(connection.obsWanted ? obs.state : NOTHING),
    backup: useValue<BackupState | null>(backsUp ? backup.state : NOTHING),
    settle: backup.settle,
  };
}
