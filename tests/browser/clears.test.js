// « Effacer » across the server's restarts, and for overlays that read something else than its folder.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { click, expectStatus, unfold } from '../support/dock.js';
import { startTextHost } from '../support/hosts.js';
import { onObsSource } from '../support/real-show.js';
import { expectLines, recordScreen } from '../support/screen.js';
import { startServer } from '../support/server.js';
import { CURRENT, HISTORY, onServer } from '../support/setups.js';

test('an OBS text source shows once with a second language, and goes on without it', async () => {
  const { overlay, dock: open, write } = await onObsSource();
  write(CURRENT, 'Un');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Un']);
  const states = await recordScreen(page);
  await unfold(dock, 'Silence, retard et seconde langue');
  for (const [lang, text] of [
    ['fr', 'Deux'],
    ['', 'Trois'],
  ]) {
    await dock.selectOption('[name="extras.secondLang"]', lang);
    write(CURRENT, text);
    await expectLines(page, [text]);
  }
  await click(dock, 'Effacer');
  await expectLines(page, []);
  expect(await states()).toEqual(['Un', 'Deux', 'Trois', '']);
});

async function expectControlClears(server, page, write) {
  write('Faux');
  await expectLines(page, ['Faux']);
  await server.post('/control/1/clear');
  await expectLines(page, []);
  await page.reload();
  await page.waitForSelector('[data-subtitles]', { state: 'attached' });
  write('Faux départ');
  await expectLines(page, ['départ']);
}

test('/control clears an overlay that reads an OBS text source', async () => {
  const [{ overlay, write, folder }, server] = await Promise.all([onObsSource(), startServer()]);
  writeFileSync(join(folder, 'config.js'), `window.SURTITRE = { server: '${server.url}' };`);
  await server.save({ show: { source: { obsSource: 'Traduction' } } });
  await expectControlClears(server, await overlay(), (text) => write(CURRENT, text));
});

test('/control clears an overlay that reads another folder, whatever the server’s own holds', async () => {
  const [{ overlay, server, write }, host] = await Promise.all([onServer(), startTextHost()]);
  write(HISTORY, 'Sans rapport\n');
  const page = await overlay(`overlay1.html?texts=${host.base}`);
  await expectControlClears(server, page, (text) => host.files.set(CURRENT, text));
});

test('a clear that reaches the server late covers what was written while it was down', async () => {
  const { overlay, dock: open, server, write, append } = await onServer();
  write(HISTORY, 'Avant\n');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Avant']);
  await server.stop();
  append(HISTORY, 'Pendant la panne\n');
  await click(dock, 'Effacer');
  await expectStatus(dock, /non enregistrés/);
  const again = await server.again();
  await expect.poll(async () => (await again.settings()).show).toHaveProperty('cleared');
  await expectLines(page, []);
  append(HISTORY, 'Après\n');
  await expectLines(page, ['Après']);
});

test.each(['SIGTERM', 'SIGKILL'])(
  'a cleared draft stays off across a %s, for a new page too',
  async (signal) => {
    const { overlay, browser, server, write, append } = await onServer();
    const page = await overlay();
    await server.post('/text', 'Hello.');
    await server.post('/text', { text: 'i do not like the mayor', final: false });
    await expectLines(page, ['Hello.', 'i do not like the mayor']);
    await server.post('/control/1/clear');
    await expectLines(page, []);
    const states = await recordScreen(page);
    await server.stop(signal);
    append(HISTORY, 'I don’t like the mayor at all.\n');
    write(CURRENT, '');
    await server.again();
    await expectLines(page, ['at all.']);
    expect(await states()).toEqual(['', 'at all.']);
    await expectLines(await browser.open(`http://localhost:${server.port}/overlay1.html`), ['at all.']);
  },
);

test('under a delay, a line written as /control clears is dropped, or comes in its time', async () => {
  const { overlay, server, store, append } = await onServer();
  await store({ show: { delay: 3 } });
  const page = await overlay();
  await page.waitForSelector('[data-subtitles]', { state: 'attached' });
  const states = await recordScreen(page);
  append(HISTORY, 'Trop tôt\n');
  await server.post('/control/1/clear');
  append(HISTORY, 'Ensuite\n');
  await expectLines(page, ['Ensuite']);
  expect(await states()).toEqual(['', 'Ensuite']);
});

test('a line keeps its element from its first word to the history', async () => {
  const { overlay, server } = await onServer();
  const page = await overlay();
  await server.post('/text', 'Bonjour.');
  await server.post('/text', { text: 'nous avons vingt', final: false });
  await expectLines(page, ['Bonjour.', 'nous avons vingt']);
  const element = await page.locator('[data-line]').last().elementHandle();
  await server.post('/text', 'Nous avons 20 ruches.');
  await server.post('/text', { text: 'et', final: false });
  await expectLines(page, ['Bonjour.', 'Nous avons 20 ruches.', 'et']);
  expect(await element.evaluate((line) => line.isConnected && line.textContent)).toBe(
    'Nous avons 20 ruches.',
  );
});

test('a page that is newer than its server reads the files itself', async () => {
  const { overlay, write } = await onServer();
  write(CURRENT, 'Toujours là');
  const page = await overlay('overlay1.html', undefined, async (page) => {
    await page.routeWebSocket(/subject=text/, (socket) => socket.send('{"type":"text","files":{}}'));
    await page.route(/\/lines\?/, (route) => route.fulfill({ status: 404, json: { error: 'absente' } }));
  });
  await expectLines(page, ['Toujours là']);
});
