import * as v from 'valibot';
import type { Json } from '../../base/json';
import { type Observable, observe, type Stop } from '../../base/observable';
import type { FileNames, PageId } from '../../base/pages';
import type { Text } from '../../lines/text';
import { acrossClocks, type Report } from '../reports/report';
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
import { listenTo, type Meanwhile } from './socket';

export type TextSubject = FileNames & { page: string; obsSource: string };

export type PushClient = ReturnType<typeof createPushClient>;

export function createPushClient(server: string) {
  const address = (query: Record<string, string>) => `${server}${PUSH_PATH}?${new URLSearchParams(query)}`;

  return {
    settings: (page: PageId, meanwhile: Meanwhile, receive: (message: SettingsMessage) => void) =>
      listenTo(address({ subject: 'settings', page: String(page) }), settingsMessage, meanwhile, receive),
    preset: (name: string, meanwhile: Meanwhile, receive: (preset: Json | null) => void) =>
      listenTo(address({ subject: 'preset', name }), presetMessage, meanwhile, ({ settings }) =>
        receive(settings),
      ),
    script: (page: PageId, meanwhile: Meanwhile, receive: (message: ScriptMessage) => void) =>
      listenTo(address({ subject: 'script', page: String(page) }), scriptMessage, meanwhile, receive),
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
      const stop = listenTo(address({ subject: 'text', ...subject }), schema, meanwhile, (message) => {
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
      listenTo(address({ subject: 'status' }), statusMessage, meanwhile, receive),
    /** Keeps the server told of what an overlay shows. */
    report(value: Observable<Report | null>): Stop {
      const nothing = () => {};
      const speak = (socket: WebSocket) =>
        observe(value, (report) => report && socket.send(JSON.stringify(acrossClocks(report))));
      return listenTo(address({ subject: 'report' }), v.never(), () => nothing, nothing, { speak });
    },
  };
}
