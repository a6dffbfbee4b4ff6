import * as v from 'valibot';
import type { PageId } from '../../base/pages';
import type { SentLine } from './line-sender';
import { createRequester } from './request';

const languages = v.optional(v.array(v.string()), []);
const sessionEntries = {
  /** An older server does not send this. */
  languages: v.optional(v.object({ 1: languages, 2: languages })),
  /** Set if the session began under a release that kept no record of what aired. */
  predatesRecord: v.optional(v.boolean()),
  recordings: v.optional(v.array(v.object({ name: v.string(), startedAt: v.string() })), []),
};

const sessionsSchema = v.object({
  /** The newest session comes first. */
  sessions: v.array(v.object({ id: v.string(), startedAt: v.string(), ...sessionEntries })),
  current: v.optional(v.object(sessionEntries), {}),
  /** Set if OBS cuts its recordings into files without saying so. */
  splitsUnseen: v.optional(v.boolean()),
});

export type Sessions = v.InferOutput<typeof sessionsSchema>;

/** The calls that only a Surtitre server answers. */
export function createServerClient(server: string, token?: string) {
  const { send, read } = createRequester(server, () => token);
  return {
    newTranscript: () => send({ method: 'POST', path: '/transcripts' }, {}),
    postLine: (line: SentLine) => send({ method: 'POST', path: '/text' }, line),
    /** With no address, only the language changes. */
    setCaptionUrl: (page: PageId, lang: string, address?: string) =>
      send({ method: 'POST', path: `/caption-url/${page}` }, { lang, address }),
    dropCaptionUrl: (page: PageId) => send({ method: 'DELETE', path: `/caption-url/${page}` }),
    setObsLogin: (address: string, password = '') =>
      send({ method: 'POST', path: '/obs' }, { address, password }),
    dropObsLogin: () => send({ method: 'DELETE', path: '/obs' }),
    setAudiencePort: (isOpen: boolean) =>
      send({ method: isOpen ? 'POST' : 'DELETE', path: '/audience-port' }, {}),
    /** Changes nothing, and is refused like any other write. */
    checkAccess: () => send({ method: 'POST', path: '/access' }, {}),
    sessions: async () => v.parse(sessionsSchema, await read({ method: 'GET', path: '/transcripts' })),
  };
}
