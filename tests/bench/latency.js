import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { FULL_HD, startBrowser } from '../support/browser.js';
import { later } from '../support/cleanup.js';
import { chooseInMenu } from '../support/dock.js';
import { startSend } from '../support/server.js';
import { CURRENT, HISTORY, hosted, inObs, onServer } from '../support/setups.js';
import { latencies } from './timing.js';

/** About 62 bytes a line: 8,000 lines are an 8-hour show. */
export const history = (lines) =>
  Array.from(
    { length: lines },
    (_, index) => `Ligne ${index} du discours, telle qu’elle a été bien traduite.\n`,
  ).join('');

const line = (stamp) => `Le public lit maintenant cette phrase ${stamp}`;

export async function onAir(start, { lines = 20, settings = {} } = {}) {
  const setup = await start();
  setup.write(HISTORY, history(lines));
  setup.write(CURRENT, 'Le');
  await setup.store(settings);
  const page = await setup.overlay('overlay1.html', FULL_HD);
  await page.waitForSelector('[data-line]');
  await sleep(1000);
  return { ...setup, page };
}

/** A bare page that puts a WebSocket message into a div. */
export async function floor() {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  later(() => sockets.close());
  await once(sockets, 'listening');
  const page = await (await startBrowser()).open(`http://127.0.0.1:${sockets.address().port}/`, FULL_HD);
  const connected = once(sockets, 'connection');
  await page.evaluate(() => {
    const box = document.body.appendChild(document.createElement('div'));
    new WebSocket(`ws://${location.host}`).onmessage = ({ data }) => {
      box.textContent = data;
    };
  });
  const [socket] = await connected;
  return latencies(page, (stamp) => socket.send(line(stamp)));
}

export async function specificationPoll() {
  const { page, write } = await onAir(() => hosted({ clock: false }));
  return latencies(page, (stamp) => write(CURRENT, line(stamp)), { samples: 30, period: 950 });
}

export async function serverFile(options) {
  const { page, write } = await onAir(onServer, options);
  return latencies(page, (stamp) => write(CURRENT, line(stamp)));
}

/** Each line comes once the one before has been read. */
export async function serverPaced() {
  const { page, write } = await onAir(onServer, {
    lines: 200,
    settings: { lineClamp: 2, extras: { pace: 30 } },
  });
  return latencies(page, (stamp) => write(CURRENT, line(stamp)), { samples: 25, pause: 1800 });
}

export async function serverPost() {
  const { page, server } = await onAir(onServer);
  let count = 0;
  return latencies(page, (stamp) => server.post('/text', { text: line(stamp), final: ++count % 2 === 0 }));
}

export async function serverPipe() {
  const { page, server } = await onAir(onServer);
  const { stdin } = startSend('--server', server.url);
  let count = 0;
  return latencies(page, (stamp) => stdin.write(`\r${line(stamp)}${++count % 2 === 0 ? '\n' : ''}`));
}

/** From the moment when the dock is handed the word and its space. */
export async function serverTyped() {
  const { page, dock: open } = await onAir(onServer);
  const dock = await open();
  await chooseInMenu(dock, 'Saisir du texte');
  let count = 0;
  return latencies(page, async (stamp) => {
    await dock.keyboard.insertText(`${stamp} `);
    if (++count % 8 === 0) await sleep(100).then(() => dock.keyboard.press('Enter'));
  });
}

export async function serverSettings() {
  const { page, server } = await onAir(onServer);
  return latencies(page, (stamp) => server.save({ fontFamily: `Arial, ${stamp}` }));
}

export async function browserSettings() {
  const { page, store } = await onAir(inObs);
  return latencies(page, (stamp) => store({ fontFamily: `Arial, ${stamp}` }));
}

export async function diskGrowing(lines) {
  const { page, write } = await onAir(inObs, { lines });
  let spoken = 'Le';
  return latencies(
    page,
    (stamp) => {
      spoken += ` ${stamp}`;
      write(CURRENT, spoken);
    },
    { period: 160 },
  );
}

export async function diskReplaced(options = { period: 160 }) {
  const { page, write } = await onAir(inObs);
  return latencies(page, (stamp) => write(CURRENT, line(stamp)), options);
}

export async function diskHistory(lines, options = { period: 160 }) {
  const { page, append } = await onAir(inObs, { lines });
  return latencies(page, (stamp) => append(HISTORY, `${line(stamp)}\n`), options);
}
