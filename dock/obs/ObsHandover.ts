// A text source reaches vMix, and the transcript, through the server, which needs its own link to OBS.
import { useEffect, useState } from 'react';
import { createServerClient } from '../../shared/api/server-client';
import { withSource } from '../../shared/connection/reads';
import { causeOf } from '../../shared/failure';
import { PAGE_IDS } from '../../shared/pages';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';
import { useLinkState } from '../state/use-link-state';
import { ending } from '../wording';

const RETRY_MS = 10_000;

/** Gives the server this dock's login, once it is known to work and a page reads a text source. */
export function ObsHandover() {
  const { services, drafts, status, say } = useEditor();
  const { server, token, obs: address, obsPassword, obsWanted, names } = services.connection;
  const states = { 1: useValue(drafts[1].state), 2: useValue(drafts[2].state) };
  const link = useLinkState(services.obs, obsWanted && Boolean(server));
  const served = useValue(status)?.obs;
  const readsObs = PAGE_IDS.some(
    (page) => withSource(names, page, states[page].settings.show.source)[`obsSource${page}`],
  );
  const needed =
    readsObs &&
    link === 'connected' &&
    served !== undefined &&
    served !== 'connected' &&
    served !== 'connecting';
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
