import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { later, tempFolder } from '../support/cleanup.js';
import { send, startServer } from '../support/server.js';

const WRITES = [
  'POST /save-vmixsubtitle-settings1',
  'POST /save-vmixsubtitle-settings',
  'POST /save-vmixsubtitle-preset',
  'POST /rename-subtitle-preset',
  'POST /rename-vmixsubtitle-preset',
  'POST /delete-subtitle-preset',
  'DELETE /delete-vmixsubtitle-preset/a',
  'POST /text',
  'POST /transcripts',
  ...['show', 'hide', 'toggle', 'clear', 'reset', 'lang/fr', 'preset/a'].map(
    (action) => `POST /control/1/${action}`,
  ),
].map((call) => call.split(' '));

/** A server whose folders sit beside a file that must stay out of reach. */
async function besideSecret() {
  const root = tempFolder();
  const texts = join(root, 'texts');
  mkdirSync(texts);
  writeFileSync(join(root, 'secret.txt'), 'secret');
  return Object.assign(await startServer({ texts, data: join(root, 'data') }), { root });
}

test('every write is refused from a foreign origin or host, and changes nothing', async () => {
  const server = await startServer({ args: ['--token', 'right', '--allow-origin', 'https://regie.test'] });
  const refused = [
    { Origin: 'null' },
    { Origin: 'http://pages.test' },
    { Origin: 'http://absolute.test' },
    { Origin: 'http://regie.test' },
    { Origin: `http://127.0.0.1:${server.port + 1}` },
    { Origin: 'null', Authorization: 'Bearer wrong' },
    { Host: 'pages.test', Origin: 'http://pages.test' },
    { Host: '127.0.0.1.pages.test', Authorization: 'Bearer right' },
  ];
  for (const [method, path] of WRITES) {
    for (const headers of refused) {
      const answer = await send(server.port, method, path, method === 'POST' ? {} : undefined, headers);
      expect(answer, `${path} ${JSON.stringify(headers)}`).toMatchObject({
        status: 403,
        json: { error: expect.stringContaining('refusé') },
      });
    }
  }
  expect([...readdirSync(server.data), ...readdirSync(server.texts)]).toEqual([]);

  const accepted = [
    {},
    { Origin: server.url },
    { Origin: 'http://absolute' },
    { Origin: 'https://regie.test', Host: 'regie.test' },
    { Origin: 'null', Authorization: 'Bearer right' },
    { Host: `${hostname()}:1` },
    { Host: '[::1]:1' },
    { Host: 'localhost:1', Origin: 'http://localhost:1' },
  ];
  for (const headers of accepted)
    expect((await server.post('/control/1/hide', '', headers)).status, JSON.stringify(headers)).toBe(200);
});

test('reads and push are open to any origin, but not to a foreign host', async () => {
  const server = await startServer();
  expect(
    (await server.get('/list-vmixsubtitle-presets', { Origin: 'null' })).headers[
      'access-control-allow-origin'
    ],
  ).toBe('*');
  expect((await server.get('/dock.html', { Host: 'pages.test' })).status).toBe(403);
  expect((await server.get('/control/1/hide')).status).toBe(404);
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/push`, { headers: { Host: 'pages.test' } });
  expect((await once(socket, 'error'))[0].message).toContain('403');
});

test('/texts and push give subtitle files of their folder, and nothing else', async () => {
  const server = await besideSecret();
  const inside = [
    'page.html',
    '.hidden.txt',
    'CON.txt',
    'nul.fr.txt',
    'a.txt:stream.txt',
    'LISEZMOI.txt',
    '..\\secret.txt',
  ];
  for (const name of inside) writeFileSync(join(server.texts, name), 'secret');
  symlinkSync(join(server.root, 'secret.txt'), join(server.texts, 'link.txt'));
  symlinkSync(server.root, join(server.texts, 'up'));
  for (const name of [
    ...inside,
    '../secret.txt',
    'link.txt',
    'up/secret.txt',
    join(server.root, 'secret.txt'),
    'a\0.txt',
  ]) {
    for (const spelled of [
      encodeURI(name),
      encodeURIComponent(name),
      encodeURIComponent(encodeURIComponent(name)),
    ]) {
      expect((await server.get(`/texts/${spelled}`)).status, spelled).toBe(404);
    }
    const socket = new WebSocket(
      `ws://127.0.0.1:${server.port}/push?${new URLSearchParams({ subject: 'text', current: name })}`,
    );
    later(() => socket.terminate());
    expect(JSON.parse((await once(socket, 'message'))[0]).lines, name).toEqual([]);
  }
});

test('no language or preset name forms a path, and no write follows a link', async () => {
  const server = await besideSecret();
  for (const lang of ['../../x', '..\\x', 'fr/../..', 'fr.txt', 'fr\0', 'C:', '']) {
    const code = encodeURIComponent(lang);
    expect((await server.post(`/text?lang=${code}`, 'x')).status).toBe(400);
    expect((await server.get(`/transcript?lang=${code}`)).status).toBe(400);
    expect((await server.post(`/control/1/lang/${code}`)).status).toBeGreaterThanOrEqual(400);
  }
  const names = ['../x', '..\\x', 'CON', 'con', 'C:\\x', '/x'];
  for (const name of names) await server.post('/save-vmixsubtitle-preset', { name, settings: {} });
  expect((await server.get('/list-vmixsubtitle-presets')).json.presets).toEqual(names);

  symlinkSync(join(server.root, 'secret.txt'), join(server.texts, 'current-subtitle-en.txt'));
  expect((await server.post('/text', 'x')).status).toBe(409);
  expect(readFileSync(join(server.root, 'secret.txt'), 'utf8')).toBe('secret');
  expect([server.root, server.data].map((folder) => readdirSync(folder))).toEqual([
    ['data', 'secret.txt', 'texts'],
    ['lines', 'presets.json', 'presets.json.bak'],
  ]);
});

test.each([
  ['announced', { 'Content-Length': 1e9 }, 10],
  ['streamed', { 'Transfer-Encoding': 'chunked' }, 300_000],
])('a body too large is refused before its end, when %s', async (_, headers, size) => {
  const server = await startServer();
  for (const path of ['/save-vmixsubtitle-settings1', '/save-vmixsubtitle-preset', '/text']) {
    const outgoing = request({
      port: server.port,
      host: '127.0.0.1',
      method: 'POST',
      path,
      headers,
      agent: false,
    });
    outgoing.on('error', () => {}).write('x'.repeat(size));
    expect((await once(outgoing, 'response'))[0].statusCode).toBe(413);
    outgoing.destroy();
  }
  expect((await server.save({})).status).toBe(200);
});
