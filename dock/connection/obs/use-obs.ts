import { createValue } from '../../../shared/base/observable';
import { useValue } from '../../../shared/base/use-value';
import { useEditor } from '../../state/context';
import { useLinkState } from '../../state/use-link-state';
import { type BackupState, backupOf } from './backup';

const NOTHING = createValue(null);

/** The OBS link's state and its backup's. Both are `null`, and nothing connects, until the operator asks. */
export function useObs() {
  const { obs, connection } = useEditor().services;
  const backup = backupOf(obs);
  const backsUp = connection.obsWanted && connection.api === null;
  return {
    obs,
    state: useLinkState(obs, connection.obsWanted),
    backup: useValue<BackupState | null>(backsUp ? backup.state : NOTHING),
    settle: backup.settle,
  };
}
