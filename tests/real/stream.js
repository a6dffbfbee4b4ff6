// Receives OBS's stream with ffmpeg, and decodes its closed captions.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { run } from '../support/server.js';
import { cuesOf } from '../support/subrip.js';

const START_CODE = Buffer.from([0, 0, 1]);

/** OBS puts a caption after its picture, where ffmpeg does not look. Here it goes before the next picture. */
function withCaptionsAhead(h264) {
  const units = [];
  for (let at = h264.indexOf(START_CODE); at >= 0; ) {
    const next = h264.indexOf(START_CODE, at + 3);
    units.push(h264.subarray(at, next < 0 ? undefined : next));
    at = next;
  }
  const isCaption = (unit) => (unit[3] & 0x1f) === 6 && unit.includes('GA94');
  const isPicture = (unit) => [1, 5].includes(unit[3] & 0x1f);
  const held = [];
  return Buffer.concat(
    units.flatMap((unit) => {
      if (isCaption(unit)) held.push(unit);
      return isCaption(unit) ? [] : [...(isPicture(unit) ? held.splice(0) : []), unit];
    }),
  );
}

/** Starts streaming. Resolves to a function that stops, and gives each caption's rows, or with `timed` its cue. */
export async function startStream(obs, onStart = () => {}) {
  const cwd = tempFolder();
  const listen = '-v verbose -y -listen 1 -i rtmp://127.0.0.1:1935/live/x -an -c copy stream.h264';
  const { child } = await run('ffmpeg', listen.split(' '), { cwd, ready: /./, readyOn: 'stderr' });
  const ended = once(child, 'close');
  // It takes one connection only, so its port cannot be tried.
  await expect.poll(() => execFileSync('ss', ['-ltn'], { encoding: 'utf8' })).toContain(':1935');
  await obs.call('SetStreamServiceSettings', {
    streamServiceType: 'rtmp_custom',
    streamServiceSettings: { server: 'rtmp://127.0.0.1:1935/live', key: 'x' },
  });
  await obs.call('StartStream');
  onStart();
  await expect.poll(async () => (await obs.call('GetStreamStatus')).outputBytes).toBeGreaterThan(0);

  return async ({ timed = false } = {}) => {
    await Promise.all([obs.call('StopStream'), ended]);
    writeFileSync(join(cwd, 'ahead.h264'), withCaptionsAhead(readFileSync(join(cwd, 'stream.h264'))));
    const ffmpeg = (args) => execFileSync('ffmpeg', `-v error ${args}`.split(' '), { cwd, encoding: 'utf8' });
    ffmpeg('-r 10 -i ahead.h264 -c copy ahead.mp4');
    const subRip = ffmpeg('-f lavfi -i movie=ahead.mp4[out0+subcc] -map 0:1 -c:s text -f srt -');
    return cuesOf(subRip.replaceAll('\r', '')).map((cue) => (timed ? cue : cue.rows));
  };
}
