// The server's own link to OBS, for text sources, captions and recordings. It is up once it has a login.
import { isIPv6 } from 'node:net';
import { Refusal } from '../../shared/base/failure';
import { createValue, observe, type Stop } from '../../shared/base/observable';
import { locateObs } from '../../shared/link/connection/address';
import { createObsLink, type ObsState } from '../../shared/link/obs/link';
import { isLoopback } from '../base/addresses';
import type { Data } from '../storage/data';

export type Obs = ReturnType<typeof openObs>;

export function openObs({ obsLogin }: Data) {
  const link = createObsLink();
  const state = createValue<ObsState | null>(null);
  let stopLink: Stop | undefined;
  observe(obsLogin, (login) => {
    link.setLogin(login?.address ?? null, login?.password || undefined);
    stopLink?.();
    stopLink = login ? observe(link.state, state.set) : undefined;
    if (!login) state.set(null);
  });
  return {
    link,
    /** `null` while there is no login. */
    state,
    /** The login that a dock has handed over. Its password goes to OBS, and nowhere else. */
    login: obsLogin,

    dropLogin: () => obsLogin.update(() => null),

    /** `sender` is the dock's address. When a dock on another PC says `127.0.0.1`, it means that PC. */
    async setLogin(given: string, password: string, sender: string) {
      const located = locateObs(given);
      if (!located) throw new Refusal(400, `« ${given.slice(0, 80)} » n’est pas une adresse d’OBS.`);
      const url = new URL(located);
      const dockHost = sender.replace(/^::ffff:/, '');
      const isDockRemote = dockHost !== '' && !isLoopback(dockHost);
      if (isDockRemote && isLoopback(url.hostname.replace(/[[\]]/g, '')))
        url.hostname = isIPv6(dockHost) ? `[${dockHost}]` : dockHost;
      await obsLogin.update(() => ({ address: url.href, password }));
      link.retry();
    },
  };
}
