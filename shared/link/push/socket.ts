// A socket that comes back by itself, with polling to stand in for it meanwhile.
import * as v from 'valibot';
import { isRecord, parseJson } from '../../base/json';
import type { Stop } from '../../base/observable';
import { HEARTBEAT_MS } from './protocol';

/** Two missed heartbeats, and a margin. */
const SILENCE_MS = 2 * HEARTBEAT_MS + 1000;
const RETRY_MS = 1000;
/** How long a new socket has to deliver before polling starts. */
const GRACE_MS = 400;

/** Starts the polling that stands in for the socket. */
export type Meanwhile = () => Stop;

interface Options {
  speak?(socket: WebSocket): Stop;
  retryMs?: number;
  graceMs?: number;
}

/** `address` is an `http:` or `https:` one. */
export function listenTo<T>(
  address: string,
  schema: v.GenericSchema<unknown, T>,
  meanwhile: Meanwhile,
  receive: (message: T) => void,
  { speak, retryMs = RETRY_MS, graceMs = GRACE_MS }: Options = {},
): Stop {
  const url = address.replace(/^http/, 'ws');
  let socket: WebSocket | undefined;
  let stopPolling: Stop | undefined;
  let stopSpeaking: Stop | undefined;
  /** The next retry while the socket is down; its deadline while it is up. */
  let timer: ReturnType<typeof setTimeout>;
  const grace = setTimeout(startPolling, graceMs);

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
    schedule(connect, retryMs);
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
