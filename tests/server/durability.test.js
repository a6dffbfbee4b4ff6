import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';

const savePreset = (server, name, settings = {}) =>
  server.post('/save-vmixsubtitle-preset', { name, settings });
const list = async (server) => (await server.get('/list-vmixsubtitle-presets')).json.presets;
const contents = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));

test('killed in mid-write 50 times over, the server keeps every acknowledged save', {
  tags: 'long',
}, async () => {
  let server = await startServer();
  const padding = 'é'.repeat(50_000);
  const acknowledged = { presets: [], count: 0 };
  for (let round = 0; round < 50; round++) {
    let onFirst;
    const first = new Promise((resolve) => {
      onFirst = resolve;
    });
    async function write() {
      for (let turn = 0; turn < 15; turn++) {
        const name = `${round}-${turn}`;
        if ((await savePreset(server, name)).status === 200) acknowledged.presets.push(name);
        onFirst();
        if ((await server.save({ count: acknowledged.count + 1, padding })).status === 200)
          acknowledged.count++;
      }
    }
    const writing = write().catch(onFirst);
    await first;
    await sleep(round % 17);
    await server.stop('SIGKILL');
    await writing;

    server = await server.again();
    expect(server.stderr).toBe('');
    expect(await list(server)).toEqual(expect.arrayContaining(acknowledged.presets));
    const settings = await server.settings();
    expect(settings.count ?? 0).toBeGreaterThanOrEqual(acknowledged.count);
    if (settings.count) expect(settings.padding).toBe(padding);
  }
  expect(acknowledged.presets.length).toBeGreaterThanOrEqual(50);
  expect(readdirSync(server.data).filter((name) => name.includes('tmp'))).toEqual([]);
});

test('200 preset saves at once are all kept, and a second server on the same data is refused', async () => {
  const server = await startServer();
  const names = Array.from({ length: 200 }, (_, index) => `Preset ${index}`);
  const answers = await Promise.all(names.map((name) => savePreset(server, name)));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  expect(await startServer({ data: server.data })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('un autre serveur'),
  });
  await server.stop();
  expect((await list(await server.again())).sort()).toEqual(names.sort());
});

test.each(['{"version":1,"da', '', '{"version":1,"data":7}'])(
  'the corrupt file %j is set aside, and the backup used',
  async (corrupt) => {
    const server = await startServer();
    await savePreset(server, 'Gala');
    await server.stop();
    writeFileSync(join(server.data, 'presets.json'), corrupt);
    const again = await server.again();
    expect(await list(again)).toEqual(['Gala']);
    expect(again.stderr).toMatch(/corrompu.*\n.*dernière sauvegarde/);
    const socket = new WebSocket(`ws://127.0.0.1:${again.port}/push?subject=status`);
    later(() => socket.terminate());
    expect(JSON.parse((await once(socket, 'message'))[0]).notices).toHaveLength(2);
    await savePreset(again, 'Suite');
    expect(contents(server.data)).toContain(corrupt);
  },
);

test('a file from a newer version is refused and left alone, at a save and at the start', async () => {
  const server = await startServer();
  const newer = '{"version":2,"data":{}}';
  writeFileSync(join(server.data, 'settings-1.json'), newer);
  expect(await server.save({ bold: true })).toMatchObject({
    status: 409,
    json: { error: expect.stringContaining('plus récente') },
  });
  await server.stop();
  expect(await server.again()).toMatchObject({ code: 1, stderr: expect.stringContaining('plus récente') });
  expect(contents(server.data)).toEqual([newer]);
});

test('a client that stops reading is dropped, and the others carry on', async () => {
  const server = await startServer();
  const open = async (query) => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/push?${query}`);
    later(() => socket.terminate());
    socket.on('message', (data) => Object.assign(socket, { last: { ...socket.last, ...JSON.parse(data) } }));
    await once(socket, 'open');
    return socket;
  };
  const text = 'subject=text&current=current-subtitle-en.txt';
  const [status, stalled, reading] = [
    await open('subject=status'),
    await open('subject=report'),
    await open(text),
  ];
  const report = {
    page: 1,
    hidden: false,
    offScene: false,
    content: 'text',
    changedAt: 0,
    recorded: true,
    reads: [],
  };
  stalled.send(JSON.stringify(report));
  await expect.poll(() => status.last?.overlays).toEqual([1]);
  stalled.pause();
  // Nothing but a report is ever acted on.
  for (const socket of [reading, stalled]) socket.send('{"type":"settings","settings":{"bold":true}}');
  await expect.poll(() => status.last.overlays).toEqual([]);
  await server.post('/text', { text: 'Toujours là', final: false });
  await expect.poll(() => reading.last.lines[0]?.text).toBe('Toujours là');
  expect(await server.settings()).toHaveProperty('error');
});
