// A transcript's times: from the first word, with an offset, and on the clock of OBS's recordings.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { startObsMock } from '../support/obs-mock.js';
import { startServer } from '../support/server.js';
import { cuesOf } from '../support/subrip.js';

const ZERO = Date.UTC(2026, 5, 1, 12);

/** A server whose data folder holds one session, with a line at each of these seconds. */
function withSession(seconds, recordings = []) {
  const data = tempFolder();
  const entries = seconds.map((at) => ({ time: ZERO + at * 1000, page: 1, lang: 'en', text: `At ${at}.` }));
  mkdirSync(join(data, 'transcripts'));
  const journal = [{ version: 2, zero: ZERO }, ...entries].map((each) => `${JSON.stringify(each)}\n`);
  writeFileSync(join(data, `transcripts/${ZERO}.jsonl`), journal.join(''));
  writeFileSync(join(data, 'recordings.json'), JSON.stringify({ version: 1, data: recordings }));
  return startServer({ data });
}

const startsOf = async (server, query = '') =>
  cuesOf((await server.get(`/transcript?${query}`)).text).map(({ start, text }) => [start, text]);

test('a cue starts when its first word arrived, not when its line became final', async () => {
  const server = await startServer();
  await server.post('/text', 'Hello.');
  await server.post('/control/1/reset');
  const zero = Number((await server.get('/transcripts')).json.sessions[0].id);
  await server.post('/text', { text: 'we sold', final: false });
  await expect.poll(() => startsOf(server)).toHaveLength(1);
  await sleep(300);
  const stillSpeaking = Date.now() - zero;
  await sleep(300);
  await server.post('/text', 'We sold them all.');
  const [[start, text]] = await startsOf(server);
  expect([start < stillSpeaking, text]).toEqual([true, 'We sold them all.']);
});

test('`offset` moves every cue, and a bad one is refused', async () => {
  const server = await withSession([1, 10]);
  expect(await startsOf(server, 'offset=2')).toEqual([
    [3000, 'At 1.'],
    [12_000, 'At 10.'],
  ]);
  expect((await startsOf(server, 'offset=-1,5')).map(([start]) => start)).toEqual([0, 8500]);
  for (const query of ['offset=abc', 'offset=1e9', 'recording=0', 'recording=x'])
    expect(await server.get(`/transcript?${query}`)).toMatchObject({
      status: 400,
      json: { error: expect.stringContaining(query.split('=')[0]) },
    });
  expect((await server.get('/transcript?recording=1')).status).toBe(404);
});

test('a recording has its own clock, without its pauses, and names the file', async () => {
  const segments = [
    { from: ZERO + 10_000, to: ZERO + 20_000, at: 0 },
    { from: ZERO + 50_000, to: ZERO + 60_000, at: 10_000 },
  ];
  const server = await withSession([5, 12, 30, 55, 70], [{ name: 'Soirée "d’été"', segments, open: false }]);
  expect(await startsOf(server, 'recording=1')).toEqual([
    [2000, 'At 12.'],
    [15_000, 'At 55.'],
  ]);
  const { headers } = await server.get('/transcript?recording=1');
  expect(decodeURIComponent(headers['content-disposition'])).toBe(
    `inline; filename="Soir_e _d__t__.en.srt"; filename*=UTF-8''Soirée "d’été".en.srt`,
  );
});

test('recordings are noted from OBS’s events, across a new session and a restart of the server', async () => {
  const obs = await startObsMock();
  let server = await startServer();
  await server.post('/obs', { address: obs.url, password: 'secret' });
  const asked = () => obs.requests.filter((type) => type === 'GetRecordStatus').length;
  await expect.poll(asked).toBe(1);
  const recordings = async () =>
    (await server.get('/transcripts')).json.current.recordings.map(({ name }) => name);
  const said = async (query) => (await startsOf(server, query)).map(([, text]) => text);
  async function change(state, outputPath) {
    await sleep(300);
    obs.emit('RecordStateChanged', { outputState: `OBS_WEBSOCKET_OUTPUT_${state}`, outputPath });
    await sleep(300);
  }

  await server.post('/text', 'Before.');
  await change('STARTED', 'C:\\Vidéos\\Matin.mkv');
  const began = Date.now();
  await server.post('/text', 'One.');
  await server.post('/control/1/reset');
  await server.post('/text', 'Two.');
  await server.stop();
  obs.recording = {
    outputActive: true,
    outputPaused: false,
    get outputDuration() {
      return Date.now() - began + 300;
    },
  };
  server = await server.again();
  await expect.poll(asked).toBe(2);
  await change('PAUSED');
  await server.post('/text', 'Paused.');
  await change('RESUMED');
  await server.post('/text', 'Three.');
  await change('STOPPED', 'C:\\Vidéos\\Matin.mkv');
  await server.post('/text', 'Between.');
  await change('STARTED', '/videos/Soir.mp4');
  await server.post('/text', 'Four.');

  expect(await recordings()).toEqual(['Matin', 'Soir']);
  expect([await said('recording=1'), await said('recording=2')]).toEqual([
    ['One.', 'Two.', 'Three.'],
    ['Four.'],
  ]);
});

test('two sessions of the same minute have two file names', async () => {
  const server = await startServer();
  for (const text of ['One.', 'Two.']) {
    await server.post('/control/1/reset');
    await server.post('/text', text);
  }
  const { sessions } = (await server.get('/transcripts')).json;
  const nameOf = async ({ id }) =>
    (await server.get(`/transcript?session=${id}`)).headers['content-disposition'];
  expect(await Promise.all(sessions.map(nameOf))).toEqual([
    expect.stringMatching(/"transcription-\d{4}-\d\d-\d\d-\d\dh\d\d-seance2-page1-en\.srt"/),
    expect.stringContaining('-seance1-'),
  ]);
});

test('a crash in a recording’s first seconds leaves it whole, and an OBS that splits it unseen is named', async () => {
  const obs = await startObsMock();
  const server = await startServer();
  await server.post('/obs', { address: obs.url, password: 'secret' });
  await expect.poll(() => obs.requests).toContain('GetVersion');
  const began = Date.now();
  obs.emit('RecordStateChanged', { outputState: 'OBS_WEBSOCKET_OUTPUT_STARTED', outputPath: '/Matin.mkv' });
  await expect.poll(() => existsSync(join(server.data, 'recordings.json'))).toBe(true);
  expect((await server.get('/transcripts')).json.splitsUnseen).toBeUndefined();
  await server.stop('SIGKILL');

  // OBS counts the frames that it has written, which is less than the time.
  await sleep(1000);
  obs.recording = {
    outputActive: true,
    outputPaused: false,
    get outputDuration() {
      return Date.now() - began - 900;
    },
  };
  obs.version = { obsVersion: '30.1.2', obsWebSocketVersion: '5.4.2' };
  obs.profile = { 'Output/Mode': 'Advanced', 'AdvOut/RecSplitFile': 'true' };
  const again = await server.again();
  await expect.poll(async () => (await again.get('/transcripts')).json.splitsUnseen).toBe(true);
  expect((await again.get('/transcripts')).json.current.recordings.map(({ name }) => name)).toEqual([
    'Matin',
  ]);
});
