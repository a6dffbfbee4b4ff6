import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { later } from '../support/cleanup.js';
import { startServer } from '../support/server.js';
import { CURRENT, HISTORY, onServer } from '../support/setups.js';
import { onAir } from './latency.js';
import { nextStamp, now, summary } from './timing.js';

async function metricsOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  return async ({ collect } = {}) => {
    if (collect) await session.send('HeapProfiler.collectGarbage');
    const { metrics } = await session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
}

/** Loaded into the server: prints its memory, once collected, at each SIGUSR2. */
const MEMORY_PROBE = `data:text/javascript,process.on('SIGUSR2',()=>{gc();console.log(JSON.stringify(process.memoryUsage()))})`;

/** The page's and the server's sizes after 4,000 updates, and after 20,000 more. */
export async function endurance() {
  const start = () => onServer({ nodeArgs: ['--expose-gc', '--import', MEMORY_PROBE] });
  const { page, server } = await onAir(start, { settings: { extras: { rollUp: true, clearAfter: 60 } } });
  const metrics = await metricsOf(page);
  let count = 0;

  async function play(updates) {
    for (const end = count + updates; count < end; count++) {
      const text = `Phrase ${Math.floor(count / 4)}${' et la suite'.repeat(count % 4)}`;
      await server.post('/text', { text, final: count % 4 === 3 });
      // The page must draw the updates, not skip to the last.
      if (count % 4 === 3)
        await page.waitForFunction((text) => document.body.textContent.includes(text), text, { polling: 1 });
    }
    await sleep(1000);
    const { Nodes, JSHeapUsedSize } = await metrics({ collect: true });
    server.child.kill('SIGUSR2');
    const { heapUsed, rss } = JSON.parse((await once(server.child.stdout, 'data'))[0]);
    return { nodes: Nodes, pageHeap: JSHeapUsedSize, serverHeap: heapUsed, serverRss: rss };
  }

  return { warm: await play(4000), end: await play(20_000) };
}

/** Sends 100 updates, 10 a second. Resolves to when each was sent. */
async function speak(server) {
  const sentAt = new Map();
  const began = now();
  for (let index = 0; index < 100; index++) {
    await sleep(Math.max(0, began + index * 100 - now()));
    const stamp = nextStamp();
    sentAt.set(stamp, now());
    await server.post('/text', { text: `Phrase ${stamp}`, final: index % 5 === 4 });
  }
  await sleep(3000);
  return sentAt;
}

function delivery(sentAt, receivers) {
  const last = [...sentAt.keys()].at(-1);
  const delays = receivers.flatMap((seenAt) =>
    [...sentAt].flatMap(([stamp, at]) => (seenAt[stamp] ? [seenAt[stamp] - at] : [])),
  );
  return { ...summary(delays), missedLast: receivers.filter((seenAt) => !seenAt[last]).length };
}

/** Notes when a socket's message first holds each stamp. */
function noteStamps(seenAt, data) {
  const at = now();
  for (const stamp of String(data).match(/stamp\d+/g) ?? []) seenAt[stamp] ??= at;
}

const TEXT_QUERY = new URLSearchParams({ subject: 'text', current: CURRENT, history: HISTORY });

/** The server's side alone, as if each overlay had a PC of its own. */
export async function fiftySockets() {
  const server = await startServer();
  const receivers = await Promise.all(
    Array.from({ length: 50 }, async () => {
      const seenAt = {};
      const socket = new WebSocket(`ws://127.0.0.1:${server.port}/push?${TEXT_QUERY}`).on('message', (data) =>
        noteStamps(seenAt, data),
      );
      later(() => socket.terminate());
      await once(socket, 'open');
      return seenAt;
    }),
  );
  return delivery(await speak(server), receivers);
}
