// A script on the server: its routes, its file, and its part in the transcript.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scriptOf, timedScript } from '../support/script.js';
import { startServer } from '../support/server.js';
import { cuesOf } from '../support/subrip.js';

const numbered = (count) => scriptOf(Array.from({ length: count }, (_, at) => `Cue ${at + 1}.`));
const stateOf = async (server, page = 1) => (await server.get('/status')).json.pages[page];
const textOf = async (server, lang = 'en') => (await server.get(`/transcript?format=txt&lang=${lang}`)).text;

async function start(script) {
  const server = await startServer();
  expect((await server.post('/script/1', { script })).status).toBe(200);
  return server;
}

test('ten requests at once move ten cues, and the script and its place outlive a kill', async () => {
  const server = await start(numbered(5000));
  expect(await stateOf(server)).toMatchObject({ cue: 0, cues: 5000, script: 'live' });
  await Promise.all(Array.from({ length: 10 }, () => server.post('/control/all/next')));
  expect(JSON.stringify(await server.settings()).length).toBeLessThan(1000);
  await server.stop('SIGKILL');
  const again = await server.again();
  expect(await stateOf(again)).toMatchObject({ cue: 10, script: 'cue' });
  expect(JSON.parse(readFileSync(join(server.data, 'script-1.json'))).version).toBe(1);
  for (const [action, cue, script] of [
    ['previous', 9, 'cue'],
    ['blank', 9, 'blank'],
    ['cue/5000', 5000, 'cue'],
    ['live', 5000, 'live'],
    ['previous', 5000, 'cue'],
    ['clear', 5000, 'blank'],
    ['reset', 0, 'live'],
  ]) {
    await again.post(`/control/1/${action}`);
    expect(await stateOf(again), action).toMatchObject({ cue, script });
  }
});

test('an empty message takes off a message first, then a cue', async () => {
  const server = await start(numbered(2));
  await server.post('/control/1/next');
  await server.post('/control/1/message', 'Pause');
  await server.post('/control/1/message', '');
  expect(await stateOf(server)).toMatchObject({ message: '', script: 'cue' });
  await server.post('/control/1/message', '');
  expect(await stateOf(server)).toMatchObject({ cue: 1, script: 'live' });
});

test('a refusal names its cause and changes nothing', async () => {
  const server = await start(numbered(2));
  const edit = { rank: 1, texts: ['x'] };
  for (const [path, body, status, cause] of [
    ['/control/2/next', undefined, 409, /Aucune conduite/],
    ['/control/1/play', undefined, 409, /pas de temps/],
    ['/control/1/cue/3', undefined, 404, /en a 2/],
    ['/control/1/cue/0', undefined, 400, /à partir de 1/],
    ['/control/1/cue/1.5', undefined, 400, /à partir de 1/],
    ['/script/1', {}, 400, /mal formée/],
    ['/script/1', { script: numbered(5001) }, 413, /5001/],
    ['/script/1', { script: scriptOf(Array(600).fill('a'.repeat(4000))) }, 413, /2\sMio/],
    ['/script/1', { script: scriptOf([['a', 'b']]) }, 400, /un texte par langue/],
    [
      '/script/1',
      {
        script: timedScript([
          [5, 6, 'a'],
          [1, 2, 'b'],
        ]),
      },
      400,
      /désordre/,
    ],
    ['/script/1/edit', { edition: 'other', edit }, 409, /remplacée/],
    ['/script/1/edit', { edition: 'script', edit: { ...edit, rank: 3 } }, 404, /supprimée/],
  ]) {
    const answer = await server.post(path, body);
    expect([answer.status, answer.json.error], path).toEqual([status, expect.stringMatching(cause)]);
  }
  expect((await server.post('/script/1', { script: null }, { Origin: 'https://example.org' })).status).toBe(
    403,
  );
  expect((await server.get('/script/1')).json.script).toEqual(numbered(2));
  expect(await server.settings()).toHaveProperty('error');
});

test('the transcript has each cue once, in each language, in the place of the live text', async () => {
  let server = await start(
    scriptOf(
      [
        ['One.', 'Un.'],
        ['Two, damn.', 'Deux.'],
      ],
      ['en', 'fr'],
    ),
  );
  await server.save({ show: { masked: ['damn'] } });
  async function act(path, body) {
    await server.post(path, body);
    await sleep(300);
  }
  await act('/text', 'Before.');
  await act('/control/1/next');
  await act('/text', 'Replaced.');
  await server.stop();
  server = await server.again();
  await act('/control/1/next');
  await act('/control/1/blank');
  await act('/text', 'An aside.');
  await act('/control/1/live');
  await act('/text', 'After.');
  expect(await textOf(server)).toBe('Before.\nOne.\nTwo, ****.\nAn aside.\nAfter.\n');
  expect(await textOf(server, 'fr')).toBe('Un.\nDeux.\n');
});

test('the server plays with no page open, to the phones and the transcript, and a cue ends as it left', async () => {
  const server = await start(
    timedScript([
      [0, 1000, 'One.'],
      [2000, 3000, 'Two.'],
    ]),
  );
  const phone = async () => (await server.get('/audience?lang=es')).json.lines.map(({ text }) => text);
  await phone();
  await server.post('/control/1/play');
  await expect.poll(() => stateOf(server)).toMatchObject({ cue: 2, script: 'blank' });
  expect(await phone()).toEqual(['One.', 'Two.']);
  const cues = cuesOf((await server.get('/transcript')).text);
  expect(cues.map(({ text }) => text)).toEqual(['One.', 'Two.']);
  expect(cues[0].end).toBeLessThan(cues[1].start);
});

test('the cues that were due while the server was stopped are in the transcript, once', async () => {
  const minutes = [
    [0, 1, 'One.'],
    [10, 14, 'Two.'],
    [15, 19, 'Three.'],
  ];
  const server = await start(
    timedScript(minutes.map(([from, to, text]) => [from * 60_000, to * 60_000, text])),
  );
  await server.post('/control/1/play');
  expect(await stateOf(server)).toMatchObject({ script: 'playing' });
  await expect.poll(() => textOf(server)).toBe('One.\n');
  await server.stop('SIGKILL');
  const { data, texts } = server;
  expect(await textOf(await startServer({ data, texts, aheadMs: 3_600_000 }))).toBe('One.\nTwo.\nThree.\n');
});

test('a cue that is still up after its list was replaced counts as one', async () => {
  const server = await start(numbered(2));
  await server.post('/control/1/next');
  await server.post('/script/1', { script: { ...numbered(3), id: 'other' } });
  expect(await stateOf(server)).toMatchObject({ cue: 0, cues: 3, script: 'cue' });
});

test('/status has the words of the cue on air and of the next, in the page’s language and masked', async () => {
  const server = await start(
    scriptOf(
      [
        ['Un.', 'One.'],
        ['Deux.', 'Oh\ndarn.'],
      ],
      ['fr', 'en'],
    ),
  );
  await server.save({ show: { masked: ['darn'] } });
  for (const [cueText, nextCueText] of [
    ['', 'One.'],
    ['One.', 'Oh\n****.'],
    ['Oh\n****.', ''],
  ]) {
    expect(await stateOf(server)).toMatchObject({ cueText, nextCueText });
    await server.post('/control/1/next');
  }
});
