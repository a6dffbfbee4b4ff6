// Finds out whether this dock may write to its server, before the operator's first action.

import { Refusal } from '../../shared/base/failure';
import { createValue, type Observable, observe } from '../../shared/base/observable';
import { createServerClient } from '../../shared/link/api/server-client';
import { isDiskUrl } from '../../shared/link/connection/address';

/** A single failure proves nothing: the server may be stopping. */
const MAX_TRIES = 2;
const RETRY_MS = 250;

/**
 * What keeps the dock from writing. `refused`: it lacks the token.
 * `blocked`: from OBS 33 on, a local-file page may open a WebSocket to this PC or its network, but make no
 * request there. Such a dock hears everything and can save nothing.
 */
export type Barrier = 'refused' | 'blocked' | null;

/** Asks each time that the server's socket comes up. `status` is `null` while that is down. */
export function followBarrier(server: string | null, token: string | undefined, status: Observable<unknown>) {
  return createValue<Barrier>(null, (set) => {
    if (!server) return () => {};
    const client = createServerClient(server, token);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isUp = false;

    async function probe(tries: number) {
      const failure: unknown = await client.checkAccess().then(
        () => null,
        (error) => error,
      );
      if (!isUp) return;
      clearTimeout(timer);
      if (!failure) set(null);
      else if (failure instanceof Refusal) set(failure.status === 403 ? 'refused' : null);
      else if (tries < MAX_TRIES) timer = setTimeout(probe, RETRY_MS, tries + 1);
      else if (isDiskUrl(location.href)) set('blocked');
    }

    const stop = observe(status, (message) => {
      const wasUp = isUp;
      isUp = message !== null;
      if (isUp && !wasUp) void probe(1);
    });
    return () => {
      isUp = false;
      clearTimeout(timer);
      stop();
    };
  });
}
