// From OBS 33 on, a local-file page may open a WebSocket to this PC or its network, but make no request
// there. Such a dock hears everything and can save nothing.

import { createValue, type Observable, observe } from '../../shared/base/observable';
import { isDiskUrl } from '../../shared/link/connection/address';

/** One failure may be a server that is stopping. */
const FAILURES = 2;
const AGAIN_MS = 250;

/** Whether requests to the server fail while its socket is up. `status` is `null` while that is down. */
export function requestsBlocked(server: string | null, status: Observable<unknown>): Observable<boolean> {
  return createValue(false, (set) => {
    if (!server || !isDiskUrl(location.href)) return () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isUp = false;

    async function probe(failures: number) {
      const passed = await fetch(`${server}status`, { cache: 'no-store' }).catch(() => null);
      if (!isUp) return;
      clearTimeout(timer);
      if (passed) return set(false);
      if (failures + 1 >= FAILURES) set(true);
      else timer = setTimeout(probe, AGAIN_MS, failures + 1);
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
