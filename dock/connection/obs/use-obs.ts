import { useRef } from 'react';
import { describeError } from '../../../shared/base/failure';
import { createValue } from '../../../shared/base/observable';
import { useValue } from '../../../shared/base/use-value';
import type { Variant } from '../../../shared/link/connection/variant';
import { buildOverlayAddress } from '../../base/addresses';
import { toSentenceEnd } from '../../base/wording';
import { useEditor } from '../../state/context';
import { useLinkState } from '../../state/use-link-state';
import { type BackupState, getBackupKeeper } from './backup';
import { addToScene } from './scene';

const NO_BACKUP = createValue(null);

/** The OBS link's state and its backup's. Both are `null`, and nothing connects, until the operator asks. */
export function useObs() {
  const { obs, connection } = useEditor().services;
  const keeper = getBackupKeeper(obs);
  const backsUp = connection.obsWanted && connection.api === null;
  return {
    obs,
    state: useLinkState(obs, connection.obsWanted),
    backup: useValue<BackupState | null>(backsUp ? keeper.state : NO_BACKUP),
    settle: keeper.settle,
  };
}

interface AddOptions {
  /** Whether to show a source that is already in the scene, but hidden. */
  reveals?: boolean;
  variant?: Variant;
  isPortrait?: boolean;
}

/** Gives the action of « Ajouter à la scène ». With no link to OBS, it leads to where that is made. */
export function useAddToScene() {
  const { services, page, say, goTo } = useEditor();
  const { obs, state } = useObs();
  const isAdding = useRef(false);

  return async ({ reveals, variant, isPortrait }: AddOptions = {}) => {
    if (state !== 'connected') {
      goTo('connexion', 'obsPassword');
      return say('Connectez d’abord le dock à OBS.', 'warning');
    }
    if (isAdding.current) return;
    isAdding.current = true;
    try {
      const overlay = {
        ...buildOverlayAddress(page, variant),
        page,
        isPortrait,
        server: services.connection.server,
      };
      say(await addToScene(obs, overlay, reveals));
    } catch (error) {
      say(`Source non ajoutée : ${toSentenceEnd(describeError(error))}`, 'error');
    }
    isAdding.current = false;
  };
}
