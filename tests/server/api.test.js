import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyDist } from '../support/hosts.js';
import { send, startServer } from '../support/server.js';

const SAVE = '/save-vmixsubtitle-preset';
const list = async (server) => (await server.get('/list-vmixsubtitle-presets')).json.presets;
const load = (server, name) => server.get(`/load-vmixsubtitle-preset/${encodeURIComponent(name)}`);
const read = (server, name) => readFileSync(join(server.texts, name), 'utf8');

test('settings: two sets, an error until saved, and kept with a version across a restart', async () => {
  const server = await startServer();
  expect(await server.get('/get-vmixsubtitle-settings1')).toMatchObject({
    status: 200,
    json: { error: expect.any(String) },
  });
  await server.save({ color: 'red', theirs: [1] });
  await server.save({ color: 'blue' }, 2);
  await server.stop();
  const again = await server.again();
  expect([await again.settings(1), await again.settings(2)]).toEqual([
    { color: 'red', theirs: [1] },
    { color: 'blue' },
  ]);
  expect(JSON.parse(readFileSync(join(server.data, 'settings-1.json'), 'utf8')).version).toBe(1);
});

test('presets: one list serves both editors’ calls', async () => {
  const server = await startServer();
  for (const name of ['a', 'A', 'é/%2F?#'])
    await server.post(SAVE, { name, settings: { fontFamily: `F${name[0]}`, show: { delay: 1 } } });
  expect((await load(server, 'é/%2F?#')).json).toEqual({ settings: { fontFamily: 'Fé' } });
  await server.post('/rename-subtitle-preset', { oldName: 'a', newName: 'b' });
  await server.post('/rename-vmixsubtitle-preset', { oldName: 'A', newName: 'c' });
  expect(await list(server)).toEqual(['b', 'c', 'é/%2F?#']);
  expect((await load(server, 'c')).json.settings).toEqual({ fontFamily: 'FA' });
  await server.post('/delete-subtitle-preset', { name: 'b' });
  await send(server.port, 'DELETE', `/delete-vmixsubtitle-preset/${encodeURIComponent('é/%2F?#')}`);
  expect(await list(server)).toEqual(['c']);
});

