// What one update of the text costs the whole browser in each look, against a bare page that shows the same letters.
import { setTimeout as sleep } from 'node:timers/promises';
import { runnerImport } from 'vite';
import { WebSocketServer } from 'ws';
import { FULL_HD } from '../support/browser.js';
import { later } from '../support/cleanup.js';
import { listen, ROOT } from '../support/hosts.js';
import { startServer } from '../support/server.js';
import { groupTime, launch } from './cost.js';

const WORDS = 'le public lit maintenant cette phrase que l’oratrice vient juste de prononcer'.split(' ');
/** A fast speaker: a word at each update, and a new line after each dozen. */
const UPDATES = { everyMs: 200, linesInTurn: 3, turns: 3 };

const load = async (path) => (await runnerImport(`${ROOT}/${path}`, { logLevel: 'silent' })).module;

export async function listLooks() {
  const { TEMPLATES } = await load('dock/style/templates/templates.ts');
  const templates = TEMPLATES.map(({ name, patch }) => [`« ${name} »`, patch]);
  return [['the defaults', {}], ['a 10 px outline', { strokeWidth: 10 }], ...templates];
}

/** Rings of shadows, which is what an outline takes on OBS's older engines. */
function listShadows(width) {
  const shadows = [];
  for (let radius = width; radius > 0; radius -= 3) {
    const count = Math.max(12, Math.ceil(Math.PI * radius));
    for (let step = 0; step < count; step++) {
      const angle = (2 * Math.PI * step) / count;
      shadows.push(`${radius * Math.cos(angle)}px ${radius * Math.sin(angle)}px 0 #000`);
    }
  }
  return shadows.join() || 'none';
}

/** A last row that is shorter than before is a new one. */
const SLIDE = `const range = new Range();
  range.selectNodeContents(box);
  const { width } = [...range.getClientRects()].pop();
  if (width < window.lastWidth) box.animate({ transform: ['translateY(1em)', 'none'] }, 400);
  window.lastWidth = width;`;

/** One div, with the look's letters and outline, and nothing behind them. It gets its last lines as they are. */
async function openBare(settings, size, afterUpdate = '') {
  const { fontFamily, fontSize, bold, maxWidth, align, strokeWidth, lineClamp, extras } = settings;
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  later(() => sockets.close());
  const style = `position:fixed;left:0;right:0;bottom:${extras?.margin ?? 5}%;margin:auto;width:${maxWidth};
    max-height:${1.4 * lineClamp}em;overflow:hidden;display:flex;flex-direction:column;justify-content:flex-end;
    font:${bold ? 'bold' : ''} ${fontSize}/1.4 ${fontFamily};color:#fff;text-align:${align};white-space:pre-line;
    text-shadow:${listShadows(strokeWidth)}`;
  const { url } = await listen((_, response) =>
    response
      .writeHead(200, { 'Content-Type': 'text/html' })
      .end(`<div id="box" style="${style}"></div><script>
      new WebSocket('ws://127.0.0.1:${sockets.address().port}').onmessage = ({ data }) => {
        box.textContent = data;
        ${afterUpdate}
      };
    </script>`),
  );
  const finals = [];
  return {
    group: await launch(url, [], size),
    isLive: () => sockets.clients.size === 1,
    write(text, final) {
      for (const socket of sockets.clients) socket.send([...finals, text].slice(-lineClamp).join('\n'));
      if (final) finals.push(text);
    },
  };
}

async function openOverlay(settings, size) {
  const server = await startServer();
  await server.save(settings);
  return {
    group: await launch(`${server.url}/overlay1.html`, [], size),
    isLive: async () => (await server.get('/status')).json.pages[1].onAir,
    write: (text, final) => server.post('/text', { text, final }),
  };
}

/** Resolves to the CPU time of one update, in ms. */
async function speak(page, lines, everyMs) {
  const before = groupTime(page.group);
  for (let line = 0; line < lines; line++) {
    page.count = (page.count ?? 0) + 1;
    for (let words = 1; words <= WORDS.length; words++) {
      const isLast = words === WORDS.length;
      await page.write(`${page.count} ${WORDS.slice(0, words).join(' ')}${isLast ? '.' : ''}`, isLast);
      await sleep(everyMs);
    }
  }
  return (groupTime(page.group) - before) / (lines * WORDS.length);
}

/** The pages take turns, so that a change in the machine's load falls on all. */
export async function compareUpdates(look) {
  const { DEFAULTS } = await load('shared/settings/schema.ts');
  const settings = { ...DEFAULTS, ...look };
  const size = look.extras?.portrait ? { width: 1080, height: 1920 } : FULL_HD;
  const pages = { bare: await openBare(settings, size), overlay: await openOverlay(settings, size) };
  if (look.extras?.rollUp) pages.sliding = await openBare(settings, size, SLIDE);
  await sleep(3000);
  const costs = Object.fromEntries(Object.keys(pages).map((name) => [name, 0]));
  for (const page of Object.values(pages)) await speak(page, 8, 40);
  for (let turn = 0; turn < UPDATES.turns; turn++) {
    for (const [name, page] of Object.entries(pages)) {
      costs[name] += (await speak(page, UPDATES.linesInTurn, UPDATES.everyMs)) / UPDATES.turns;
      if (!(await page.isLive())) throw new Error('The page is not showing the text.');
    }
  }
  return costs;
}
