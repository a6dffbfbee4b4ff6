// What the server sends to phones.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';

function connect(server, path) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}${path}`);
  socket.messages = [];
  socket.on('message', (data) => socket.messages.push(String(data))).on('error', () => {});
  later(() => socket.terminate());
  return socket;
}

const expectLast = (socket, text) => expect.poll(() => socket.messages.at(-1)).toContain(text);

test('a reader gets the past once, then only what changes, and never an unmasked word', async () => {
  const server = await startServer();
  await server.save({ show: { masked: ['zut'] } });
  await server.post('/text?lang=fr', Array.from({ length: 200 }, (_, at) => `Ligne ${at}.`).join('\n'));
  const reader = connect(server, '/audience?page=1&lang=fr');
  await expectLast(reader, 'Ligne 199.');
  await server.post('/text?lang=fr', 'Oh zut.');
  await expectLast(reader, 'Oh ***.');
  expect(reader.messages.at(-1).length).toBeLessThan(400);
  expect(reader.messages.join()).not.toContain('zut');
});

test('past their limit readers are refused, overlays are not, and a place that is left is taken', async () => {
  const server = await startServer({ args: ['--max-readers', '2'] });
  const readers = [1, 2].map(() => connect(server, '/audience?lang=en'));
  await Promise.all(readers.map((reader) => once(reader, 'open')));
  const [, refusal] = await once(connect(server, '/audience?lang=en'), 'unexpected-response');
  expect(refusal.statusCode).toBe(503);
  await once(connect(server, '/push'), 'open');
  readers[0].close();
  const isAccepted = () =>
    once(connect(server, '/audience?lang=en'), 'open').then(
      () => true,
      () => false,
    );
  await expect.poll(isAccepted).toBe(true);
});

test('a poll gives the change since a version, and a cache may share it', async () => {
  const server = await startServer();
  const poll = (query = '') => server.get(`/audience?page=1&lang=en${query}`);
  await server.post('/text', 'One.');
  await expect.poll(async () => (await poll()).text).toContain('One.');
  const { json, headers } = await poll();
  expect(headers['cache-control']).toBe('public, max-age=0, s-maxage=1');
  await server.post('/text', 'Two.');
  await expect
    .poll(async () => (await poll(`&since=${json.version}`)).json.lines)
    .toEqual([[0, 1], expect.objectContaining({ text: 'Two.' })]);
  expect((await poll('&since=7')).text).toContain('One.');
});

test('a reader changes nothing, whatever it says or asks for', async () => {
  const server = await startServer();
  const reader = connect(server, '/audience?lang=en');
  await once(reader, 'open');
  reader.send(JSON.stringify({ page: 1, hidden: false, content: 'text' }));
  for (const lang of ['../x', 'zz', ''])
    expect((await server.get(`/audience?lang=${lang}`)).json).toMatchObject({ lang: null, lines: [] });
  expect((await server.get('/status')).json.pages[1].overlays).toBe(0);
  expect(readdirSync(server.texts)).toEqual([]);
});
