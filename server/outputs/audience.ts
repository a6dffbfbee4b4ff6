// The audience's phones. They have sockets and a limit of their own, so they never take an overlay's place.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import * as v from 'valibot';
import { WebSocketServer } from 'ws';
import { Refusal } from '../../shared/base/failure';
import { createValue, mapValue, memoize, stopAll, switchValue } from '../../shared/base/observable';
import { LANGUAGES, type PageId } from '../../shared/base/pages';
import { listOfferedLanguages } from '../../shared/outputs/audience/languages';
import { listAudienceLines } from '../../shared/outputs/audience/lines';
import type { Version, VersionChange } from '../../shared/outputs/audience/protocol';
import { language } from '../../shared/settings/schema';
import { keepAlive } from '../base/keep-alive';
import type { AiredRecords } from '../record/aired/records';
import type { ServerFeeds } from '../texts/feeds';
import type { TextFolder } from '../texts/folder';
import { type Channel, openChannel } from './channel';
import { createPollPace } from './poll-pace';

const PING_MS = 20_000;
/** A phone has nothing to say. */
const MAX_MESSAGE_BYTES = 128;

export type Audience = ReturnType<typeof createAudience>;

export function createAudience(
  feeds: ServerFeeds,
  texts: TextFolder,
  aired: AiredRecords,
  maxReaders: number,
) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const countPoll = createPollPace();
  const listOffered = (page: PageId) =>
    listOfferedLanguages(
      feeds.settings(page).get(),
      texts.languages.get()[page],
      feeds,
      page,
      feeds.script(page).get()?.languages,
    );

  /** `lang` is empty for the channel that has no text. */
  const findChannel = memoize((page: PageId, lang: string) => {
    const record = switchValue(mapValue(aired.changes, () => (lang ? aired.find(page, lang) : undefined)));
    // The content is only worked out when the channel sends it, not at each change.
    const changes = createValue({}, (set) => {
      const sources = [record, feeds.settings(page), feeds.script(page), texts.languages];
      const stops = sources.map((source) => source.subscribe(() => set({})));
      return () => stopAll(stops);
    });
    function get(): Omit<Version, 'version'> {
      const latest = record.get();
      return {
        lang: lang || null,
        languages: listOffered(page),
        lines: latest ? listAudienceLines(latest, lang) : [],
      };
    }
    return openChannel({ get, subscribe: changes.subscribe });
  });

  /** All unknown languages share one channel with no text, so asking for one opens no file. */
  function chooseChannel(query: URLSearchParams): Channel {
    const page = query.get('page') === '2' ? 2 : 1;
    const asked = query.get('lang');
    const isKnown =
      v.is(language, asked) && (Object.hasOwn(LANGUAGES, asked) || listOffered(page).includes(asked));
    return findChannel(page, isKnown ? asked : '');
  }

  return {
    countReaders: () => sockets.clients.size,

    /** Past the limit, a phone is refused, and polls. */
    accept(request: IncomingMessage, socket: Duplex, head: Buffer, query: URLSearchParams) {
      if (sockets.clients.size >= maxReaders) throw new Refusal(503, 'Trop de téléphones sont connectés.');
      sockets.handleUpgrade(request, socket, head, (client) => {
        keepAlive(client, PING_MS);
        chooseChannel(query).add(client);
      });
    },

    poll: (query: URLSearchParams): VersionChange => ({
      ...chooseChannel(query).changeSince(Number(query.get('since'))),
      waitMs: countPoll(),
    }),
  };
}
