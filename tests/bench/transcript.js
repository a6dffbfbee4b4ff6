// What an 80-hour session in five languages costs the air, and the server's memory.
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';
import { history } from './latency.js';

const LANGUAGES = ['fr', 'en', 'es', 'de', 'it'];

const residentBytes = ({ child }) =>
  1024 * Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]);

/** The longest that the server leaves a push client's ping unanswered while `work` runs. */
async function longestPause(server, work) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/push`);
  later(() => socket.terminate());
  await once(socket, 'open');
  let [longest, done] = [0, false];
  const finished = work().finally(() => {
    done = true;
  });
  while (!done) {
    const began = performance.now();
    socket.ping();
    await once(socket, 'pong');
    longest = Math.max(longest, performance.now() - began);
    await sleep(2);
  }
  await finished;
  return longest;
}

/** Counts the cues or lines as they come, so that this process has no pause of its own. */
async function download(server, lang, format) {
  const [response] = await once(get(`${server.url}/transcript?lang=${lang}&format=${format}`), 'response');
  let lines = 0;
  for await (const chunk of response) lines += chunk.toString('latin1').split('\n').length - 1;
  return lines;
}

export async function sessionCosts(lines) {
  const first = await startServer();
  await first.save({ show: { masked: ['discours'] } });
  await first.post('/control/1/reset');
  const text = history(lines);
  for (const lang of LANGUAGES) appendFileSync(join(first.texts, `historical-subtitles-${lang}.txt`), text);
  const reading = await longestPause(first, async () => {
    for (const lang of lines > 0 ? LANGUAGES : []) {
      const path = `/lines?current=current-subtitle-${lang}.txt&history=historical-subtitles-${lang}.txt`;
      while (!(await first.get(path)).text.includes(`Ligne ${lines - 1} `)) await sleep(5);
    }
  });
  const recording = await longestPause(first, async () => {
    const recorded = await download(first, 'it', 'txt');
    if (recorded !== lines) throw new Error(`${recorded} lines were recorded, not ${lines}`);
  });
  await first.stop();

  const server = await first.again();
  await sleep(1000);
  const atStart = residentBytes(server);
  let peak = atStart;
  const watch = setInterval(() => {
    peak = Math.max(peak, residentBytes(server));
  }, 20);
  const building = await longestPause(server, async () => {
    for (const lang of LANGUAGES) await download(server, lang, 'srt');
  });
  clearInterval(watch);
  return { reading, recording, building, atStart, peak: Math.max(peak, residentBytes(server)) };
}
