import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { createPushClient } from './client';
import { toTextMessage } from './protocol';

afterEach(() => vi.unstubAllGlobals());

const FILE = { state: 'found', empty: true };
const TEXT = {
  tracker: 'a',
  lines: [],
  gone: [],
  lastPlace: 0,
  keepsHistory: false,
  files: { current: FILE, history: FILE },
  offset: 0,
};

test('lines that are still queued do not come after the news that the server cannot read the text', async () => {
  const sockets = [];
  class Socket {
    constructor() {
      sockets.push(this);
    }
    close() {}
  }
  vi.stubGlobal('WebSocket', Socket);
  const received = [];
  const stop = createPushClient('http://server.test/').text(
    {},
    () => () => {},
    (text) => received.push(text?.tracker ?? null),
  );
  const send = (message) => sockets[0].onmessage({ data: JSON.stringify(message) });
  send(toTextMessage(TEXT));
  send({ type: 'unserved' });
  // What a channel has queued is delivered by the end of the event loop's next turn.
  await nextTurn();
  await nextTurn();
  await expect.poll(() => received).toEqual([null]);
  send(toTextMessage({ ...TEXT, tracker: 'b' }));
  await expect.poll(() => received).toEqual([null, 'b']);
  stop();
});
