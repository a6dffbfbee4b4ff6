// Text from a pipe or a captioner, on the built server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listen } from '../support/hosts.js';
import { startSend, startServer } from '../support/server.js';

const readFile = (server, name) => readFileSync(join(server.texts, name), 'utf8');

test('send waits for a server that is not up or is killed, and each final line lands once', async () => {
  let server = await startServer();
  await server.stop();
  const sender = startSend('--lang', 'fr-FR', '--server', `127.0.0.1:${server.port}`);
  const lines = Array.from({ length: 60 }, (_, at) => (at % 3 ? 'Merci.' : `Ligne ${at}.`));
  sender.stdin.end(`${lines.map((line) => `\rbrouillon\r${line}\n`).join('')}{"partial": "et enfin"}\n`);
  await expect.poll(() => sender.stderr).toMatch(/^[^\n]*ne répond pas[^\n]*\n$/);
  server = await server.again();
  await expect.poll(() => sender.stderr, { interval: 5 }).toContain('le texte passe');
  await server.stop('SIGKILL');
  server = await server.again();
  expect(await sender.exited).toBe(0);
  expect(readFile(server, 'historical-subtitles-fr.txt')).toBe(`${lines.join('\n')}\net enfin\n`);
  expect(await server.lines('lang=fr')).toEqual([...lines, 'et enfin']);
});

test('send names a wrong address, token or flag in one line', async () => {
  const site = await listen((request, response) =>
    request.path === '/locked/access'
      ? response.writeHead(403).end('{"error":"Mauvais jeton."}')
      : response.end('OK'),
  );
  const cases = [
    [['--server', site.url], 'n’est pas un serveur Surtitre'],
    [['--server', `${site.url}/locked`], 'Mauvais jeton'],
    [['--server', 'ftp://regie'], '--server attend une adresse'],
    [['--lang', 'français'], '--lang attend un code'],
  ];
  for (const [args, cause] of cases) {
    const sender = startSend(...args);
    expect(await sender.exited).toBe(1);
    expect(sender.stderr.split('\n')).toEqual([expect.stringContaining(cause), '']);
  }
});

test('a captioner’s fragments make lines, once each, across a restart too', async () => {
  let server = await startServer();
  const post = (seq, body) => server.post(`/closedcaption?page=1&lang=fr&seq=${seq}&lang=en-US`, body);
  await post(3, 'Bonsoir à tous. Nous allons');
  await expect.poll(() => readFileSync(join(server.data, 'captioners.json'), 'utf8')).toContain('"seq":3');
  await server.stop('SIGKILL');
  server = await server.again();
  expect((await server.get('/closedcaption/seq')).text).toBe('3');
  await post(3, 'Bonsoir à tous. Nous allons');
  expect((await post(4, '2012-12-24T00:00:06.873\ncommencer<br>\n')).text).toMatch(
    /^\d{4}-\d\d-\d\dT[\d:.]+$/,
  );
  const history = () => readFile(server, 'historical-subtitles-fr.txt');
  expect(history()).toBe('Bonsoir à tous.\nNous allons\ncommencer\n');
  expect(await server.lines('lang=fr')).toEqual(['Bonsoir à tous.', 'Nous allons', 'commencer']);
});

test('the token may be in the query for a captioner alone', async () => {
  const server = await startServer({ args: ['--token', 'right'] });
  const paths = ['/closedcaption?token=right', '/closedcaption?token=wrong', '/text?token=right'];
  const answers = await Promise.all(
    paths.map((path) => server.post(path, 'Hi', { Origin: 'http://pages.test' })),
  );
  expect(answers.map(({ status }) => status)).toEqual([200, 403, 403]);
});

test('POST /text takes final from the query, and a country only where it is in use', async () => {
  const server = await startServer();
  await server.save({ extras: { secondLang: 'pt-BR' } });
  await server.post('/text?lang=en-US&final=false', 'good even');
  expect(readFile(server, 'current-subtitle-en.txt')).toBe('good even');
  await server.post('/text?lang=pt-br', 'Boa noite.');
  expect(readFile(server, 'historical-subtitles-pt-BR.txt')).toBe('Boa noite.\n');
  expect((await server.post('/text?final=maybe', 'x')).json.error).toContain('final');
});

test('a final line never takes the place of another writer’s draft, nor its clear', async () => {
  const server = await startServer();
  const readPhone = async () => (await server.get('/audience?lang=en')).json.lines.map(({ text }) => text);
  await server.post('/text', { surtitreId: 'a', text: 'the pin is', final: false });
  await server.post('/control/1/clear');
  await server.post('/text', 'Thank you.');
  await server.post('/text', { surtitreId: 'a', text: 'The PIN is' });
  await server.post('/text', 'Good night.');
  await expect.poll(readPhone).toEqual(['Thank you.', 'Good night.']);
  expect((await server.lines()).sort()).toEqual(['Good night.', 'Thank you.', 'The PIN is']);
});

test('a rehearsal’s draft that is ended after « Nouvelle séance » stays out of the show', async () => {
  const server = await startServer();
  await server.post('/text', { surtitreId: 'a', text: 'Test one two', final: false });
  await server.post('/control/1/reset');
  await server.post('/text', { surtitreId: 'a', text: 'Test one two' });
  await server.post('/text', 'Good evening.');
  await expect.poll(() => server.lines('aired=1')).toEqual(['Good evening.']);
  expect(await server.lines()).toEqual(['Good evening.']);
});
