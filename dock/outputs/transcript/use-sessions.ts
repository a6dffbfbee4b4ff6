import { useEffect, useState } from 'react';
import { describeError } from '../../../shared/base/failure';
import { pollEvery } from '../../../shared/base/poll';
import { createServerClient, type Sessions } from '../../../shared/link/api/server-client';

const POLL_MS = 1500;

/** The server's sessions, kept up to date while `server` is given. */
export function useSessions(server: string | null) {
  const [state, setState] = useState<{ all?: Sessions; failure?: string }>({});
  useEffect(() => {
    if (!server) return;
    const client = createServerClient(server);
    // A failure is shown beside the sessions that were last loaded.
    const ask = () =>
      client.sessions().then(
        (all) => ({ all, failure: undefined }),
        (error) => ({ failure: describeError(error) }),
      );
    return pollEvery(POLL_MS, ask, (answer) => setState((previous) => ({ ...previous, ...answer })));
  }, [server]);
  return state;
}
