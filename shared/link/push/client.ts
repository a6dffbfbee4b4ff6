import * as v from 'valibot';
import type { Json } from '../../base/json';
import { type Observable, observe, type Stop } from '../../base/observable';
import type { FileNames, PageId } from '../../base/pages';
import type { Text } from '../../lines/text';
import { type Report, swapTimeAndAge } from '../reports/report';
import {
  fromTextMessage,
  PUSH_PATH,
  presetMessage,
  type ScriptMessage,
  type SettingsMessage,
  type StatusMessage,
  scriptMessage,
  settingsMessage,
  statusMessage,
  textMessage,
  unservedMessage,
} from './protocol';
import { listenTo, type StartPolling } from './socket';

export type TextSubject = FileNames & { page: string; obsSource: string };

export type PushClient = ReturnType<typeof createPushClient>;

/** Each method opens a socket for one subject, and returns what closes it. */
export function createPushClient(server: string) {
  const buildAddress = (query: Record<string, string>) =>
    `${server}${PUSH_PATH}?${new URLSearchParams(query)}`;

  return {
    settings: (page: PageId, poll: StartPolling, receive: (message: SettingsMessage) => void) =>
      listenTo(buildAddress({ subject: 'settings', page: String(page) }), settingsMessage, poll, receive),
    preset: (name: string, poll: StartPolling, receive: (preset: Json | null) => void) =>
      listenTo(buildAddress({ subject: 'preset', name }), presetMessage, poll, ({ settings }) =>
        receive(settings),
      ),
    script: (page: PageId, poll: StartPolling, receive: (message: ScriptMessage) => void) =>
      listenTo(buildAddress({ subject: 'script', page: String(page) }), scriptMessage, poll, receive),
    /** `receive` gets `null` if the server cannot read this text. */
    text(subject: TextSubject, poll: StartPolling, receive: (text: Text | null) => void): Stop {
      // A page that has fallen behind draws the newest text once, not each one that is queued for it.
      // A channel runs after those messages and, unlike a timer, is never throttled.
      const { port1, port2 } = new MessageChannel();
      let newest: Text | undefined;
      let isServed = true;
      let isDeliveryQueued = false;
      port2.onmessage = () => {
        isDeliveryQueued = false;
        receive(isServed && newest ? newest : null);
      };
      const schema = v.union([textMessage, unservedMessage]);
      const stop = listenTo(buildAddress({ subject: 'text', ...subject }), schema, poll, (message) => {
        if (message.type !== 'unserved') newest = fromTextMessage(message, newest);
        isServed = message.type !== 'unserved';
        if (!isDeliveryQueued) port1.postMessage(null);
        isDeliveryQueued = true;
      });
      return () => {
        stop();
        port2.close();
      };
    },
    status: (poll: StartPolling, receive: (message: StatusMessage) => void) =>
      listenTo(buildAddress({ subject: 'status' }), statusMessage, poll, receive),
    /** Keeps the server told of what an overlay shows. */
    report(ownReport: Observable<Report | null>): Stop {
      const doNothing = () => {};
      const startSending = (socket: WebSocket) =>
        observe(ownReport, (report) => {
          if (report) socket.send(JSON.stringify(swapTimeAndAge(report)));
        });
      // This socket only sends, so there is nothing to poll for and nothing to receive.
      return listenTo(buildAddress({ subject: 'report' }), v.never(), () => doNothing, doNothing, {
        startSending,
      });
    },
  };
}
