// The server on real files: what a page gets of them, and what « Effacer » keeps off across a restart.
import { mkdirSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startServer } from '../support/server.js';
import { CURRENT, filesIn, HISTORY } from '../support/setups.js';
import { TEXT_INPUTS } from '../support/text-inputs.js';

async function start() {
  const server = await startServer();
  const linesAt = async (path) => (await server.get(path)).json.lines.map(({ text }) => text);
  const read = `/lines?current=${CURRENT}&history=${HISTORY}`;
  return {
    ...server,
    log: () => server.stderr,
    ...filesIn(server.texts),
    files: async () => (await server.get(read)).json.files,
    expectRead: (lines, message) => expect.poll(() => linesAt(read), { message }).toEqual(lines),
    /** What is left for the audience. */
    aired: () => linesAt('/audience?lang=en'),
  };
}

test('every kind of file gives its lines', async () => {
  const server = await start();
  for (const [kind, content, lines] of TEXT_INPUTS) {
    server.write(CURRENT, content);
    await server.expectRead(lines, kind);
  }
  expect(server.log()).toBe('');
});

test('a file is followed as it is renamed over, truncated, recreated, or rewritten in the same instant', async () => {
  const server = await start();
  const path = join(server.texts, CURRENT);
  const writers = [
    (text) => {
      writeFileSync(`${path}.tmp`, text);
      renameSync(`${path}.tmp`, path);
    },
    ...[truncateSync, rmSync].map((empty) => (text) => {
      empty(path);
      writeFileSync(path, text);
    }),
    (text) => {
      writeFileSync(path, text);
      utimesSync(path, 1000, 1000);
    },
  ];
  for (let turn = 0; turn <= 8; turn++) {
    writers[Math.floor(turn / 2) % 4](`Texte ${turn}`);
    await server.expectRead([`Texte ${turn}`]);
  }
  server.remove(CURRENT);
  await server.expectRead([]);
});

test('a folder that comes later is followed; a web page or a file past 64 MiB is not read', async () => {
  const server = await start();
  rmSync(server.texts, { recursive: true });
  mkdirSync(server.texts);
  server.write(CURRENT, 'Enfin');
  await server.expectRead(['Enfin']);
  server.write('large', '');
  truncateSync(join(server.texts, 'large'), 64 * 2 ** 20 + 1);
  renameSync(join(server.texts, 'large'), join(server.texts, HISTORY));
  server.write(CURRENT, '<!DOCTYPE html>\n<html><body>Page introuvable</body></html>');
  await expect
    .poll(server.files)
    .toMatchObject({ current: { state: 'webpage' }, history: { state: 'tooLarge' } });
  await server.expectRead([]);
});

test.each(['SIGTERM', 'SIGKILL'])('a cleared draft stays off across a %s', async (signal) => {
  const server = await start();
  await server.post('/text', 'Hello.');
  await server.post('/text', { text: 'i do not like the mayor', final: false });
  await server.post('/control/1/clear');
  await server.stop(signal);
  server.append(HISTORY, 'I don’t like the mayor at all. Next.\n');
  server.write(CURRENT, '');
  await server.again();
  await expect.poll(server.aired).toEqual(['Next.']);
});

test('a clear covers a line that was written in the same instant', async () => {
  const server = await start();
  await server.aired();
  server.append(HISTORY, 'Trop tôt\n');
  await server.post('/control/1/clear');
  server.append(HISTORY, 'Ensuite\n');
  await expect.poll(server.aired).toEqual(['Ensuite']);
});
