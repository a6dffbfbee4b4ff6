// The transcript is what was said: each line once, from every writer, whatever befalls the server.
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { startServer } from '../support/server.js';
import { utf16 } from '../support/text-inputs.js';

const CURRENT = 'current-subtitle-en.txt';
const HISTORY = 'historical-subtitles-en.txt';

const numbered = (count, from = 1) =>
  Array.from(
    { length: count },
    (_, index) => `Voici la ligne ${from + index} de ce discours, écrite en entier.`,
  );
const asFile = (lines) => lines.map((line) => `${line}\n`).join('');

async function start(options) {
  const server = await startServer(options);
  return withTranscript(server);
}

function withTranscript(server) {
  return {
    ...server,
    write: (name, content) => writeFileSync(join(server.texts, name), content),
    append: (name, content) => appendFileSync(join(server.texts, name), content),
    said: async (query = '') =>
      (await server.get(`/transcript?format=txt${query}`)).text.split('\n').slice(0, -1),
    again: async () => withTranscript(await server.again()),
  };
}

test('a tool that writes only a current file has a transcript, across a restart', async () => {
  const server = await start();
  for (const text of ['Good', 'Good evening.', 'We begin', 'We begin at once.']) {
    server.write(CURRENT, text);
    await expect.poll(async () => (await server.said()).at(-1)).toBe(text);
  }
  await server.stop();
  server.write(CURRENT, 'Thank you.');
  expect(await (await server.again()).said()).toEqual(['Good evening.', 'We begin at once.', 'Thank you.']);
});

test('the drafts before a first final line are taken back', async () => {
  const server = await start();
  for (const text of ['euh', 'something else', 'hello every one'])
    await server.post('/text', { text, final: false });
  await server.post('/text', 'Hello everyone.');
  expect(await server.said()).toEqual(['Hello everyone.']);
});

test('a draft that is open at « Nouvelle séance » counts in the session that ends, and is over', async () => {
  const server = await start();
  await server.post('/text', 'Un.');
  await server.post('/text', { text: 'deux et', final: false });
  await server.post('/control/1/reset');
  expect(await server.said()).toEqual([]);
  await server.post('/text', 'Bonsoir à tous.');
  const { sessions } = (await server.get('/transcripts')).json;
  expect([await server.said(`&session=${sessions[1].id}`), await server.said()]).toEqual([
    ['Un.', 'deux et'],
    ['Bonsoir à tous.'],
  ]);
});

test('a draft that goes on after « Nouvelle séance » airs its new words, and they open the transcript', async () => {
  const server = await start();
  await server.post('/text', 'Un.');
  await server.post('/text', { text: 'mic check one two', final: false });
  await server.post('/control/1/reset');
  await server.post('/text', { text: 'mic check one two and welcome', final: false });
  const phone = new WebSocket(`ws://127.0.0.1:${server.port}/audience?page=1&lang=en`);
  let received = '';
  phone.on('message', (data) => {
    received += data;
  });
  await expect.poll(() => received).toContain('"and welcome"');
  phone.terminate();
  expect(await server.said()).toEqual(['and welcome']);
});

test('a corrected line is in its last form, and a deleted one was still said', async () => {
  const server = await start();
  const lines = ['Bonjour à tous.', 'Voici monsieur Dupond.', 'Il a la parole.', 'Merci.'];
  server.write(HISTORY, asFile(lines));
  await expect.poll(server.said).toEqual(lines);
  lines[1] = 'Voici madame Dupont.';
  server.write(HISTORY, `${lines.slice(0, 3).join('\r\n')}\r\n`);
  await expect.poll(server.said).toEqual(lines);
});

test.each([
  ['UTF-8', (text) => text],
  ['UTF-16', utf16],
])(
  '1,500 lines written while the server was down are all there, in %s and in any language',
  async (_, encode) => {
    const server = await start();
    server.write(HISTORY, encode(`\ufeff${asFile(numbered(3))}`));
    await expect.poll(server.said).toHaveLength(3);
    await server.stop();
    server.append(HISTORY, encode(asFile(numbered(1500, 4))));
    server.write('historical-subtitles-pt.txt', encode(`\ufeff${asFile(numbered(1500))}`));
    server.write('current-subtitle-page2-nl.txt', 'Goedenavond');
    const again = await server.again();
    expect(await again.said()).toEqual(numbered(1503));
    expect(await again.said('&lang=pt')).toEqual(numbered(1500));
    expect(await again.said('&lang=nl&page=2')).toEqual(['Goedenavond']);
    await again.stop('SIGKILL');
    expect(await (await again.again()).said('&lang=pt')).toEqual(numbered(1500));
  },
);

