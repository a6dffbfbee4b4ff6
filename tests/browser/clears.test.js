import { expect, test } from 'vitest';
import { click, expectStatus, openTab } from '../support/dock.js';
import { startTextHost } from '../support/hosts.js';
import { onObsSource } from '../support/real-show.js';
import { expectLines, recordScreen, untilDrawn } from '../support/screen.js';
import { CURRENT, HISTORY, onServer } from '../support/setups.js';

test('an OBS text source shows once with a second language, and goes on without it', async () => {
  const { overlay, dock: open, write } = await onObsSource();
  write(CURRENT, 'Un');
  const [page, dock] = [await overlay(), await open()];
  await openTab(dock, 'Style');
  await expectLines(page, ['Un']);
  const states = await recordScreen(page);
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

test('/control clears an overlay that reads another folder, whatever the server’s own holds', async () => {
  const [{ overlay, server, write }, host] = await Promise.all([onServer(), startTextHost()]);
  write(HISTORY, 'Sans rapport\n');
  host.files.set(CURRENT, 'Faux');
  const page = await overlay(`overlay1.html?texts=${host.base}`);
  await expectLines(page, ['Faux']);
  await server.post('/control/1/clear');
  await expectLines(page, []);
  await page.reload();
  await untilDrawn(page);
  host.files.set(CURRENT, 'Faux départ');
  await expectLines(page, ['départ']);
});

test('push follows files of the overlay’s own naming with no poll, and /control clears them', async () => {
  const { overlay, server, write } = await onServer();
  const page = await overlay('overlay1.html?current1=direct {lang}.srt&history1=', undefined, (page) =>
    page.route(/\/texts\/|\/lines|get-vmix/, (route) => route.abort()),
  );
  const say = (text) => write('direct en.srt', `1\n00:00:01,000 --> 00:00:02,000\n${text}`);
  write(HISTORY, 'Non lu\n');
  say('Faux');
  await expectLines(page, ['Faux']);
  await server.post('/control/1/clear');
  await expectLines(page, []);
  say('Faux départ');
  await expectLines(page, ['départ']);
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
