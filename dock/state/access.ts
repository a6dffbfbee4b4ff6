// Whether this dock may write to its server, found out before the operator's first action.

import { Refusal } from '../../shared/base/failure';
import { createValue, type Observable, observe } from '../../shared/base/observable';
import { createServerClient } from '../../shared/link/api/server-client';
import { isDiskUrl } from '../../shared/link/connection/address';

/** One failure may be a server that is stopping. */
const FAILURES = 2;
const AGAIN_MS = 250;

/**
 * `refused`: it lacks the token. `blocked`: from OBS 33 on, a local-file page may open a WebSocket to this
 * PC or its network, but make no request there. Such a dock hears everything and can save nothing.
 */
export type Barrier = 'refused' | 'blocked' | null;

/** Asks each time that the server's socket comes up. `status` is `null` while that is down. */
export function findBarrier(server: string | null, token: string | undefined, status: Observable<unknown>) {
  return createValue<Barrier>(null, (set) => {
    if (!server) return () => {};
    const client = createServerClient(server, token);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isUp = false;

    async function probe(failures: number) {
      const failure: unknown = await client.checkAccess().then(
        () => null,
        (error) => error,
      );
      if (!isUp) return;
      clearTimeout(timer);
      if (!failure) set(null);
      else if (failure instanceof Refusal) set(failure.status === 403 ? 'refused' : null);
      else if (failures + 1 < FAILURES) timer = setTimeout(probe, AGAIN_MS, failures + 1);
      else if (isDiskUrl(location.href)) set('blocked');
    }

    const stop = observe(status, (said) => {
      const wasUp = isUp;
      isUp = said !== null;
      if (isUp && !wasUp) void probe(0);
    });
    return () => {
      isUp = false;
      clearTimeout(timer);
      stop();
    };
  });
}
