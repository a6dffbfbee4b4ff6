import { useEffect, useState } from 'react';
import { causeOf } from '../../../shared/base/failure';
import { createServerClient, type Sessions } from '../../../shared/link/api/server-client';

const POLL_MS = 1500;

/** The server's sessions, kept up to date while `server` is given. */
export function useSessions(server: string | null) {
  const [state, setState] = useState<{ all?: Sessions; failure?: string }>({});
  useEffect(() => {
    if (!server) return;
    const client = createServerClient(server);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    async function poll() {
      const next = await client.sessions().then(
        (all) => ({ all, failure: undefined }),
        (error) => ({ failure: causeOf(error) }),
      );
      if (stopped) return;
      setState((before) => ({ ...before, ...next }));
      timer = setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [server]);
  return state;
}
