// What the server sends to phones.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { send, startServer } from '../support/server.js';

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

const findOwnPort = (server) => Number(/Téléphones +http:\/\/[^/]+:(\d+)/.exec(server.stdout)?.[1]);

test('the audience’s port answers the phones’ page and its feed, and nothing else', async () => {
  const server = await startServer({ args: ['--audience-port', '0'] });
  const port = findOwnPort(server);
  await server.post('/text', 'Hello.');
  await expectLast(connect({ port }, '/audience?lang=en'), 'Hello.');
  expect((await send(port, 'GET', '/audience?lang=en')).text).toContain('Hello.');
  expect((await send(port, 'GET', '/?lang=fr')).headers.location).toBe('reader.html?lang=fr');
  for (const path of ['/reader.html', '/config.js']) expect((await send(port, 'GET', path)).status).toBe(200);

  const reads = ['texts/historical-subtitles-en.txt', 'get-vmixsubtitle-settings1', 'script/1', 'transcript'];
  for (const path of [...reads, 'lines', 'status', 'dock.html', 'overlay1.html', 'list-vmixsubtitle-presets'])
    expect([path, (await send(port, 'GET', `/${path}`)).status]).toEqual([path, 404]);
  for (const path of ['text', 'control/1/hide', 'audience', 'audience-port'])
    expect([path, (await send(port, 'POST', `/${path}`, 'x')).status]).toEqual([path, 404]);
  expect((await once(connect({ port }, '/push'), 'unexpected-response'))[1].statusCode).toBe(404);
});

test('a dock opens that port on 4581, which a restart remembers and a second server cannot take', async () => {
  const ask = () =>
    send(4581, 'GET', '/reader.html').then(
      ({ status }) => status,
      ({ code }) => code,
    );
  const [first, second] = await Promise.all([startServer(), startServer()]);
  expect((await first.post('/audience-port')).status).toBe(200);
  expect((await second.post('/audience-port')).json.error).toMatch(/reste fermé.*4581/);
  await first.stop('SIGKILL');
  const server = await first.again();
  expect([findOwnPort(server), await ask()]).toEqual([4581, 200]);
  const phone = connect({ port: 4581 }, '/audience?lang=en');
  await once(phone, 'open');
  await Promise.all([send(server.port, 'DELETE', '/audience-port'), once(phone, 'close')]);
  await server.stop();
  await server.again();
  expect(await ask()).toBe('ECONNREFUSED');
});

test('readers can make the server follow 100 pairs of files, and the pages’ own are never refused', async () => {
  const server = await startServer();
  const follow = (name) => connect(server, `/push?subject=text&current=${name}.txt&history=`);
  // The ten usual ones are followed from the start.
  await Promise.all(Array.from({ length: 90 }, (_, at) => once(follow(`n${at}`), 'open')));
  expect((await once(follow('more'), 'unexpected-response'))[1].statusCode).toBe(429);
  expect(await server.get('/lines?current=more.txt')).toMatchObject({
    status: 429,
    json: { error: expect.stringContaining('100 paires') },
  });
  await server.save({ show: { source: { current: 'more.txt', history: '' } } });
  await once(follow('more'), 'open');
});
