// The server needs its own link to OBS, to read a text source, send captions and time the recordings.
import { useEffect, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { createServerClient } from '../../../shared/link/api/server-client';
import { readSavedConnection } from '../../../shared/link/connection/saved';
import { toSentenceEnd } from '../../base/wording';
import { useEditor } from '../../state/context';
import { useLinkState } from '../../state/use-link-state';
import { useSavedConnection } from '../../state/use-saved-connection';

const RETRY_MS = 10_000;

/**
 * Gives the server this dock's login once it is known to work, if the operator has just connected or the
 * server reaches no OBS. Takes it back when the operator cuts the link.
 */
export function ObsHandover() {
  const { services, status, say } = useEditor();
  const { server, token, obs: address, obsPassword, obsWanted, obsUntold } = services.connection;
  const { save } = useSavedConnection();
  const link = useLinkState(services.obs, obsWanted && Boolean(server));
  const serverLink = useValue(status)?.obs;
  /** The login that was last sent, so that it is not sent again at each render. */
  const [sentLogin, setSentLogin] = useState('');

  useEffect(() => {
    if (!server || serverLink === undefined) return;
    const serverLacksObs = serverLink !== 'connected' && serverLink !== 'connecting';
    const shouldGive =
      address !== null && link === 'connected' && (obsUntold !== undefined || serverLacksObs);
    const shouldTakeBack = obsUntold !== undefined && !obsWanted;
    if (!shouldGive && !shouldTakeBack) return;
    const login = JSON.stringify([server, token, obsWanted, address, obsPassword, obsUntold]);
    if (sentLogin === login) return;
    setSentLogin(login);
    const client = createServerClient(server, token);
    (shouldGive ? client.setObsLogin(address, obsPassword) : client.dropObsLogin()).then(
      () => {
        if (obsUntold && readSavedConnection().obsUntold === obsUntold) save({ obsUntold: undefined });
      },
      (error) => {
        const what = shouldGive ? 'n’a pas reçu l’accès à OBS' : 'reste relié à OBS';
        say(`Le serveur ${what} : ${toSentenceEnd(describeError(error))}`, 'error');
        setTimeout(() => setSentLogin(''), RETRY_MS);
      },
    );
  });
  return null;
}
