// The server needs its own link to OBS, to read a text source, send captions and time the recordings.
import { useEffect, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import { useValue } from '../../../shared/base/use-value';
import { createServerClient } from '../../../shared/link/api/server-client';
import { readSaved } from '../../../shared/link/connection/saved';
import { ending } from '../../base/wording';
import { useEditor } from '../../state/context';
import { useLinkState } from '../../state/use-link-state';
import { useSaved } from '../../state/use-saved';

const RETRY_MS = 10_000;

/**
 * Gives the server this dock's login once it is known to work, if the operator has just connected or the
 * server reaches no OBS. Takes it back when the operator cuts the link.
 */
export function ObsHandover() {
  const { services, status, say } = useEditor();
  const { server, token, obs: address, obsPassword, obsWanted, obsUntold } = services.connection;
  const { save } = useSaved();
  const link = useLinkState(services.obs, obsWanted && Boolean(server));
  const served = useValue(status)?.obs;
  /** What was last sent, so that it goes once. */
  const [sent, setSent] = useState('');

  useEffect(() => {
    if (!server || served === undefined) return;
    const isUnserved = served !== 'connected' && served !== 'connecting';
    const gives = address !== null && link === 'connected' && (obsUntold !== undefined || isUnserved);
    const isDue = gives || (obsUntold !== undefined && !obsWanted);
    const login = JSON.stringify([server, token, obsWanted, address, obsPassword, obsUntold]);
    if (!isDue || sent === login) return;
    setSent(login);
    const client = createServerClient(server, token);
    (gives ? client.setObsLogin(address, obsPassword) : client.dropObsLogin()).then(
      () => {
        if (obsUntold && readSaved().obsUntold === obsUntold) save({ obsUntold: undefined });
      },
      (error) => {
        const what = gives ? 'n’a pas reçu l’accès à OBS' : 'reste relié à OBS';
        say(`Le serveur ${what} : ${ending(causeOf(error))}`, 'error');
        setTimeout(setSent, RETRY_MS, '');
      },
    );
  });
  return null;
}
