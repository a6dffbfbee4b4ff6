// What a page costs the whole browser: the CPU time of all its processes, with no DevTools attached.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { FULL_HD } from '../support/browser.js';
import { later, tempFolder } from '../support/cleanup.js';
import { absoluteUrl, copyDist, listen, startAbsolute } from '../support/hosts.js';
import { run, startServer } from '../support/server.js';
import { CURRENT, HISTORY } from '../support/setups.js';
import { history } from './latency.js';
import { now } from './timing.js';

const TICK_MS = 10;
const UPDATES = { count: 100, everyMs: 200 };

/** The CPU time so far, in ms, of a process group. */
export function groupTime(group) {
  let ticks = 0;
  for (const pid of readdirSync('/proc').filter(Number)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
        .replace(/^.*\) /s, '')
        .split(' ');
      if (Number(fields[2]) === group) for (const at of [11, 12, 13, 14]) ticks += Number(fields[at]);
    } catch {
      // It has just ended.
    }
  }
  return ticks * TICK_MS;
}

export async function launch(url, flags = [], { width, height } = FULL_HD) {
  const quiet = [
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  const { child } = await run(
    process.env.CHROME_PATH,
    [
      ...[
        '--headless',
        '--disable-gpu',
        '--no-proxy-server',
        `--window-size=${width},${height}`,
        ...quiet,
        ...flags,
      ],
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${tempFolder()}`,
      // Without it, a headless Chromium exits once the page has loaded. Nothing connects to it.
      '--remote-debugging-port=0',
      url,
    ],
    { detached: true, ready: /DevTools listening/, readyOn: 'stderr' },
  );
  later(() => process.kill(-child.pid, 'SIGKILL'));
  return child.pid;
}

async function bare() {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  later(() => sockets.close());
  const { url } = await listen((_, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<div id="box"></div><script>
      new WebSocket('ws://127.0.0.1:${sockets.address().port}').onmessage = ({ data }) => (box.textContent = data);
    </script>`),
  );
  return {
    group: await launch(url),
    write: (text) => [...sockets.clients][0].send(text),
    isLive: () => sockets.clients.size === 1,
  };
}

function textsIn(folder, lines) {
  writeFileSync(join(folder, HISTORY), history(lines));
  return (text) => writeFileSync(join(folder, CURRENT), text);
}

async function pushed(lines, settings = {}) {
  const server = await startServer();
  await server.save(settings);
  return {
    write: textsIn(server.texts, lines),
    group: await launch(`${server.url}/overlay1.html`),
    isLive: async () => (await server.get('/status')).json.pages[1].onAir,
  };
}

async function onDisk(lines) {
  const [folder, disk] = [copyDist(), await startAbsolute()];
  const reads = () => disk.requests.filter(({ path }) => path.endsWith('.txt')).length;
  return {
    write: textsIn(join(folder, 'texts'), lines),
    group: await launch(absoluteUrl(join(folder, 'overlay1.html')), [
      `--host-resolver-rules=MAP absolute:80 127.0.0.1:${disk.port}`,
    ]),
    isLive: () => reads() > 0,
    reads,
  };
}

export const PAGES = { bare, pushed, onDisk };

/** Shares of a core in %: while a line grows, in the 30 s after, and at rest. `update` is in ms. */
export async function browserCost(open) {
  const { group, write, isLive, reads = () => 0 } = await open();
  async function during(action) {
    const before = { cpu: groupTime(group), time: now(), reads: reads() };
    await action();
    const ms = now() - before.time;
    const cpu = groupTime(group) - before.cpu;
    return { cpu, share: (100 * cpu) / ms, reads: (1000 * (reads() - before.reads)) / ms };
  }
  async function speak() {
    for (let index = 0; index < UPDATES.count; index++) {
      write(`Phrase ${Math.floor(index / 10)}${' et la suite'.repeat(index % 10)}`);
      await sleep(UPDATES.everyMs);
    }
  }

  await sleep(8000);
  await speak();
  if (!(await isLive())) throw new Error('The page is not showing the text.');
  const speaking = await during(speak);
  await sleep(5000);
  const pausing = await during(() => sleep(20_000));
  await sleep(7000);
  const resting = await during(() => sleep(30_000));
  return { speaking, pausing, resting, update: speaking.cpu / UPDATES.count };
}
