// What needs the system's help: a second address, a small disk, ffmpeg.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { later, tempFolder } from '../support/cleanup.js';
import { send, startServer } from '../support/server.js';

/** run.sh gives this address to the tests' own loopback. */
const OTHER_PC = '192.0.2.1';
const hideFromAfar = (server, headers) => send(server.port, 'POST', '/control/1/hide', '', headers, OTHER_PC);

test('from another machine, writes need the token, which is made once and printed in the dock’s link', async () => {
  const server = await startServer({ args: ['--host', '0.0.0.0'] });
  const tokenOf = ({ stdout }) => /dock\.html\?token=(\w+)/.exec(stdout)[1];
  expect(await hideFromAfar(server)).toMatchObject({
    status: 403,
    json: { error: expect.stringContaining('jeton') },
  });
  expect(
    (await hideFromAfar(server, { Authorization: 'Bearer wrong', 'X-Forwarded-For': '127.0.0.1' })).status,
  ).toBe(403);
  expect(
    (await send(server.port, 'GET', '/get-vmixsubtitle-settings1', undefined, {}, OTHER_PC)).json,
  ).toHaveProperty('error');
  expect((await hideFromAfar(server, { Authorization: `Bearer ${tokenOf(server)}` })).status).toBe(200);
  expect((await server.post('/control/1/show')).status).toBe(200);
  await server.stop();
  expect(tokenOf(await server.again())).toBe(tokenOf(server));
});

test('--no-token opens writes to the network, but not to web pages', async () => {
  const server = await startServer({ args: ['--host', '0.0.0.0', '--no-token'] });
  expect((await hideFromAfar(server)).status).toBe(200);
  expect((await hideFromAfar(server, { Origin: 'http://pages.test' })).status).toBe(403);
});

test('on a full or read-only disk, a save is refused with its cause and the old data stays', async () => {
  const data = tempFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=128k', 'tmpfs', data]);
  later(() => execFileSync('umount', ['--lazy', data]));
  const server = await startServer({ data });
  await server.save({ color: 'red' });

  expect(() => writeFileSync(join(data, 'filler'), Buffer.alloc(200_000))).toThrow(/ENOSPC/);
  expect(await server.save({ color: 'blue' })).toMatchObject({
    status: 507,
    json: { error: expect.stringContaining('disque est plein') },
  });
  rmSync(join(data, 'filler'));
  execFileSync('mount', ['-o', 'remount,bind,ro', data]);
  expect(await server.save({ color: 'blue' })).toMatchObject({
    status: 500,
    json: { error: expect.stringContaining('lecture seule') },
  });
  expect(await server.settings()).toEqual({ color: 'red' });
  await server.stop();
  expect((await server.again()).stderr).toMatch(/^Surtitre.*lecture seule\.\n$/);

  execFileSync('mount', ['-o', 'remount,bind,rw', data]);
  expect(await (await server.again()).settings()).toEqual({ color: 'red' });
});

test.each(['srt', 'vtt'])('ffmpeg reads a %s transcript back', async (format) => {
  const server = await startServer();
  const lines = [
    'Été : si a<b alors <b>stop</b> &amp; fin',
    'Une flèche --> ici',
    `Une très longue phrase${', et sa suite'.repeat(12)}.`,
  ];
  for (const line of lines) {
    await server.post('/text', line);
    await sleep(300);
  }
  const { text } = await server.get(`/transcript?format=${format}`);
  const read = execFileSync('ffmpeg', ['-v', 'error', '-i', '-', '-f', 'ass', '-'], {
    input: text,
    encoding: 'utf8',
  });
  const cues = [...read.matchAll(/^Dialogue: (?:[^,]*,){9}(.*)/gm)].map(([, cue]) =>
    cue.replace(/\\N/g, ' ').replaceAll('\u2060', ''),
  );
  expect(cues).toHaveLength(text.match(/^\d\d:.* --> /gm).length);
  expect(cues.join(' ')).toBe(lines.join(' '));
});
