// What Companion and scripts use, and where the server takes its text folder from.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { tempFolder } from '../support/cleanup.js';
import { copyDist } from '../support/hosts.js';
import { READY, run, startServer } from '../support/server.js';

const both = (server) => Promise.all([server.settings(1), server.settings(2)]);

test('/control sets a message, raises, and loads a style alone', async () => {
  const server = await startServer();
  await server.save({ currentLang: 'it', hideSubtitles: true, extras: { secondLang: 'es', rollUp: true } });
  await server.post('/save-vmixsubtitle-preset', {
    name: 'Gala',
    settings: { bold: true, currentLang: 'de', hideSubtitles: false },
  });
  await server.post('/control/1/message', 'Pause café\r\n');
  await server.post('/control/1/raise');
  await server.post('/control/1/preset/Gala?only=style');
  const settings = await server.settings();
  expect(settings).toMatchObject({ bold: true, currentLang: 'it', hideSubtitles: true });
  expect([settings.extras, settings.show]).toEqual([
    { secondLang: 'es' },
    { message: 'Pause café', raised: true },
  ]);
  expect((await server.post('/control/1/preset/Gala?only=couleur')).status).toBe(400);
  expect((await server.post('/control/1/message', 'x'.repeat(70_000))).status).toBe(413);
  await server.post('/control/1/message', '');
  await server.post('/control/1/lower');
  expect(await server.settings()).not.toHaveProperty('show');
});

test('`all` acts on both pages, and its toggle hides both if either shows', async () => {
  const server = await startServer();
  await server.post('/control/1/hide');
  for (const hideSubtitles of [true, false]) {
    expect((await server.post('/control/all/toggle')).json).toMatchObject({ hideSubtitles });
    expect(await both(server)).toMatchObject([{ hideSubtitles }, { hideSubtitles }]);
  }
  await server.post('/control/all/clear');
  expect((await server.post('/control/all/preset/Aucun')).status).toBe(404);
  for (const { show, currentLang } of await both(server))
    expect([Object.keys(show), currentLang]).toEqual([['cleared'], 'en']);
});

test('/status counts the overlays, and gives the age of the text', async () => {
  const [server, browser] = await Promise.all([startServer(), startBrowser()]);
  const status = async () => (await server.get('/status')).json.pages;
  const idle = { hideSubtitles: false, currentLang: 'en', overlays: 0, onAir: false, idleSeconds: null };
  expect(await status()).toMatchObject({ 1: idle, 2: idle });
  await server.post('/text', 'Hello.');
  const pages = [];
  for (const file of ['overlay1', 'overlay1', 'dock'])
    pages.push(await browser.open(`${server.url}/${file}.html`));
  await expect.poll(status).toMatchObject({ 1: { overlays: 2, onAir: true }, 2: idle });
  await expect.poll(async () => (await status())[1].idleSeconds).toBeGreaterThanOrEqual(2);
  await server.post('/control/1/hide');
  await pages[0].close();
  await expect.poll(status).toMatchObject({ 1: { overlays: 1, onAir: false, hideSubtitles: true } });
});

test('settings cannot name a path or an address to read', async () => {
  const server = await startServer();
  for (const current of ['../a.txt', 'C:\\a.txt', 'a/b.txt', 'http://127.0.0.1/a.txt', 'a.json', '.a.txt'])
    expect((await server.save({ show: { source: { current } } })).status, current).toBe(400);
});

test('the text folder is that of --texts, else of config.js, else the default, and the banner says which', async () => {
  const [dist, flag, configured, usual] = [copyDist(), tempFolder(), join(tempFolder(), 'Été'), tempFolder()];
  mkdirSync(configured);
  async function folderWith(...args) {
    const env = { PATH: process.env.PATH, SURTITRE_DEFAULT_TEXTS: usual };
    const command = [join(dist, 'server.mjs'), '--port', '0', '--data', tempFolder(), ...args];
    const { stdout } = await run(process.execPath, command, { env, ready: READY });
    const config = await (await fetch(`${/http:\S+/.exec(stdout)[0]}config.js`)).text();
    expect(config).not.toContain('texts');
    return /Dossier des textes +(.*)\n +choisi par +(.*)/.exec(stdout).slice(1);
  }
  expect(await folderWith()).toEqual([usual, 'défaut']);
  writeFileSync(join(dist, 'config.js'), `window.SURTITRE = ${JSON.stringify({ texts: configured })};`);
  expect(await folderWith()).toEqual([configured, 'config.js']);
  expect(await folderWith('--texts', flag)).toEqual([flag, '--texts']);
});
