// Remote control and transcripts.
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { startServer } from '../support/server.js';

const HISTORY = 'historical-subtitles-en.txt';
const transcript = async (server, query = '') => (await server.get(`/transcript?format=txt${query}`)).text;

test('/control shows, hides, toggles, and sets the language or a preset', async () => {
  const server = await startServer();
  const control = async (action) => (await server.post(`/control/2/${action}`)).json;
  expect(await control('hide')).toMatchObject({ hideSubtitles: true, currentLang: 'en' });
  expect(await control('toggle')).toMatchObject({ hideSubtitles: false });
  await Promise.all([control('toggle'), control('toggle'), control('toggle')]);
  expect(await server.settings(2)).toMatchObject({ hideSubtitles: true });
  expect(await control('show')).toMatchObject({ hideSubtitles: false });
  expect(await control('lang/de')).toMatchObject({ currentLang: 'de' });

  await server.save({ bold: true, show: { delay: 3 } }, 2);
  await server.post('/save-vmixsubtitle-preset', { name: 'Été / 1', settings: { color: 'red' } });
  await control(`preset/${encodeURIComponent('Été / 1')}`);
  expect(await server.settings(2)).toMatchObject({ color: 'red', bold: false, show: { delay: 3 } });
  for (const [path, status] of [
    ['2/preset/absent', 404],
    ['3/hide', 400],
    ['2/explode', 404],
  ]) {
    expect(await server.post(`/control/${path}`)).toMatchObject({
      status,
      json: { error: expect.any(String) },
    });
  }
  expect(await server.settings(1)).toHaveProperty('error');
});

test('a transcript holds the lines that joined the history, from any writer, through the glossary', async () => {
  const texts = tempFolder();
  const path = join(texts, HISTORY);
  writeFileSync(path, 'Hier\n');
  const server = await startServer({ texts });
  await server.save({ show: { glossary: [{ from: 'dupond', to: 'Dupont' }], masked: ['zut'] } });
  await server.post('/text', { text: 'En cours', final: false });
  for (const line of ['Merci.', 'Merci.', 'Zut, Dupond']) await server.post('/text', line);
  await server.post('/text?page=2&lang=fr', 'Ailleurs');
  await server.post('/text?lang=pt', 'Olá');
  appendFileSync(path, 'Écrit en deux');
  await expect.poll(() => transcript(server)).toContain('deux');
  appendFileSync(path, ' fois\n');
  await expect.poll(() => transcript(server)).toContain('fois');
  writeFileSync(path, 'Nouveau fichier\n');
  await expect
    .poll(() => transcript(server))
    .toBe('Merci.\nMerci.\n***, Dupont\nÉcrit en deux fois\nNouveau fichier\n');
  expect([await transcript(server, '&page=2&lang=fr'), await transcript(server, '&lang=pt')]).toEqual([
    'Ailleurs\n',
    'Olá\n',
  ]);
  expect((await server.get('/transcript')).text).toMatch(/^1\n00:00:00,000 --> /);
  expect((await server.get('/transcript?format=doc')).status).toBe(400);
});

test('a new session is the zero of a new transcript; both survive a crash', async () => {
  const server = await startServer();
  await server.save({ show: { message: 'Pause' } }, 2);
  await server.post('/text', 'Répétition');
  await server.post('/control/1/reset');
  expect((await server.settings(2)).show).not.toHaveProperty('message');
  await sleep(1000);
  await server.post('/text', 'Un');
  const before = (await server.get('/transcript?format=vtt')).text;
  expect(before).toMatch(/^WEBVTT\n\n1\n00:00:(?!00)\d\d\.\d{3} --> .*\nUn\n\n$/);

  await server.stop('SIGKILL');
  const folder = join(server.data, 'transcripts');
  appendFileSync(join(folder, readdirSync(folder).at(-1)), '{"time":17');
  appendFileSync(join(server.texts, HISTORY), 'Pendant la panne\n');
  const again = await server.again();
  await again.post('/text', 'Deux');
  expect(await transcript(again)).toBe('Un\nPendant la panne\nDeux\n');
  expect((await again.get('/transcript?format=vtt')).text.slice(0, 25)).toBe(before.slice(0, 25));
  const { sessions } = (await again.get('/transcripts')).json;
  expect(await transcript(again, `&session=${sessions[1].id}`)).toBe('Répétition\n');
  expect((await again.get('/transcript?session=../presets')).status).toBe(404);
});

test('lines written while the server is down count, even as a session’s first', async () => {
  const server = await startServer();
  await server.post('/text', 'Répétition');
  await server.post('/control/1/reset');
  await server.stop();
  appendFileSync(join(server.texts, HISTORY), 'Un\n');
  appendFileSync(join(server.texts, 'historical-subtitles-de.txt'), 'Eins\n');
  const again = await server.again();
  expect([await transcript(again), await transcript(again, '&lang=de')]).toEqual(['Un\n', 'Eins\n']);
});
