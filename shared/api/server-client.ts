import * as v from 'valibot';
import { createRequester } from './request';

const sessionsSchema = v.array(v.object({ id: v.string(), startedAt: v.string() }));

export type Session = v.InferOutput<typeof sessionsSchema>[number];

/** The calls that only a Surtitre server answers. */
export function createServerClient(server: string, token?: string) {
  const { send, read } = createRequester(server, () => token);
  return {
    newTranscript: () => send({ method: 'POST', path: '/transcripts' }, {}),
    setObsLogin: (address: string, password = '') =>
      send({ method: 'POST', path: '/obs' }, { address, password }),
    /** Newest first. */
    sessions: async () =>
      v.parse(sessionsSchema, (await read({ method: 'GET', path: '/transcripts' })).sessions),
  };
}
