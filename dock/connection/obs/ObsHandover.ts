// The server needs its own link to OBS, to read a text source, send captions and time the recordings.
import { useEffect, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { createServerClient } from '../../../shared/link/api/server-client';
import { ending } from '../../base/wording';
import { useEditor } from '../../state/context';
import { useLinkState } from '../../state/use-link-state';

const RETRY_MS = 10_000;

/** Gives the server this dock's login, once it is known to work. */
export function ObsHandover() {
  const { services, status, say } = useEditor();
  const { server, token, obs: address, obsPassword, obsWanted } = services.connection;
  const link = useLinkState(services.obs, obsWanted && Boolean(server));
  const served = useValue(status)?.obs;
  const needed =
    link === 'connected' && served !== undefined && served !== 'connected' && served !== 'connecting';
  const [handed, setHanded] = useState('');

  useEffect(() => {
    const login = JSON.stringify([server, token, address, obsPassword]);
    if (!needed || !server || !address || handed === login) return;
    setHanded(login);
    createServerClient(server, token)
      .setObsLogin(address, obsPassword)
      .catch((error) => {
        say(`Le serveur n’a pas reçu l’accès à OBS : ${ending(causeOf(error))}`, 'error');
        setTimeout(setHanded, RETRY_MS, '');
      });
  });
  return null;
}
