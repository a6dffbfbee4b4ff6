import * as v from 'valibot';
import { isRecord, parseJson } from '../json';
import type { Text } from '../lines/text';
import { type Observable, observe, type Stop } from '../observable';
import type { FileNames, PageId } from '../pages';
import { acrossClocks, type Report } from '../report';
import {
  fromTextMessage,
  PUSH_PATH,
  type SettingsMessage,
  SILENCE_MS,
  type StatusMessage,
  settingsMessage,
  statusMessage,
  textMessage,
  unservedMessage,
} from './protocol';

const RETRY_MS = 1000;
/** How long a new socket has to deliver before polling starts. */
const GRACE_MS = 400;

/** Starts the polling that stands in for the socket. */
type Meanwhile = () => Stop;

export type TextSubject = FileNames & { page: string; obsSource: string };

export type PushClient = ReturnType<typeof createPushClient>;

export function createPushClient(server: string) {
  function listen<T>(
    query: Record<string, string>,
    schema: v.GenericSchema<unknown, T>,
    meanwhile: Meanwhile,
    receive: (message: T) => void,
    speak?: (socket: WebSocket) => Stop,
  ): Stop {
    const url = `${server.replace(/^http/, 'ws')}${PUSH_PATH}?${new URLSearchParams(query)}`;
    let socket: WebSocket | undefined;
    let stopPolling: Stop | undefined;
    let stopSpeaking: Stop | undefined;
    /** The next retry while the socket is down; its deadline while it is up. */
    let timer: ReturnType<typeof setTimeout>;
    const grace = setTimeout(startPolling, GRACE_MS);

    function startPolling() {
      stopPolling ??= meanwhile();
    }

    function endPolling() {
      clearTimeout(grace);
      stopPolling?.();
      stopPolling = undefined;
    }

    function schedule(action: () => void, delay: number) {
      clearTimeout(timer);
      timer = setTimeout(action, delay);
    }

    function hangUp() {
      clearTimeout(timer);
      if (!socket) return;
      stopSpeaking?.();
      socket.onopen = null;
      socket.onmessage = null;
      socket.onclose = null;
      socket.close();
    }

    function drop() {
      hangUp();
      startPolling();
      schedule(connect, RETRY_MS);
    }

    function connect() {
      schedule(drop, SILENCE_MS);
      try {
        socket = new WebSocket(url);
      } catch {
        // An `https:` page may not open a `ws:` socket.
        return drop();
      }
      socket.onclose = drop;
      socket.onopen = () => {
        stopSpeaking = socket && speak?.(socket);
      };
      socket.onmessage = ({ data }) => {
        const json = parseJson(String(data));
        if (isRecord(json) && json.type === 'heartbeat') return schedule(drop, SILENCE_MS);
        const message = v.safeParse(schema, json);
        if (!message.success) return;
        schedule(drop, SILENCE_MS);
        endPolling();
        receive(message.output);
      };
    }

    connect();
    return () => {
      hangUp();
      endPolling();
    };
  }

  return {
    settings: (page: PageId, meanwhile: Meanwhile, receive: (message: SettingsMessage) => void) =>
      listen({ subject: 'settings', page: String(page) }, settingsMessage, meanwhile, receive),
    /** `receive` gets `null` if the server cannot read this text. */
    text(subject: TextSubject, meanwhile: Meanwhile, receive: (text: Text | null) => void): Stop {
      // A page that has fallen behind draws the newest text once, not each one that is queued for it.
      // A channel runs after those messages and, unlike a timer, is never throttled.
      const { port1, port2 } = new MessageChannel();
      let newest: Text | undefined;
      let unread = false;
      port2.onmessage = () => {
        unread = false;
        if (newest) receive(newest);
      };
      const schema = v.union([textMessage, unservedMessage]);
      const stop = listen({ subject: 'text', ...subject }, schema, meanwhile, (message) => {
        if (message.type === 'unserved') return receive(null);
        if (!unread) port1.postMessage(null);
        unread = true;
        newest = fromTextMessage(message, newest);
      });
      return () => {
        stop();
        port2.close();
      };
    },
    status: (meanwhile: Meanwhile, receive: (message: StatusMessage) => void) =>
      listen({ subject: 'status' }, statusMessage, meanwhile, receive),
    /** Keeps the server told of what an overlay shows. */
    report(value: Observable<Report | null>): Stop {
      const nothing = () => {};
      const speak = (socket: WebSocket) =>
        observe(value, (report) => report && socket.send(JSON.stringify(acrossClocks(report))));
      return listen({ subject: 'report' }, v.never(), () => nothing, nothing, speak);
    },
  };
}
