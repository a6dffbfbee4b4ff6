// The phones' page in WebKitGTK, the nearest thing to an iPhone that Debian has.
import { expect, test } from 'vitest';
import { later, tempFolder } from '../support/cleanup.js';
import { run, send, startServer } from '../support/server.js';

const DRIVER_PORT = 4444;
/** As on a hall's network, this is no secure context. */
const HALL = 'http://192.0.2.1:4581/';

async function startWebKit() {
  const screen = await run('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-nolisten', 'unix'], {
    ready: /\d\n/,
  });
  const env = { PATH: process.env.PATH, HOME: tempFolder(), DISPLAY: `:${screen.stdout.trim()}` };
  void run('WebKitWebDriver', [`--port=${DRIVER_PORT}`], { env });
  await expect.poll(() => send(DRIVER_PORT, 'GET', '/status').catch(() => null)).not.toBeNull();
  const { sessionId } = (await send(DRIVER_PORT, 'POST', '/session', { capabilities: {} })).json.value;
  later(() => send(DRIVER_PORT, 'DELETE', `/session/${sessionId}`));
  const call = async (path, body) =>
    (await send(DRIVER_PORT, 'POST', `/session/${sessionId}/${path}`, body)).json.value;
  return {
    goto: (url) => call('url', { url }),
    evaluate: (read) => call('execute/sync', { script: `return (${read})()`, args: [] }),
    async click(value) {
      const [id] = Object.values(await call('element', { using: 'css selector', value }));
      await call(`element/${id}/click`, {});
    },
  };
}

test('a phone follows the text from the audience’s port, and plays its video after a tap', async () => {
  const server = await startServer({ args: ['--audience-port', '4581'] });
  await server.post('/text?lang=fr', 'Bonsoir.');
  const phone = await startWebKit();
  await phone.goto(`${HALL}?lang=fr`);
  const readLines = () =>
    phone.evaluate(() => [...document.querySelectorAll('[data-line]')].map((line) => line.textContent));
  await expect.poll(readLines).toEqual(['Bonsoir.']);
  await server.post('/text?lang=fr', 'À tous.');
  await expect.poll(readLines).toEqual(['Bonsoir.', 'À tous.']);

  expect(await phone.evaluate(() => 'wakeLock' in navigator)).toBe(false);
  // As on iOS, where the video must be neither muted nor looping.
  await phone.evaluate(() => void Object.assign(navigator, { standalone: false }));
  await phone.click('[data-line]');
  const readVideo = () =>
    phone.evaluate(() => {
      const { paused, muted, loop, currentTime } = document.querySelector('video');
      return { paused, muted, loop, hasMoved: currentTime > 0 };
    });
  await expect.poll(readVideo).toEqual({ paused: false, muted: false, loop: false, hasMoved: true });
});
