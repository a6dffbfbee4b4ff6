// OBS with nothing installed: browser storage and files on the disk, on the `http://absolute` imitation.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { tempFolder } from '../support/cleanup.js';
import {
  enter,
  expectNotice,
  expectStatus,
  expectText,
  jsonOf,
  presetNames,
  savePreset,
  textField,
  unfold,
} from '../support/dock.js';
import { absoluteUrl, copyDist, FAULTS, startSite, startTextHost } from '../support/hosts.js';
import { expectLines, sleep, styleOf } from '../support/screen.js';
import { CURRENT, HISTORY, hosted, inObs, onServer } from '../support/setups.js';

const panel = (dock) => dock.locator('details', { hasText: 'Dossier des textes' });
const expectRed = (page) => expect.poll(() => styleOf(page, 'color')).toBe('rgb(255, 0, 0)');
const storageOf = (page) => page.evaluate(() => ({ ...localStorage }));

test('settings and presets survive a restart, and an overlay needs no dock', async () => {
  const options = { profile: tempFolder(), folder: copyDist() };
  const first = await inObs(options);
  first.write(CURRENT, 'On air');
  const page = await first.overlay();
  await expectLines(page, ['On air']);
  const dock = await first.dock();
  await enter(textField(dock, 'color'), '#ff0000');
  await expectRed(page);
  await savePreset(dock, 'Été');
  for (const value of Object.values(await storageOf(dock))) expect(JSON.parse(value).version).toBe(1);
  await first.browser.close();

  const second = await inObs(options);
  await expectRed(await second.overlay());
  const other = await second.dock(2);
  await expect.poll(() => presetNames(other)).toEqual(['Été']);
  expect((await jsonOf(other)).color).toBe('#ffffff');
});

test('a change reaches an overlay of the same static site with no timer, so with no poll', async () => {
  const [site, texts, browser] = await Promise.all([startSite(), startTextHost(), startBrowser()]);
  texts.files.set(CURRENT, 'Hello');
  site.config = `window.SURTITRE = { texts: '${texts.base}' };`;
  const noTimers = (page) => page.addInitScript('window.setTimeout = window.setInterval = () => 0;');
  const page = await browser.open(`${site.base}overlay1.html`, undefined, noTimers);
  await expectLines(page, ['Hello']);
  await enter(textField(await browser.open(`${site.base}dock.html`), 'color'), '#ff0000');
  await expectRed(page);
});

test('a full storage is reported, what was stored stays, and the edit is saved once there is room', async () => {
  const { dock: open, store } = await inObs();
  await store({ color: 'red' });
  const dock = await open();
  await dock.evaluate(() => {
    let filler = '';
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {}
    }
  });
  await dock.check('[name=bold]');
  await expectStatus(dock, /non enregistrés.*stockage du navigateur est plein/);
  const stored = async () => JSON.parse((await storageOf(dock))['surtitre:settings:1']).data;
  expect(await stored()).toEqual({ color: 'red' });
  await dock.evaluate(() => localStorage.removeItem('filler'));
  await expect.poll(stored).toMatchObject({ color: 'red', bold: true });
});

test('an unavailable storage is reported, and the overlay still shows its text', async () => {
  const { overlay, write } = await inObs();
  write(CURRENT, 'Hello');
  const deny = (page) =>
    page.addInitScript(
      `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })`,
    );
  await expectStatus(await overlay('dock.html', undefined, deny), /stockage du navigateur est indisponible/);
  await expectLines(await overlay('overlay1.html', undefined, deny), ['Hello']);
});

