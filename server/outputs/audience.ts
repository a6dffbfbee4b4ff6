// The audience's phones. They have sockets and a limit of their own, so they never take an overlay's place.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import * as v from 'valibot';
import { WebSocketServer } from 'ws';
import { createValue, stopAll } from '../../shared/base/observable';
import { LANGUAGES, type PageId } from '../../shared/base/pages';
import { offeredLanguages } from '../../shared/outputs/audience/languages';
import { audienceLines, createAudiencePicture } from '../../shared/outputs/audience/lines';
import type { Change, Version } from '../../shared/outputs/audience/protocol';
import { language } from '../../shared/settings/schema';
import { keepAlive } from '../base/keep-alive';
import type { ServerFeeds } from '../texts/feeds';
import type { TextFolder } from '../texts/folder';
import { type Channel, openChannel } from './channel';
import { createPollPace } from './poll-pace';

/** A channel holds lines that are in no file any more, and its readers may only be at lunch. */
const LINGER_MS = 3_600_000;
const PING_MS = 20_000;
/** A phone has nothing to say. */
const MAX_MESSAGE_BYTES = 128;

export type Audience = ReturnType<typeof createAudience>;

export function createAudience(feeds: ServerFeeds, texts: TextFolder, maxReaders: number) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const channels = new Map<string, { channel: Channel; timer: NodeJS.Timeout }>();
  const pollPace = createPollPace();
  const offered = (page: PageId) =>
    offeredLanguages(
      feeds.settings(page).get(),
      texts.languages.get()[page],
      feeds,
      page,
      feeds.script(page).get()?.languages,
    );

  function contentOf(page: PageId, lang: string | null) {
    const picture = lang === null ? null : createAudiencePicture(feeds.settings(page), feeds, page, lang);
    const read = () => ({ lang, languages: offered(page), lines: audienceLines(picture?.get() ?? null) });
    return createValue<Omit<Version, 'version'>>(read(), (set) => {
      const stops = [picture, feeds.settings(page), feeds.script(page), texts.languages].map((each) =>
        each?.subscribe(() => set(read())),
      );
      set(read());
      return () => stopAll(stops);
    });
  }

  /** Any other language shares one channel with no text: asking for it opens no file. */
  function channelOf(query: URLSearchParams): Channel {
    const [page, asked] = [query.get('page') === '2' ? 2 : 1, query.get('lang')] as const;
    const isKnown =
      v.is(language, asked) && (Object.hasOwn(LANGUAGES, asked) || offered(page).includes(asked));
    const lang = isKnown ? asked : null;
    const key = `${page}:${lang}`;
    const open = channels.get(key);
    open?.timer.refresh();
    if (open) return open.channel;

    const channel = openChannel(contentOf(page, lang));
    let wasEmpty = false;
    const timer = setInterval(() => {
      const isOver = wasEmpty && channel.size() === 0;
      wasEmpty = channel.size() === 0;
      if (!isOver) return;
      clearInterval(timer);
      channel.close();
      channels.delete(key);
    }, LINGER_MS);
    channels.set(key, { channel, timer });
    return channel;
  }

  return {
    readers: () => sockets.clients.size,

    /** `false` past the limit: that phone then polls. */
    accept(request: IncomingMessage, socket: Duplex, head: Buffer, query: URLSearchParams): boolean {
      if (sockets.clients.size >= maxReaders) return false;
      sockets.handleUpgrade(request, socket, head, (client) => {
        keepAlive(client, PING_MS);
        channelOf(query).add(client);
      });
      return true;
    },

    poll: (query: URLSearchParams): Change => ({
      ...channelOf(query).changeSince(Number(query.get('since'))),
      waitMs: pollPace(),
    }),
  };
}
