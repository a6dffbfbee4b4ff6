// The text of a Surtitre server's tracker: pushed, and polled while the socket is down.
import * as v from 'valibot';
import type { Stop } from '../base/observable';
import { pollEvery } from '../base/poll';
import { withTimeout } from '../base/timeout';
import type { Text } from '../lines/text';
import type { PushClient, TextSubject } from '../link/push/client';
import { fromTextMessage, LINES_PATH, textMessage } from '../link/push/protocol';
import type { Reader } from './feed';

const POLL_MS = 1000;
/** How long `refresh` waits for a first text. */
const PATIENCE_MS = 1500;

const UNREACHABLE = { state: 'unreachable', empty: true } as const;
const NO_TEXT: Text = {
  tracker: '',
  lines: [],
  gone: [],
  lastPlace: 0,
  keepsHistory: false,
  files: { current: UNREACHABLE, history: UNREACHABLE },
  offset: 0,
};

interface Options {
  server: string;
  client: PushClient;
  subject: TextSubject;
  publish(text: Text): void;
  /** Reads the text itself, where the server cannot: it has no link to OBS, or is older than this page. */
  readHere(): Reader;
}

export function followServer({ server, client, subject, publish, readHere }: Options): Reader {
  let last: Text | undefined;
  let here: Reader | undefined;
  let onFirst = () => {};
  const first = new Promise<void>((resolve) => {
    onFirst = resolve;
    setTimeout(resolve, PATIENCE_MS);
  });

  function stopHere() {
    here?.stop();
    here = undefined;
  }

  /** `null` says that the server cannot read it. */
  function receive(text: Text | null) {
    if (!text) {
      here ??= readHere();
      return;
    }
    stopHere();
    last = text;
    publish(text);
    onFirst();
  }

  async function request(signal: AbortSignal): Promise<Text | null> {
    const response = await fetch(`${server}${LINES_PATH}?${new URLSearchParams(subject)}`, {
      signal,
      cache: 'no-store',
    });
    return response.status === 404 ? null : fromTextMessage(v.parse(textMessage, await response.json()));
  }

  /** After a failure the lines on screen stay, and a page that reads by itself goes on. */
  const ask = () =>
    withTimeout(request).catch(() => (here ? null : { ...(last ?? NO_TEXT), files: NO_TEXT.files }));

  function poll(): Stop {
    const stop = pollEvery(POLL_MS, ask, (text) => {
      receive(text);
      if (!text) stop();
    });
    return stop;
  }

  const stopListening = client.text(subject, poll, receive);
  return {
    stop() {
      stopListening();
      stopHere();
    },
    refresh: () => here?.refresh() ?? first,
    endDrafts: (place) => here?.endDrafts?.(place),
    memory: () => here?.memory?.(),
  };
}
