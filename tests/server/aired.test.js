// The aired record on the built server, beyond the seeded shows of aired-model.test.js.
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { timedScript } from '../support/script.js';
import { startServer } from '../support/server.js';
import { filesIn } from '../support/setups.js';
import { cuesOf } from '../support/subrip.js';

const readPhone = async (server, query = 'lang=en') =>
  (await server.get(`/audience?${query}`)).json.lines.map(({ text }) => text);
const expectPhone = (server, lines, query) => expect.poll(() => readPhone(server, query)).toEqual(lines);

test('a line under a hide is only in the full transcript, and one in progress stops where it had aired', async () => {
  const server = await startServer();
  await server.post('/text', 'Hello.');
  await server.post('/text', { text: 'the pin is', final: false });
  await server.post('/control/1/hide');
  for (const text of ['The PIN is 4711.', 'Off the record.']) await server.post('/text', text);
  for (const action of ['clear', 'show']) await server.post(`/control/1/${action}`);
  expect(await server.lines('aired=1')).toEqual(['Hello.', 'the pin is']);
  expect(await server.lines()).toEqual(['Hello.', 'The PIN is 4711.', 'Off the record.']);
  expect((await server.get('/transcript?aired=oui')).json.error).toContain('aired');
});

test('the aired file is timed as it aired, each session has its own, and a mask is never lifted', async () => {
  const server = await startServer();
  await server.post('/text', 'Rehearsal.');
  await server.save({ show: { delay: 1, masked: ['zut'] } });
  await server.post('/control/1/reset');
  await server.post('/text', 'Zut, said Dupond.');
  await expectPhone(server, ['***, said Dupond.']);
  await server.save({ show: { masked: ['dupond'] } });
  await server.stop('SIGKILL');
  const again = await server.again();
  await again.save({});
  await expectPhone(again, ['***, said ******.']);
  const [[aired], [said]] = await Promise.all(
    ['aired=1', ''].map(async (query) => cuesOf((await again.get(`/transcript?${query}`)).text)),
  );
  expect([aired.text, said.text]).toEqual(['***, said ******.', 'Zut, said Dupond.']);
  expect(aired.start - said.start).toBeGreaterThan(900);
  const { sessions } = (await again.get('/transcripts')).json;
  expect(await again.lines(`aired=1&session=${sessions[1].id}`)).toEqual(['Rehearsal.']);
});

test('timed cues keep their rows and their times in both files, where they overlap too', async () => {
  const server = await startServer();
  const script = timedScript([
    [0, 900_000, '- Tu viens ?\n- Oui.'],
    [400_000, 1_200_000, 'Une affiche'],
  ]);
  await server.post('/script/1', { script });
  await server.post('/control/1/play');
  // The second one comes and goes while the server is stopped.
  await server.stop('SIGKILL');
  const again = await startServer({ data: server.data, texts: server.texts, aheadMs: 2_000_000 });
  for (const query of ['aired=1', '']) {
    const [first, second] = cuesOf((await again.get(`/transcript?${query}`)).text);
    expect([first.rows, second.rows]).toEqual([['- Tu viens ?', '- Oui.'], ['Une affiche']]);
    expect([second.end - second.start, second.end - first.end]).toEqual([800_000, 300_000]);
  }
});

test.each([{ current: '' }, {}])(
  'a fixed file name is one language, and its old lines stay out: %j',
  async (other) => {
    const server = await startServer();
    const { append } = filesIn(server.texts);
    await server.post('/text', 'Tonight.');
    append('talk.txt', 'Last week.\nLong ago.\n');
    await server.save({ currentLang: 'en', show: { source: { ...other, history: 'talk.txt' } } });
    await expectPhone(server, ['Tonight.', 'Last week.', 'Long ago.']);
    append('talk.txt', 'Now.\n');
    await expect.poll(() => readPhone(server)).toContain('Now.');
    await server.stop();
    const again = await server.again();
    for (const query of ['aired=1', '']) expect(await again.lines(query)).toEqual(['Tonight.', 'Now.']);
    expect((await again.get('/transcripts')).json.current.languages).toEqual({ 1: ['en'], 2: [] });
    expect(await again.lines('lang=es&aired=1')).toEqual([]);
  },
);

