import { useMemo } from 'react';
import { createValue, type Observable } from '../../shared/observable';
import { overlayAnswers } from '../../shared/presence';
import { createPushClient } from '../../shared/push/client';
import type { StatusMessage } from '../../shared/push/protocol';
import { useValue } from '../../shared/use-value';
import { useEditor } from '../state/context';

const statuses = new Map<string | null, Observable<StatusMessage | null>>();

/** What a Surtitre server says of itself; `null` while it says nothing, or where there is none. */
function serverStatus(server: string | null) {
  const status =
    statuses.get(server) ??
    createValue<StatusMessage | null>(null, (set) => {
      const nothing = () => {};
      const lost = () => {
        set(null);
        return nothing;
      };
      return server ? createPushClient(server).status(lost, set) : nothing;
    });
  statuses.set(server, status);
  return status;
}

/** Whether this page's overlay is open (`null` if that cannot be known), and the server's notices. */
export function useAirStatus() {
  const { services, page } = useEditor();
  const { api, server } = services.connection;
  const answers = useValue(overlayAnswers(page, services.store.id));
  const status = useValue(useMemo(() => serverStatus(server), [server]));
  // With an API, an overlay may be on another PC: its silence here proves nothing.
  const seen = status ? status.overlays.includes(page) : api === null ? answers : null;
  return { overlayOpen: answers || seen, notices: status?.notices ?? [] };
}
