import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { Refusal } from '../../shared/base/failure';
import { mapValue, observe, type Stop, stopAll } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { Text } from '../../shared/lines/text';
import type { TextInputs } from '../../shared/link/connection/text-inputs';
import { HEARTBEAT_MS, type PushMessage, toTextMessage } from '../../shared/link/push/protocol';
import { keepAlive } from '../base/keep-alive';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import type { Pair } from '../texts/pair';
import { makeScriptMessage, SCRIPT_JSON_BYTES } from './script-message';
import type { Status } from './status';

const MAX_CLIENTS = 1000;
/** A client that has stopped reading is dropped here. It gets the whole state when it comes back. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
const MAX_REPORT_BYTES = 8 * 1024;

type Send = (message: PushMessage) => void;

/** The files, or the OBS source, that a page asks for. */
export function parseReads(query: URLSearchParams): TextInputs {
  const obsSource = query.get('obsSource');
  if (obsSource) return { current: '', history: '', obsSource };
  return { current: query.get('current') ?? '', history: query.get('history') ?? '' };
}

/** Sends settings, text, scripts and status as they change. All that it reads from its clients is the overlays' reports. */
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

  /** The time goes first and alone, since a long script takes a while to come, and then at each heartbeat. */
  function sendScript(send: Send, page: PageId): Stop[] {
    const sendTime = () => send(makeScriptMessage(data, page, 'time'));
    const timer = setInterval(sendTime, HEARTBEAT_MS);
    sendTime();
    return [
      () => clearInterval(timer),
      observe(data.scripts[page].loaded, () => send(makeScriptMessage(data, page, 'all'))),
      data.scripts[page].log.subscribe(() => send(makeScriptMessage(data, page, 'edits'))),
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
    const names = parseReads(query);
    if (!texts.canRead(names)) send({ type: 'unserved' });
    return [texts.whenReadable(names, follow)];
  }

  function readReports(socket: WebSocket): Stop[] {
    socket.on('message', (message) => status.receive(socket, String(message)));
    return [() => status.forget(socket)];
  }

  function serveSubject(socket: WebSocket, send: Send, query: URLSearchParams): Stop[] {
    const page = query.get('page') === '2' ? 2 : 1;
    switch (query.get('subject')) {
      case 'text':
        return sendText(send, page, query);
      case 'preset':
        return sendPreset(send, query.get('name'));
      case 'script':
        return sendScript(send, page);
      case 'status':
        return [observe(status.changes, () => send(status.makeDockMessage()))];
      case 'report':
        return readReports(socket);
      default:
        return sendSettings(send, page);
    }
  }

  function serve(socket: WebSocket, query: URLSearchParams) {
    const maxBacklog = query.get('subject') === 'script' ? 2 * SCRIPT_JSON_BYTES : MAX_BACKLOG_BYTES;
    const send: Send = (message) => {
      if (socket.bufferedAmount > maxBacklog) socket.terminate();
      else socket.send(JSON.stringify(message));
    };

    // Pages cannot see pings, so they get a heartbeat of their own.
    keepAlive(socket, HEARTBEAT_MS, () => send({ type: 'heartbeat' }));

    const stops = serveSubject(socket, send, query);
    socket.on('close', () => stopAll(stops));
  }

  return {
    accept(request: IncomingMessage, socket: Duplex, head: Buffer, query: URLSearchParams) {
      if (sockets.clients.size >= MAX_CLIENTS) throw new Refusal(503, 'Trop de pages sont connectées.');
      if (query.get('subject') === 'text') texts.checkRoom(parseReads(query));
      sockets.handleUpgrade(request, socket, head, (client) => serve(client, query));
    },
  };
}