test('what was hidden stays off when a fixed file’s page changes its language', async () => {
  const server = await startServer();
  await server.save({ show: { source: { current: 'now.txt', history: 'talk.txt' } } });
  await server.post('/text', 'Shown.');
  await server.post('/control/1/hide');
  await server.post('/text', 'Hidden.');
  for (const action of ['show', 'lang/fr']) await server.post(`/control/1/${action}`);
  await server.post('/text', 'Suite.');
  await expectPhone(server, ['Shown.', 'Suite.'], 'lang=fr');
});

test('a kill just after a line neither loses it nor doubles it', async () => {
  let server = await startServer();
  const said = [];
  for (const ms of [0, 5, 50, 0]) {
    for (const text of ['Yes.', `Line ${said.length} of the talk.`]) {
      await server.post('/text', text);
      said.push(text);
    }
    await sleep(ms);
    await server.stop('SIGKILL');
    server = await server.again();
    await expectPhone(server, said);
  }
  expect(await server.lines('aired=1')).toEqual(said);
});

test('a page that reads the other’s files has its removals, made before or after', async () => {
  const server = await startServer();
  for (const text of ['Hello to you.', 'A secret for nobody.', 'Goodbye to you.'])
    await server.post('/text', text);
  const edit = (last, before) => ({ id: last, lang: 'en', text: '', anchor: { last, before, at: 0 } });
  const edits = [edit('A secret for nobody.', ['Hello to you.'])];
  await server.save({ show: { edits } });
  const source = { current: 'current-subtitle-{lang}.txt', history: 'historical-subtitles-{lang}.txt' };
  await server.save({ show: { source } }, 2);
  await expectPhone(server, ['Hello to you.', 'Goodbye to you.'], 'page=2&lang=en');
  for (const text of ['Another one to drop.', 'The end.']) await server.post('/text', text);
  await server.save({ show: { edits: [...edits, edit('Another one to drop.', ['Goodbye to you.'])] } });
  for (const query of ['page=2&aired=1', 'page=2']) expect(await server.lines(query)).toEqual(['The end.']);
});

test('a clear covers the translation that comes just after it, even as the server restarts', async () => {
  const first = await startServer();
  await first.post('/text', 'A secret.');
  await first.post('/control/1/clear');
  await first.stop('SIGKILL');
  filesIn(first.texts).append('historical-subtitles-fr.txt', 'Un secret.\n');
  const server = await first.again();
  await server.post('/text?lang=fr', 'La suite.');
  await server.post('/text', 'What follows.');
  await expectPhone(server, ['La suite.'], 'lang=fr');
  await expectPhone(server, ['What follows.']);
  expect(await server.lines('lang=fr&aired=1')).toEqual(['La suite.']);
  expect(await server.lines('lang=fr')).toEqual(['Un secret.', 'La suite.']);
});

test('a session from before the aired record goes on in it', async () => {
  const data = tempFolder();
  mkdirSync(join(data, 'transcripts'));
  const journal = [
    { version: 2, zero: null },
    { time: 5000, page: 1, lang: 'en', text: 'Earlier.' },
  ];
  writeFileSync(
    join(data, 'transcripts/5000.jsonl'),
    journal.map((each) => `${JSON.stringify(each)}\n`).join(''),
  );
  const server = await startServer({ data });
  await server.post('/text', 'Shown.');
  await server.post('/control/1/hide');
  await server.post('/text', 'Hidden.');
  await server.stop();
  const again = await server.again();
  expect(await again.lines('aired=1')).toEqual(['Earlier.', 'Shown.']);
  expect((await again.get('/transcripts')).json.current.predatesRecord).toBe(true);
});

test.each([
  ['transcripts', ''],
  ['aired', 'aired=1'],
])('a damaged journal in %s is reported, and the rest of it downloads', async (folder, query) => {
  const server = await startServer();
  await server.post('/text', 'One.');
  expect([await server.lines(query), server.stderr]).toEqual([['One.'], '']);
  const [name] = readdirSync(join(server.data, folder));
  appendFileSync(join(server.data, folder, name), '\0\0\0 lost\n');
  await server.post('/text', 'Two.');
  expect(await server.lines(query)).toEqual(['One.', 'Two.']);
  await expect.poll(() => server.stderr).toMatch(new RegExp(`${name}.*endommagé`));
});
