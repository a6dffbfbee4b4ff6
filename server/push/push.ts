import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { Refusal } from '../../shared/base/failure';
import { mapValue, observe, type Stop, stopAll } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { Text } from '../../shared/lines/text';
import type { Reads } from '../../shared/link/connection/reads';
import { HEARTBEAT_MS, type PushMessage, toTextMessage } from '../../shared/link/push/protocol';
import { keepAlive } from '../base/keep-alive';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import type { Pair } from '../texts/pair';
import { SCRIPT_JSON_BYTES, scriptMessageOf } from './script-message';
import type { Status } from './status';

const MAX_CLIENTS = 1000;
/** A client that has stopped reading is dropped here. It gets the whole state when it comes back. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
const MAX_REPORT_BYTES = 8 * 1024;

type Send = (message: PushMessage) => void;

/** What a page asks for. */
export function namesIn(query: URLSearchParams): Reads {
  const obsSource = query.get('obsSource');
  if (obsSource) return { current: '', history: '', obsSource };
  return { current: query.get('current') ?? '', history: query.get('history') ?? '' };
}

/** Sends settings, text, scripts and status as they change. Of its clients it only reads an overlay's report. */
export function createPush(data: Data, texts: TextFolder, status: Status) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REPORT_BYTES });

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

  function sendPreset(send: Send, name: string | null): Stop[] {
    const preset = mapValue(data.presets, (all) => all.find((each) => each.name === name)?.settings ?? null);
    return [observe(preset, (settings) => send({ type: 'preset', settings }))];
  }

  /** The time goes first and alone, since a long script takes a while to come, and then on a beat. */
  function sendScript(send: Send, page: PageId): Stop[] {
    const sendTime = () => send(scriptMessageOf(data, page, 'time'));
    const beat = setInterval(sendTime, HEARTBEAT_MS);
    sendTime();
    return [
      () => clearInterval(beat),
      observe(data.scripts[page].loaded, () => send(scriptMessageOf(data, page, 'all'))),
      data.scripts[page].log.subscribe(() => send(scriptMessageOf(data, page, 'edits'))),
    ];
  }

  function sendText(send: Send, page: PageId, query: URLSearchParams): Stop[] {
    let sent: Text | undefined;
    const follow = ({ text }: Pair) =>
      observe(text[page], (next) => {
        if (!next) return;
        send(toTextMessage(next, sent));
        sent = next;
      });
    const names = namesIn(query);
    if (!texts.canRead(names)) send({ type: 'unserved' });
    return [texts.whenReadable(names, follow)];
  }

  function readReports(socket: WebSocket): Stop[] {
    socket.on('message', (message) => status.receive(socket, String(message)));
    return [() => status.forget(socket)];
  }

  function serve(socket: WebSocket, query: URLSearchParams) {
    const subject = query.get('subject');
    const backlog = subject === 'script' ? 2 * SCRIPT_JSON_BYTES : MAX_BACKLOG_BYTES;
    const send: Send = (message) => {
      if (socket.bufferedAmount > backlog) socket.terminate();
      else socket.send(JSON.stringify(message));
    };

    // Pages cannot see pings, so they get a heartbeat of their own.
    keepAlive(socket, HEARTBEAT_MS, () => send({ type: 'heartbeat' }));

    const page = query.get('page') === '2' ? 2 : 1;
    let stops: Stop[];
    if (subject === 'text') stops = sendText(send, page, query);
    else if (subject === 'preset') stops = sendPreset(send, query.get('name'));
    else if (subject === 'script') stops = sendScript(send, page);
    else if (subject === 'status') stops = [observe(status.changes, () => send(status.forDocks()))];
    else if (subject === 'report') stops = readReports(socket);
    else stops = sendSettings(send, page);

    socket.on('close', () => stopAll(stops));
  }

  return {
    accept(request: IncomingMessage, socket: Duplex, head: Buffer, query: URLSearchParams) {
      if (sockets.clients.size >= MAX_CLIENTS) throw new Refusal(503, 'Trop de pages sont connectées.');
      if (query.get('subject') === 'text') texts.checkRoom(namesIn(query));
      sockets.handleUpgrade(request, socket, head, (client) => serve(client, query));
    },
  };
}