test('storage from a newer version is refused, and corrupt storage is set aside', async () => {
  const { dock: open } = await inObs();
  const dock = await open();
  const newer = '{"version":2,"data":{"color":"red"}}';
  await dock.evaluate(
    (value) =>
      Object.assign(localStorage, { 'surtitre:settings:1': value, 'surtitre:presets': '{"version":1,"da' }),
    newer,
  );
  await dock.reload();
  await expectStatus(dock, /version plus récente/);
  expect(await dock.isDisabled('[name=bold]')).toBe(true);
  await dock.getByRole('link', { name: 'Page 2' }).click();
  await savePreset(dock, 'Neuf');
  expect(Object.values(await storageOf(dock))).toEqual(expect.arrayContaining([newer, '{"version":1,"da']));
});

test('overlays follow a folder pasted as people paste it, without a reload', async () => {
  const { overlay, dock: open, browser, write } = await inObs();
  const drive = tempFolder();
  browser.disk.driveC = drive;
  write(CURRENT, 'Default');
  const [page, dock] = [await overlay(), await open()];
  await unfold(dock, 'Connexion');
  const spellings = [
    (name) => `C:\\${name}`,
    (name) => `"C:\\${name}\\"`,
    (name) => ` C:/${name}/ `,
    (name) => `file:///C:/${encodeURIComponent(name)}`,
    (name) => join(drive, name),
    (name) => pathToFileURL(join(drive, name)).href,
  ];
  for (const [index, spell] of spellings.entries()) {
    const name = `Été #${index} à 100% %41`;
    mkdirSync(join(drive, name));
    writeFileSync(join(drive, name, CURRENT), name);
    await enter(dock.getByLabel('Dossier des textes'), spell(name));
    await expectLines(page, [name]);
  }
  await enter(dock.getByLabel('Dossier des textes'), '');
  await expectLines(page, ['Default']);

  writeFileSync(join(drive, 'direct en.srt'), '1\n00:00:01,000 --> 00:00:02,000\nWhole path\n');
  await enter(textField(dock, 'history1'), 'C:\\direct {lang}.srt');
  await expectLines(page, ['Whole path', 'Default']);
  await dock.check('[name="current1.unused"]');
  await expectLines(page, ['Whole path']);
});

test('a missing file that takes 2.5 s to fail holds nothing up, and is asked for once at a time', async () => {
  const { overlay, browser, write } = await inObs();
  browser.disk.missingAfter = 2500;
  write(CURRENT, 'One');
  const page = await overlay();
  await expectLines(page, ['One']);
  browser.disk.missingAfter = 600_000;
  await page.reload({ waitUntil: 'load' });
  await expectLines(page, ['One']);
  const asked = () => browser.disk.requests.filter(({ path }) => path.endsWith(HISTORY));
  const before = asked().length;
  await expect.poll(() => asked().length).toBeGreaterThan(before);
  for (const text of ['Two', 'Three']) {
    write(CURRENT, text);
    await expectLines(page, [text]);
  }
  expect(asked().filter(({ answered }) => !answered)).toHaveLength(1);
  expect(page.errors).toEqual([]);
});

test('the panel says why nothing shows', async () => {
  const { overlay, dock: open, write, folder } = await inObs();
  const dock = await open();
  await expectText(dock.locator('.desk'), /Aucune source ne répond/);
  expect(await dock.getByLabel(/fichier local/).inputValue()).toBe(join(folder, 'overlay1.html'));
  await unfold(dock, 'Connexion');
  await expectText(panel(dock), `${join(folder, 'texts', CURRENT)} : introuvable`);
  await expectText(panel(dock), /Aucune source de cette page/);

  write(CURRENT, 'Hello');
  const page = await overlay();
  await dock.check('[name=hideSubtitles]');
  await expectText(
    panel(dock),
    /Une source de cette page est ouverte.*sont masqués.*en\.txt : trouvé.*en\.txt : introuvable.*modifié il y a \d+ s/,
  );
  expect(await dock.getByText('Aucune source ne répond').count()).toBe(0);
  await page.close();
  await expectText(dock.locator('.desk'), /Aucune source ne répond/);
});

