// A real recogniser, piped through `send`.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { expectLines, untilDrawn } from '../support/screen.js';
import { startSend } from '../support/server.js';
import { onServer } from '../support/setups.js';

const RECORDINGS = '/usr/share/pocketsphinx/test/data/librivox';
const WAV_HEADER_BYTES = 44;
const TWO_SECONDS = Buffer.alloc(2 * 16_000 * 2);

test('each line that PocketSphinx hears is on the overlay and in the transcript, once', async () => {
  const speech = join(tempFolder(), 'speech.raw');
  const names = readdirSync(RECORDINGS).filter((name) => name.endsWith('.wav'));
  const sounds = names.map((name) => readFileSync(join(RECORDINGS, name)).subarray(WAV_HEADER_BYTES));
  writeFileSync(speech, Buffer.concat(sounds.flatMap((sound) => [sound, TWO_SECONDS])));
  const { overlay, server, store } = await onServer();
  await store({ lineClamp: 10, fontSize: '1vw', height: '90vh' });
  const page = await overlay();
  await untilDrawn(page);

  const sender = startSend('--lang', 'en', '--server', server.url);
  const recogniser = spawn('pocketsphinx_continuous', ['-infile', speech, '-logfn', '/dev/null']);
  let printed = '';
  recogniser.stdout.on('data', (chunk) => (printed += chunk)).pipe(sender.stdin);
  expect(await sender.exited).toBe(0);

  const lines = printed.split('\n').filter(Boolean);
  expect(lines.length).toBeGreaterThanOrEqual(names.length);
  expect(printed).toContain('young man');
  await expectLines(page, lines);
  expect(await server.lines()).toEqual(lines);
});