test('a refusal names its cause in French, and changes nothing', async () => {
  const server = await startServer();
  await server.save({ color: 'red' });
  for (const name of ['un', 'deux']) await server.post(SAVE, { name, settings: {} });
  const settings = '/save-vmixsubtitle-settings1';
  for (const [path, body, status, cause] of [
    [settings, '{"color":', 400, /JSON valide/],
    [settings, '', 400, /JSON valide/],
    [settings, [], 400, /objet/],
    [settings, { lineClamp: 0, bold: 'oui' }, 400, /lineClamp.*bold/],
    [settings, { extras: { position: 'left' } }, 400, /extras\.position/],
    [settings, { show: { delay: 31 } }, 400, /show\.delay/],
    [settings, { color: 'url(http://127.0.0.1/x)' }, 400, /color/],
    [settings, { error: 'x' }, 400, /réservé/],
    [settings, `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400, /imbriqué/],
    [settings, { padding: 'x'.repeat(256 * 1024) }, 413, /256 Kio/],
    [SAVE, { name: 'x'.repeat(121), settings: {} }, 400, /120/],
    [SAVE, { name: '..', settings: {} }, 400, /adresse/],
    [SAVE, { name: 3, settings: {} }, 400, /name/],
    [SAVE, { name: 'un' }, 400, /objet/],
    ['/rename-subtitle-preset', { oldName: 'un', newName: 'deux' }, 409, /existe déjà/],
    ['/rename-subtitle-preset', { oldName: 'trois', newName: 'quatre' }, 404, /n’existe pas/],
    ['/delete-subtitle-preset', { name: 'trois' }, 404, /n’existe pas/],
    ['/text', 'x'.repeat(65 * 1024), 413, /64 Kio/],
    ['/text', { text: 3 }, 400, /text/],
    ['/text', { text: 'x', final: 'non' }, 400, /final/],
    ['/text?page=3', 'x', 400, /page/],
    ['/nowhere', 'x', 404, /n’existe pas/],
  ]) {
    expect(await server.post(path, body), path).toMatchObject({
      status,
      json: { error: expect.stringMatching(cause) },
    });
  }
  expect((await load(server, '__proto__')).status).toBe(404);
  expect([await server.settings(), await list(server), readdirSync(server.texts)]).toEqual([
    { color: 'red' },
    ['un', 'deux'],
    [],
  ]);
});

test('the 1,001st preset is refused, and an existing one can still be replaced', async () => {
  const first = await startServer();
  await first.stop();
  const data = Array.from({ length: 1000 }, (_, index) => ({ name: `p${index}`, settings: {} }));
  writeFileSync(join(first.data, 'presets.json'), JSON.stringify({ version: 1, data }));
  const server = await first.again();
  expect((await server.post(SAVE, { name: 'more', settings: {} })).status).toBe(409);
  expect((await server.post(SAVE, { name: 'p7', settings: { bold: true } })).status).toBe(200);
});

test('POST /text lands in the text files, which /texts serves', async () => {
  const server = await startServer();
  await server.post('/text', { text: 'Hel', final: false });
  expect(await server.get('/texts/current-subtitle-en.txt?t=1')).toMatchObject({
    text: 'Hel',
    headers: { 'access-control-allow-origin': '*', 'x-content-type-options': 'nosniff' },
  });
  await server.post('/text', { text: 'Hello' });
  await server.post('/text', 'Plain é');
  // What `curl -d` sends, and what a Windows script does.
  await server.post('/text', '{"text":"No header"}', { 'Content-Type': 'application/x-www-form-urlencoded' });
  await server.post('/text', Buffer.from('caf\xe9', 'latin1'));
  expect(read(server, 'historical-subtitles-en.txt')).toBe('Hello\nPlain é\nNo header\ncafé\n');
  expect(read(server, 'current-subtitle-en.txt')).toBe('');

  await server.save({ currentLang: 'it' }, 2);
  await server.post('/text?page=2', 'Ciao');
  await server.post('/text?page=2&lang=EN', 'Hi');
  expect([
    read(server, 'historical-subtitles-page2-it.txt'),
    read(server, 'historical-subtitles-page2.txt'),
  ]).toEqual(['Ciao\n', 'Hi\n']);
  expect(await server.get('/texts/absent.txt')).toMatchObject({
    status: 404,
    headers: { 'access-control-allow-origin': '*' },
  });
});

test('a final line joins another tool’s history in its encoding, on a line of its own', async () => {
  const server = await startServer();
  const path = join(server.texts, 'historical-subtitles-en.txt');
  writeFileSync(path, Buffer.from('\ufeffDéjà là', 'utf16le'));
  await server.post('/text', 'Été');
  expect(readFileSync(path, 'utf16le')).toBe('\ufeffDéjà là\nÉté\n');
});

test('the pages are pointed at the server, on top of the technician’s config.js', async () => {
  const dist = copyDist();
  const config = String.raw`window.SURTITRE = { current1: 'live-{lang}.txt', token: 'x', server: 'http://old', texts: 'C:\\Direct' } // end`;
  writeFileSync(join(dist, 'config.js'), config);
  const server = await startServer({ dist });
  expect((await server.get('/config.js')).text).toBe(
    'window.SURTITRE = {"server":"./","current1":"live-{lang}.txt"};\n',
  );
  await server.post('/text', { text: 'Renamed', final: false });
  expect(read(server, 'live-en.txt')).toBe('Renamed');
  writeFileSync(join(dist, 'config.js'), 'window.SURTITRE = {');
  expect((await server.get('/config.js')).text).toBe('window.SURTITRE = {"server":"./"};\n');

  expect((await server.get('/')).text).toBe(readFileSync(join(dist, 'index.html'), 'utf8'));
  for (const [path, location] of Object.entries({
    '/substitle1?a=1': 'overlay1.html?a=1',
    '/substitle2': 'overlay2.html',
    '/substitletest': 'overlay-test.html',
    '/substitlesetting1': 'dock.html#/substitlesetting1',
    '/substitlesetting2?token=t': 'dock.html?token=t#/substitlesetting2',
  })) {
    expect(await server.get(path)).toMatchObject({ status: 302, headers: { location } });
  }
  expect((await server.get('/server.mjs')).status).toBe(404);
});
