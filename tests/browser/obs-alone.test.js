// OBS with nothing installed: browser storage and files on the disk, on the `http://absolute` imitation.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { tempFolder } from '../support/cleanup.js';
import {
  click,
  enter,
  expectCheck,
  expectStatus,
  expectText,
  jsonOf,
  openTab,
  presetNames,
  savePreset,
  textField,
  unfold,
} from '../support/dock.js';
import { absoluteUrl, copyDist, FAULTS, startSite, startTextHost } from '../support/hosts.js';
import { expectLines, styleOf } from '../support/screen.js';
import { CURRENT, hosted, inObs } from '../support/setups.js';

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

test('overlays follow a folder pasted as people paste it, without a reload', async () => {
  const { overlay, dock: open, browser, write } = await inObs();
  const drive = tempFolder();
  browser.disk.driveC = drive;
  write(CURRENT, 'Default');
  const [page, dock] = [await overlay(), await open()];
  await unfold(dock, 'Textes');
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

test('the panel says why nothing shows', async () => {
  const { overlay, dock: open, write, folder } = await inObs();
  const dock = await open();
  await expectCheck(dock, /Aucune source pour cette page/);
  expect(await dock.getByLabel(/fichier local/).inputValue()).toBe(join(folder, 'overlay1.html'));
  await expectCheck(dock, `doit écrire dans ${join(folder, 'texts', CURRENT)}`);

  write(CURRENT, 'Hello');
  const page = await overlay();
  await click(dock, 'Masquer');
  await expectCheck(
    dock,
    /^Le texte arrive Il y a \d+ s.*Une source est ouverte Les sous-titres sont masqués. Réglages enregistrés/,
  );
  await page.close();
  await expectCheck(dock, /Aucune source pour cette page/);
});

test('the panel shows fixed keys, and tells a CORS refusal from a host that is down', async () => {
  const { overlay, texts, api, write, skip } = await hosted();
  write('live.txt', 'Hello');
  texts.cors = false;
  const dock = await overlay('dock.html?current1=live.txt');
  await unfold(dock, 'Textes');
  expect(await dock.getByLabel('Dossier des textes').isDisabled()).toBe(true);
  expect(await dock.getByLabel('Dossier des textes').inputValue()).toBe(texts.base);
  await expectText(panel(dock), /Dossier des textes Fixé par config\.js.*en cours Fixé par l’adresse/);
  await expectCheck(dock, /live\.txt : l’hôte répond, mais refuse la lecture \(CORS\)/);
  texts.fault = FAULTS.down;
  api.cors = false;
  await skip(5000);
  await expectCheck(dock, /live\.txt : l’hôte ne répond pas.*réglages sont illisibles.*CORS/);
});

test('a dock opened as a file gives the address for OBS, and the steps for vMix', async () => {
  const { browser, folder } = await inObs();
  const dock = await browser.open(pathToFileURL(join(folder, 'dock.html')).href);
  expect(await dock.getByLabel(/donnez cette adresse/).inputValue()).toBe(
    absoluteUrl(join(folder, 'dock.html')),
  );
  expect(await dock.getByRole('tab', { selected: true }).innerText()).toBe('Connexion');
  await expectCheck(dock, /vMix.*start-server\.cmd.*config\.js/);
  await dock.goto(pathToFileURL(join(folder, 'index.html')).href);
  await expectText(dock.locator('main'), /ne lit ni ne pilote rien.*current-subtitle-en/);
  expect(await dock.locator('main [data-tone]').count()).toBe(0);
});

test('a token given in the panel goes to its server, and to no other', async () => {
  const { dock: open } = await inObs();
  const [first, second] = [await startTextHost(), await startTextHost()];
  const dock = await open();
  for (const host of [first, second]) {
    await unfold(dock, 'Serveur ou API');
    host.fault = (response) =>
      response.writeHead(200, { 'Content-Type': 'application/json' }).end('{"presets":[]}');
    await enter(dock.getByLabel('Serveur Surtitre'), host.url);
    if (host === first) await enter(dock.getByLabel('Jeton d’écriture'), 'abc');
    await expect.poll(() => host.requests).not.toEqual([]);
    await openTab(dock, 'Style');
    await dock.check('[name=bold]');
    await expect.poll(() => host.requests.some(({ method }) => method === 'POST')).toBe(true);
  }
  const tokens = ({ requests }) =>
    [...new Set(requests.map(({ method, headers }) => `${method} ${headers.authorization}`))].sort();
  expect(tokens(first)).toEqual(['GET undefined', 'POST Bearer abc']);
  expect(tokens(second)).toEqual(['GET undefined', 'POST undefined']);
});