test('a server tells the dock whether an overlay is open in another browser', async () => {
  const { dock: open, base } = await onServer();
  const dock = await open();
  await unfold(dock, 'Connexion');
  await expectText(panel(dock), /Aucune source de cette page/);
  await (await startBrowser()).open(`${base}overlay1.html`);
  await expectText(panel(dock), /Une source de cette page est ouverte/);
});

test('the panel shows fixed keys, and tells a CORS refusal from a host that is down', async () => {
  const { overlay, texts, api, write } = await hosted();
  write('live.txt', 'Hello');
  texts.cors = false;
  const dock = await overlay('dock.html?current1=live.txt');
  await unfold(dock, 'Connexion');
  expect(await dock.getByLabel('Dossier des textes').isDisabled()).toBe(true);
  expect(await dock.getByLabel('Dossier des textes').inputValue()).toBe(texts.base);
  await expectText(panel(dock), /Dossier des textes Fixé par config\.js.*en cours Fixé par l’adresse/);
  await expectText(panel(dock), /live\.txt : l’hôte répond, mais refuse la lecture \(CORS\)/);
  texts.fault = FAULTS.down;
  api.cors = false;
  await expectText(panel(dock), /Réglages \(.*CORS.*live\.txt : l’hôte ne répond pas/);
});

test('the panel names an http: address that an https: page cannot read', async () => {
  const { context, open } = await startBrowser();
  const folder = copyDist();
  // Both hosts are answered or refused here: no request leaves the browser.
  await context.route('**/*', (route) =>
    route.request().url().includes('dock.html')
      ? route.fulfill({ path: join(folder, 'dock.html') })
      : route.abort(),
  );
  const dock = await open('https://pages.test/dock.html?texts=http://texts.test/');
  await unfold(dock, 'Connexion');
  await expectText(panel(dock), /adresse http: est bloquée sur une page https:/);
});

test('a dock opened as a file gives the address for OBS, and the steps for vMix', async () => {
  const { browser, folder } = await inObs();
  const dock = await browser.open(pathToFileURL(join(folder, 'dock.html')).href);
  expect(await dock.getByLabel(/donnez cette adresse/).inputValue()).toBe(
    absoluteUrl(join(folder, 'dock.html')),
  );
  await expectText(dock.locator('.desk'), /vMix.*start-server\.cmd.*config\.js/);
});

test('a token given in the panel goes to its server, and to no other', async () => {
  const { dock: open } = await inObs();
  const [first, second] = [await startTextHost(), await startTextHost()];
  const dock = await open();
  await unfold(dock, 'Connexion');
  for (const host of [first, second]) {
    host.fault = (response) =>
      response.writeHead(200, { 'Content-Type': 'application/json' }).end('{"presets":[]}');
    await enter(dock.getByLabel('Serveur Surtitre'), host.url);
    if (host === first) await enter(dock.getByLabel('Jeton d’écriture'), 'abc');
    await sleep(200);
    await dock.check('[name=bold]');
    await expect.poll(() => host.requests.some(({ method }) => method === 'POST')).toBe(true);
  }
  const tokens = ({ requests }) =>
    [...new Set(requests.map(({ method, headers }) => `${method} ${headers.authorization}`))].sort();
  expect(tokens(first)).toEqual(['GET undefined', 'POST Bearer abc']);
  expect(tokens(second)).toEqual(['GET undefined', 'POST undefined']);
});

test.each([
  ['\\\\192.168.1.20\\partage', /OBS 32\.1.*adresse IP.*nom du PC/],
  ['C:\\Mes\u00a0textes', /espace insécable/],
])('the dock explains why OBS finds nothing in %s', async (folder, cause) => {
  const dock = await (await inObs()).dock();
  await unfold(dock, 'Connexion');
  await enter(dock.getByLabel('Dossier des textes'), folder);
  await expectNotice(dock, cause);
  await enter(dock.getByLabel('Dossier des textes'), '\\\\REGIE\\partage');
  await expectNotice(dock, /Aucun texte à lire/);
});
