import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { HEARTBEAT_MS } from './protocol';
import { listenTo } from './socket';

onFakeClock();

function listen() {
  const link = { sockets: [], received: [], polling: false };
  class Socket {
    constructor() {
      link.sockets.push(this);
    }
    close() {}
  }
  vi.stubGlobal('WebSocket', Socket);
  function poll() {
    link.polling = true;
    return () => Object.assign(link, { polling: false });
  }
  listenTo('http://server.test/push', v.string(), poll, (message) => link.received.push(message));
  link.send = (message) => link.sockets.at(-1).onmessage({ data: JSON.stringify(message) });
  link.send('first');
  return link;
}

test('while heartbeats come, nothing is polled', async () => {
  const link = listen();
  for (let beat = 0; beat < 10; beat++) {
    await wait(HEARTBEAT_MS);
    link.send({ type: 'heartbeat' });
  }
  expect(link).toMatchObject({ polling: false, received: ['first'], sockets: { length: 1 } });
});

test.each([
  ['closes', (link) => link.sockets[0].onclose()],
  ['dies silently', () => wait(7000)],
])('when the socket %s, polling stands in until the next one delivers', async (_, end) => {
  const link = listen();
  await end(link);
  await wait(1000);
  expect(link).toMatchObject({ polling: true, sockets: { length: 2 } });
  link.send('second');
  expect(link).toMatchObject({ polling: false, received: ['first', 'second'] });
});
