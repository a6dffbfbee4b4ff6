// The text of a Surtitre server's tracker: pushed, and polled while the socket is down.
import * as v from 'valibot';
import type { Stop } from '../base/observable';
import { pollEvery } from '../base/poll';
import { withTimeout } from '../base/timeout';
import type { Text } from '../lines/text';
import type { PushClient, TextSubject } from '../link/push/client';
import { fromTextMessage, LINES_PATH, textMessage } from '../link/push/protocol';
import type { FeedFollower } from './feed';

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
  /** Follows the text in this page, where the server has no link to OBS or is older than the page. */
  followLocally(): FeedFollower;
}

export function followServer({ server, client, subject, publish, followLocally }: Options): FeedFollower {
  let lastText: Text | undefined;
  let localFollower: FeedFollower | undefined;
  let onFirstText = () => {};
  const firstText = new Promise<void>((resolve) => {
    onFirstText = resolve;
    setTimeout(resolve, PATIENCE_MS);
  });

  function stopLocalFollower() {
    localFollower?.stop();
    localFollower = undefined;
  }

  /** `null` means that the server cannot read this text. */
  function receive(text: Text | null) {
    if (!text) {
      localFollower ??= followLocally();
      return;
    }
    stopLocalFollower();
    lastText = text;
    publish(text);
    onFirstText();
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
    withTimeout(request).catch(() =>
      localFollower ? null : { ...(lastText ?? NO_TEXT), files: NO_TEXT.files },
    );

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
      stopLocalFollower();
    },
    refresh: () => localFollower?.refresh() ?? firstText,
    endDrafts: (place) => localFollower?.endDrafts?.(place),
    memory: () => localFollower?.memory?.(),
  };
}
