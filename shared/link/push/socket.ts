// A socket that reconnects by itself, and that polling stands in for while it is down.
import * as v from 'valibot';
import { isRecord, parseJson } from '../../base/json';
import type { Stop } from '../../base/observable';
import { HEARTBEAT_MS } from './protocol';

/** A socket is taken for dead after two missed heartbeats and a margin. */
const SILENCE_MS = 2 * HEARTBEAT_MS + 1000;
const RETRY_MS = 1000;
/** How long a new socket has to deliver before polling starts. */
const GRACE_MS = 400;

/** Starts the polling that stands in for the socket. */
export type StartPolling = () => Stop;

interface Options {
  /** Called each time that the socket opens. What it returns is called as the socket closes. */
  startSending?(socket: WebSocket): Stop;
  retryMs?: number;
  graceMs?: number;
}

/** Gives `receive` each message that fits `schema`. `address` starts with `http:` or `https:`. */
export function listenTo<T>(
  address: string,
  schema: v.GenericSchema<unknown, T>,
  poll: StartPolling,
  receive: (message: T) => void,
  { startSending, retryMs = RETRY_MS, graceMs = GRACE_MS }: Options = {},
): Stop {
  const url = address.replace(/^http/, 'ws');
  let socket: WebSocket | undefined;
  let stopPolling: Stop | undefined;
  let stopSending: Stop | undefined;
  /** The next retry while the socket is down; its deadline while it is up. */
  let timer: ReturnType<typeof setTimeout>;
  const graceTimer = setTimeout(beginPolling, graceMs);

  function beginPolling() {
    stopPolling ??= poll();
  }

  function endPolling() {
    clearTimeout(graceTimer);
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
    stopSending?.();
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }

  function retryLater() {
    hangUp();
    beginPolling();
    schedule(connect, retryMs);
  }

  function connect() {
    schedule(retryLater, SILENCE_MS);
    try {
      socket = new WebSocket(url);
    } catch {
      // An `https:` page may not open a `ws:` socket.
      return retryLater();
    }
    socket.onclose = retryLater;
    socket.onopen = () => {
      stopSending = socket && startSending?.(socket);
    };
    socket.onmessage = ({ data }) => {
      const json = parseJson(String(data));
      if (isRecord(json) && json.type === 'heartbeat') return schedule(retryLater, SILENCE_MS);
      const message = v.safeParse(schema, json);
      if (!message.success) return;
      schedule(retryLater, SILENCE_MS);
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
