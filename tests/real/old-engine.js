// Chromium 87 or 102, driven over the bare DevTools protocol: Playwright cannot attach to Qt.
import { once } from 'node:events';
import { join } from 'node:path';
import WebSocket from 'ws';
import { later, tempFolder } from '../support/cleanup.js';
import { listen } from '../support/hosts.js';
import { readPixels } from '../support/screen.js';
import { run } from '../support/server.js';

const BINDINGS = { 87: 'PyQt5', 102: 'PyQt6' };

export async function startOldEngine(version, { width, height }, disk) {
  const { port, close } = await listen(() => {});
  close();
  const env = {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    LANG: 'C.UTF-8',
    QT_QPA_PLATFORM: 'offscreen',
    QT_QUICK_BACKEND: 'software',
    QTWEBENGINE_REMOTE_DEBUGGING: `127.0.0.1:${port}`,
    // In the tests' namespace everyone is root, for whom the sandbox does not start.
    QTWEBENGINE_DISABLE_SANDBOX: '1',
    QTWEBENGINE_CHROMIUM_FLAGS: `--disable-gpu --host-resolver-rules="MAP absolute:80 127.0.0.1:${disk.port}"`,
  };
  const script = join(import.meta.dirname, 'old-engine.py');
  const qt = await run('/usr/bin/python3', [script, BINDINGS[version], String(width), String(height)], {
    env,
    ready: /loaded/,
  });
  if (qt.code !== undefined) throw new Error(qt.stderr);

  const [target] = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
  const socket = new WebSocket(target.webSocketDebuggerUrl);
  later(() => socket.terminate());
  await once(socket, 'open');
  const uncaught = [];
  socket.on('message', (data) => {
    const { id, method, params, result, error } = JSON.parse(data);
    if (method === 'Runtime.exceptionThrown') uncaught.push(params.exceptionDetails.exception?.description);
    socket.emit(`cdp:${id ?? method}`, result ?? error);
  });
  let lastId = 0;
  async function send(method, params) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    return (await once(socket, `cdp:${lastId}`))[0];
  }
  await send('Page.enable');
  await send('Runtime.enable');

  const page = {
    uncaught,
    send,
    goto: (url) =>
      Promise.all([once(socket, 'cdp:Page.domContentEventFired'), send('Page.navigate', { url })]),
    async evaluate(action, argument) {
      const expression = `(${action})(${JSON.stringify(argument)})`;
      const { result, exceptionDetails } = await send('Runtime.evaluate', {
        expression,
        returnByValue: true,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
      return result.value;
    },
    screenshot: async () => Buffer.from((await send('Page.captureScreenshot')).data, 'base64'),
    pixels: async () => readPixels(await page.screenshot()),
  };
  const agent = await page.evaluate(() => navigator.userAgent);
  if (!agent.includes(`Chrome/${version}.`)) throw new Error(`Not Chromium ${version}: ${agent}`);
  return page;
}