test('so they are when the history was also saved with CRLF, or the server’s memory was lost', async () => {
  let server = await start();
  server.write(HISTORY, asFile(numbered(300)));
  await expect.poll(server.said).toHaveLength(300);
  await server.stop();
  server.write(HISTORY, asFile(numbered(3000)).replaceAll('\n', '\r\n'));
  server = await server.again();
  expect(await server.said()).toEqual(numbered(3000));
  await server.stop();
  rmSync(join(server.data, 'lines'), { recursive: true });
  server.append(HISTORY, asFile(numbered(2, 3001)));
  expect(await (await server.again()).said()).toEqual(numbered(3002));
});

test('a language that appears in the folder is recorded from its first line', async () => {
  const server = await start();
  server.write('historical-subtitles-page2-pt-BR.txt', 'Olá.\n');
  server.append('historical-subtitles-page2-pt-BR.txt', 'Tudo bem?\n');
  expect(await server.said('&page=2&lang=pt-BR')).toEqual(['Olá.', 'Tudo bem?']);
});

test('a line with no end gives each sentence once, however much comes at a time', async () => {
  const server = await start();
  const sentences = async () => (await server.said()).flatMap((line) => line.split(/(?<=\.) /));
  let count = 0;
  for (const more of [1, 2, 150, 1, 1600, 3]) {
    server.append(HISTORY, `${numbered(more, count + 1).join(' ')} `);
    count += more;
    await expect.poll(sentences).toEqual(numbered(count));
  }
});

test('a long SubRip history gives its cues, and none of their numbers', async () => {
  const server = await start();
  const lines = numbered(2000);
  server.write(
    HISTORY,
    lines.map((line, index) => `${index + 1}\n00:00:01,000 --> 00:00:02,000\n${line}\n\n`).join(''),
  );
  await expect.poll(server.said).toEqual(lines);
  const cues = (await server.get('/transcript')).text.trim().split('\n\n');
  expect(cues.map((cue) => Number.parseInt(cue, 10))).toEqual(lines.map((_, index) => index + 1));
});

test('killed at any moment, the server neither loses nor repeats a line', async () => {
  let server = await start();
  let count = 0;
  for (const more of [1, 3, 1, 40, 2]) {
    for (const line of numbered(more, count + 1)) await server.post('/text', line);
    count += more;
    await server.stop('SIGKILL');
    server = await server.again();
  }
  expect(await server.said()).toEqual(numbered(count));
});

/** Removes a line as the dock does, by its text and the line before. */
const remove = (server, last, before) =>
  server.save({ show: { edits: [{ id: 'a', lang: 'en', text: '', anchor: { last, before, at: 0 } }] } });

test.each([
  ['before', 'its first line', 0],
  ['before', 'a later line', 3],
  ['after', 'its first line', 0],
  ['after', 'a later line', 3],
])('a removal made %s a crash holds for %s, written just before it', async (when, _, count) => {
  let server = await start();
  for (const line of numbered(count)) await server.post('/text', line);
  await server.stop();
  server = await server.again();
  const trackers = join(server.data, 'lines');
  mkdirSync(trackers, { recursive: true });
  const saved = readdirSync(trackers).map((name) => [name, readFileSync(join(trackers, name))]);
  await server.post('/text', 'Le code est secret.');
  if (when === 'before') await remove(server, 'Le code est secret.', numbered(count).slice(-1));
  await server.said();
  await server.stop('SIGKILL');
  // However soon the trackers were saved, the crash came before.
  rmSync(trackers, { recursive: true });
  mkdirSync(trackers);
  for (const [name, bytes] of saved) writeFileSync(join(trackers, name), bytes);
  server = await server.again();
  if (when === 'after') await remove(server, 'Le code est secret.', numbered(count).slice(-1));
  await server.post('/text', 'La suite.');
  expect(await server.said()).toEqual([...numbered(count), 'La suite.']);
});

test('masks hold across lines and batches; a hide, a clear and a delay change nothing', async () => {
  const server = await start();
  await server.save({ hideSubtitles: true, show: { delay: 30, masked: ['bloody hell'] } });
  const lines = Array.from({ length: 450 }, (_, index) => `hell ${index} bloody`);
  server.write(HISTORY, asFile(lines));
  await server.post('/control/1/clear');
  const masked = lines.map(
    (_, index) => `${index > 0 ? '****' : 'hell'} ${index} ${index < 449 ? '******' : 'bloody'}`,
  );
  expect(await server.said()).toEqual(masked);
});

test('a new journal is at version 2, and a later one is refused', async () => {
  const server = await start();
  await server.post('/text', 'Un');
  await server.said();
  await server.stop();
  const path = join(server.data, 'transcripts', readdirSync(join(server.data, 'transcripts'))[0]);
  expect(readFileSync(path, 'utf8')).toMatch(/^\{"version":2,/);
  writeFileSync(path, '{"version":3}\n');
  expect(await server.again()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('version plus récente'),
  });
});
