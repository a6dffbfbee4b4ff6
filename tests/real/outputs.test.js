// Closed captions in the real OBS's stream, and subtitle files against its recordings.
import { execFileSync } from 'node:child_process';
import { parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { EXTRA_CHARACTERS } from '../../shared/outputs/captions/charset.ts';
import { connectToObs, expectText, openTab } from '../support/dock.js';
import { expectNear } from '../support/screen.js';
import { inObs, onServer } from '../support/setups.js';
import { cuesOf } from '../support/subrip.js';
import { startObs } from './obs.js';
import { startStream } from './stream.js';

const PASSWORD = 'surtitre-essai';
const FRENCH = 'historical-subtitles-fr.txt';

const PASSAGE = [
  'Bonsoir à tous, et bienvenue à L’Haÿ-les-Roses…',
  "Aujourd'hui, le cœur de notre œuvre coûte 15 € – soit « très peu »\u202f!",
  'Ça étonne, n’est-ce pas ? Où êtes-vous, Noël, Loïc et Anaïs ?',
  'Trente-deux caractères, tout pil',
];
const AS_CAPTIONS = [
  'Bonsoir à tous, et bienvenue à L’Hay-les-Roses...',
  'Aujourd’hui, le coeur de notre oeuvre coûte 15 EUR - soit « très peu » !',
  ...PASSAGE.slice(2),
];
const wordsOf = (rows) => rows.join(' ').trim().split(/\s+/);

async function linked(start) {
  const obs = await startObs(PASSWORD);
  const setup = await start();
  await setup.store({ currentLang: 'fr', show: { captions: 'also' } });
  const dock = await setup.dock();
  await connectToObs(dock, obs.url, PASSWORD);
  await openTab(dock, 'Sorties');
  for (const _ of [1, 2]) await setup.overlay();
  await expectText(dock.locator('#cc'), /OBS ne diffuse pas/);
  return { ...setup, obs, dock };
}

test.each([
  ['the server', onServer],
  ['an overlay', inObs],
])('every word of a French passage that %s sends is in the stream, once and in order', async (_, start) => {
  const { obs, dock, append } = await linked(start);
  const stop = await startStream(obs);
  await expectText(dock.locator('#cc'), /Ils partent dans le stream/);
  await dock.close();
  append(FRENCH, `${PASSAGE.join('\n')}\n`);
  await sleep(20_000);
  const captions = await stop();
  expect(wordsOf(captions.flat())).toEqual(wordsOf(AS_CAPTIONS));
  expect(captions.filter((rows) => rows.length > 2 || rows.some(({ length }) => length > 32))).toEqual([]);
});

test('with Stream Delay, a caption is on the picture that was made when its line was said', async () => {
  const { obs, server, dock } = await linked(onServer);
  for (const [parameterName, parameterValue] of [
    ['DelayEnable', 'true'],
    ['DelaySec', '8'],
  ])
    await obs.call('SetProfileParameter', { parameterCategory: 'Output', parameterName, parameterValue });
  let began;
  const stop = await startStream(obs, () => {
    began = Date.now();
  });
  await expectText(dock.locator('#cc'), /Ils partent dans le stream/);
  await sleep(4000);
  const saidAt = Date.now() - began;
  await server.post('/text', 'Bonsoir.');
  await sleep(12_000);
  const [caption] = await stop({ timed: true });
  expect(caption.text).toBe('Bonsoir.');
  expectNear(caption.start, saidAt, 3000);
});

test('no character that is sent makes OBS drop the rest of its row', async () => {
  const obs = await startObs(PASSWORD);
  const stop = await startStream(obs);
  const ascii = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index));
  const groups = `${EXTRA_CHARACTERS}${ascii}`.match(/.{1,20}/gu);
  for (const [index, group] of groups.entries()) {
    await obs.call('SendStreamCaption', { captionText: `a${group} fin${index}` });
    await sleep(1000);
  }
  await sleep(5000);
  const ends = (await stop()).map((rows) => /fin\d+$/.exec(rows.join())?.[0]);
  expect(ends).toEqual(groups.map((_, index) => `fin${index}`));
});

test('a recording’s transcript is on its clock, without its pause, and named after it', async () => {
  const { obs, server } = await linked(onServer);
  const status = () => obs.call('GetRecordStatus');
  async function say(text) {
    await sleep(3000);
    await server.post('/text', text);
    await sleep(1000);
  }

  await server.post('/text', 'Avant.');
  await obs.call('StartRecord');
  await expect.poll(async () => (await status()).outputActive).toBe(true);
  await say('Un.');
  await obs.call('PauseRecord');
  await sleep(2000);
  await server.post('/text', 'Pendant la pause.');
  await sleep(2000);
  await obs.call('ResumeRecord');
  await say('Deux.');
  const { outputPath } = await obs.call('StopRecord');
  await expect.poll(async () => (await status()).outputActive).toBe(false);
  await server.post('/text', 'Après.');

  const { text, headers } = await server.get('/transcript?recording=1');
  const cues = cuesOf(text);
  expect(cues.map((cue) => cue.text)).toEqual(['Un.', 'Deux.']);
  expect(headers['content-disposition']).toContain(`"${parse(outputPath).name}.fr.srt"`);
  // The second line came a second before the end of the video.
  const seconds = execFileSync('ffprobe', [
    '-v',
    'error',
    '-show_entries',
    'format=duration',
    '-of',
    'csv=p=0',
    outputPath,
  ]);
  expectNear(cues[1].start, Number(seconds) * 1000 - 1000, 700);
});
