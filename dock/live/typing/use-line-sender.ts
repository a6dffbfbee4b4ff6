import { useEffect, useState } from 'react';
import * as v from 'valibot';
import { useLatest } from '../../../shared/base/use-latest';
import { useValue } from '../../../shared/base/use-value';
import { createLineSender, sentLineSchema } from '../../../shared/link/api/line-sender';
import { createServerClient } from '../../../shared/link/api/server-client';
import { useSessionValue } from '../../controls/use-session-value';
import { useEditor } from '../../state/context';

/** The lines that the server has not confirmed outlast a reload. */
export function useLineSender(server: string) {
  const post = useLatest(createServerClient(server, useEditor().services.connection.token).postLine);
  const [unconfirmed, setUnconfirmed] = useSessionValue('waiting', v.array(sentLineSchema), []);
  const [{ send, state }] = useState(() => createLineSender(post, unconfirmed));
  const sending = useValue(state);
  useEffect(() => setUnconfirmed(sending.waiting), [setUnconfirmed, sending.waiting]);
  return { send, sending };
}
