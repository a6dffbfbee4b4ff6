import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Text } from '../shared/lines/text';
import { createValue, observe, type Stop } from '../shared/observable';
import type { FileNames, PageId } from '../shared/pages';
import { HEARTBEAT_MS, PUSH_PATH, type PushMessage, toTextMessage } from '../shared/push/protocol';
import type { Data } from './storage/data';
import type { TextFolder } from './texts/folder';

const MAX_CLIENTS = 1000;
/** A client that has stopped reading is dropped here. It gets the whole state when it comes back. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
const MISSED_PINGS = 2;

type Send = (message: PushMessage) => void;

/** The files that a page asks for. */
export const namesIn = (query: URLSearchParams): FileNames => ({
  current: query.get('current') ?? '',
  history: query.get('history') ?? '',
});

/** Sends settings, text and status as they change. It reads nothing from its clients but their pongs. */
export function createPush(data: Data, texts: TextFolder) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  const overlays = createValue<{ page: PageId }[]>([]);

  function sendSettings(send: Send, page: PageId): Stop[] {
    const { settings, presets, revisions } = data;
    const update = () =>
      send({
        type: 'settings',
        settings: settings[page].get(),
        revision: revisions[page],
        presets: revisions.presets,
      });
    return [observe(settings[page], update), presets.subscribe(update)];
  }

  function sendText(send: Send, page: PageId, query: URLSearchParams): Stop[] {
    let sent: Text | undefined;
    const stop = observe(texts.pair(namesIn(query)).text[page], (text) => {
      if (!text) return;
      send(toTextMessage(text, sent));
      sent = text;
    });
    if (query.get('role') !== 'overlay') return [stop];
    const overlay = { page };
    overlays.set([...overlays.get(), overlay]);
    return [stop, () => overlays.set(overlays.get().filter((other) => other !== overlay))];
  }

  function sendStatus(send: Send): Stop[] {
    const update = () =>
      send({
        type: 'status',
        overlays: [...new Set(overlays.get().map(({ page }) => page))],
        notices: data.notices.get(),
      });
    return [observe(overlays, update), data.notices.subscribe(update)];
  }

  function serve(socket: WebSocket, query: URLSearchParams) {
    const send: Send = (message) => {
      if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
      else socket.send(JSON.stringify(message));
    };

    // Pages cannot see pings, so they get a heartbeat of their own.
    let unanswered = 0;
    const heartbeat = setInterval(() => {
      if (unanswered++ >= MISSED_PINGS) return socket.terminate();
      socket.ping();
      send({ type: 'heartbeat' });
    }, HEARTBEAT_MS);

    const page = query.get('page') === '2' ? 2 : 1;
    const subject = query.get('subject');
    let stops: Stop[];
    if (subject === 'text') stops = sendText(send, page, query);
    else if (subject === 'status') stops = sendStatus(send);
    else stops = sendSettings(send, page);

    socket.on('pong', () => {
      unanswered = 0;
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      clearInterval(heartbeat);
      for (const stop of stops) stop();
    });
  }

  return {
    /** Takes over a request to upgrade; `false` if it is not one for the push socket. */
    accept(request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
      const [path, query] = (request.url ?? '').split(/\?(.*)/);
      if (path !== `/${PUSH_PATH}` || sockets.clients.size >= MAX_CLIENTS) return false;
      sockets.handleUpgrade(request, socket, head, (client) => serve(client, new URLSearchParams(query)));
      return true;
    },
  };
}
