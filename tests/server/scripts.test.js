// Requests as people's scripts send them.
import { Agent, request } from 'node:http';
import { expect, test } from 'vitest';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';
import { CURRENT, HISTORY } from '../support/setups.js';

const FORM = { 'Content-Type': 'application/x-www-form-urlencoded' };
const H2C = { Connection: 'Upgrade, HTTP2-Settings', Upgrade: 'h2c', 'HTTP2-Settings': 'AAMAAABk' };

const fileOf = async (server, name) => (await server.get(`/texts/${name}`)).text;

test('`Upgrade: h2c` changes nothing, guards included', async () => {
  const server = await startServer();
  expect((await server.get('/status', H2C)).json).toHaveProperty('pages');
  expect((await server.post('/text', { text: 'Grüß Gott' }, H2C)).status).toBe(200);
  expect(await fileOf(server, HISTORY)).toBe('Grüß Gott\n');
  expect((await server.post('/control/1/hide', '', { ...H2C, Origin: 'http://pages.test' })).status).toBe(
    403,
  );
  expect((await server.get('/status', { ...H2C, Host: 'pages.test' })).status).toBe(403);
});

test('on one connection, many such requests pass, with bodies that come after their headers', async () => {
  const server = await startServer();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  later(() => agent.destroy());
  const sockets = new Set();
  const lines = Array.from({ length: 30 }, (_, index) => `Ligne ${index}`);
  for (const line of lines) {
    const status = await new Promise((resolve, reject) => {
      const outgoing = request(`${server.url}/text`, { method: 'POST', headers: H2C, agent }, (response) =>
        response.resume().on('end', () => resolve(response.statusCode)),
      );
      outgoing.on('error', reject).on('socket', (socket) => sockets.add(socket));
      outgoing.flushHeaders();
      setTimeout(() => outgoing.end(line), 5);
    });
    expect(status).toBe(200);
  }
  expect(sockets.size).toBe(1);
  expect(await fileOf(server, HISTORY)).toBe(`${lines.join('\n')}\n`);
  expect(server.stderr).toBe('');
});

test('no wrapping goes on air, and text that only looks like one does', async () => {
  const server = await startServer();
  const bodies = {
    '{"text":"Hallo"}': 'Hallo',
    '{"speaker":"A","text":"Zwei"}': 'Zwei',
    'text=Dr%C3%A9i+%26+vier': 'Dréi & vier',
    'Bonjour+%C3%A0+tous': 'Bonjour à tous',
    'text=%E9t%E9': 'été',
    'text=R&D à 100%': 'R&D à 100%',
    'C++': 'C++',
    '"Oui"': '"Oui"',
    '[Musique]': '[Musique]',
    '{Musique}': '{Musique}',
    'E=mc2 & co': 'E=mc2 & co',
  };
  for (const [body, text] of Object.entries(bodies)) {
    expect((await server.post('/text', body, FORM)).status).toBe(200);
    await server.post('/control/1/message', body, FORM);
    expect((await server.settings()).show.message).toBe(text);
  }
  expect(await fileOf(server, HISTORY)).toBe(`${Object.values(bodies).join('\n')}\n`);
  await server.post('/text', 'text=Entwurf&final=False', FORM);
  expect(await fileOf(server, CURRENT)).toBe('Entwurf');
});

test('the page and the language may be in the body, and the text in the query', async () => {
  const server = await startServer();
  await server.post('/text', '{"text":"Hola","lang":"es","page":2}', FORM);
  await server.post('/text?lang=fr', 'lang=de&text=Salut', FORM);
  await server.post('/text?lang=fr&text=%C3%A0+tous');
  expect(await fileOf(server, 'historical-subtitles-page2-es.txt')).toBe('Hola\n');
  expect(await fileOf(server, 'historical-subtitles-fr.txt')).toBe('Salut\nà tous\n');
  await server.post('/control/1/message?text=Pause');
  expect((await server.settings()).show.message).toBe('Pause');
  await server.post('/control/1/message', '"Reprise"', { 'Content-Type': 'application/json' });
  expect((await server.settings()).show.message).toBe('Reprise');
});

test('a body that is nearly JSON, or has no text, is refused', async () => {
  const server = await startServer();
  for (const [body, cause] of [
    ["'{text:Hallo}'", /guillemets/],
    ['{text:Hallo}', /guillemets/],
    ["{'text': 'Hallo'}", /guillemets/],
    ['{"text":"Hallo"', /JSON valide/],
    ['{"texte":"Hallo"}', /text/],
    ['msg=Pause', /text/],
    ['[{"text":"Hallo"}]', /objet JSON/],
    ['["Hallo"]', /objet JSON/],
  ]) {
    for (const path of ['/text', '/control/1/message'])
      expect(await server.post(path, body, FORM), body).toMatchObject({
        status: 400,
        json: { error: expect.stringMatching(cause) },
      });
  }
  expect((await server.get(`/texts/${HISTORY}`)).status).toBe(404);
  expect(await server.settings()).toHaveProperty('error');
});
