// The dock says what the audience sees, and names what keeps text off the air.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import {
  addToGlossary,
  click,
  connectToObs,
  enter,
  expectCheck,
  expectStatus,
  expectTab,
  expectText,
  jsonOf,
  openTab,
  textField,
  unfold,
} from '../support/dock.js';
import { absoluteUrl, copyDist, FAULTS } from '../support/hosts.js';
import { startObsMock } from '../support/obs-mock.js';
import { expectLines } from '../support/screen.js';
import { CURRENT, hosted, inObs, onServer } from '../support/setups.js';

const expectPreview = (dock, text) => expectText(dock.locator('.preview-labels'), text);
const expectNoClaim = async (dock) => expect(await dock.innerText('body')).not.toMatch(/à l’antenne/i);

/** vMix: a local file in another program, which reaches the server through config.js. */
async function inVmix(server, file = 'overlay1.html', keys = {}) {
  const folder = copyDist();
  writeFileSync(
    join(folder, 'config.js'),
    `window.SURTITRE = ${JSON.stringify({ server: server.url, ...keys })};`,
  );
  return (await startBrowser()).open(pathToFileURL(join(folder, file)).href.replace('%3F', '?'));
}

test.each([
  ['OBS alone', inObs],
  ['server', onServer],
])('« À l’antenne » waits for an overlay in the programme, and goes with it: %s', async (_, start) => {
  const { overlay, dock: open, write, server } = await start();
  write(CURRENT, 'Hello');
  const dock = await open();
  const alone = /aucune source · \d+ s/;
  await expectTab(dock, alone);
  await expectPreview(dock, /^Aperçu/);
  await expectNoClaim(dock);
  const page = server ? await inVmix(server) : await overlay();
  await expectTab(dock, /^Page 1 EN à l’antenne · \d+ s$/);
  await expectPreview(dock, /^À l’antenne/);
  await click(dock, 'Masquer');
  await expectTab(dock, /masqué/);
  expect(await page.locator('[data-line]').count()).toBe(0);
  await click(dock, 'Afficher');
  await expectTab(dock, /à l’antenne/);
  await page.evaluate(() =>
    dispatchEvent(new CustomEvent('obsSourceActiveChanged', { detail: { active: false } })),
  );
  await expectTab(dock, /hors scène/);
  await expectCheck(dock, /pas dans le programme/);
  await page.close();
  await expectTab(dock, alone);
});

test('an opacity of 0 is named, and mended from the notice', async () => {
  const { overlay, dock: open, write, store } = await inObs();
  await store({ opacity: 0, currentLang: 'en' }, 2);
  write('current-subtitle-page2.txt', 'Hello');
  const [, dock] = [await overlay('overlay2.html'), await open(2)];
  await expectTab(dock, /transparent/, 2);
  await dock.getByRole('alert').click();
  await expectNoClaim(dock);
  await dock.getByRole('button', { name: /Remettre à 100/ }).click();
  await expectTab(dock, /à l’antenne/, 2);
});

test('text that has not changed for a minute is said to have stopped', async () => {
  const { overlay, dock: open, write, skip } = await inObs({ clock: true });
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Hello']);
  await expectTab(dock, /à l’antenne/);
  await skip(61_000);
  await expectTab(dock, /texte arrêté · 1 min/);
  await expectCheck(dock, /Aucun texte depuis 1 min.*current-subtitle-en\.txt/);
  await expectNoClaim(dock);
  write(CURRENT, 'Hello again');
  await expectTab(dock, /à l’antenne · \d+ s/);
});

test('the text host’s failures are told apart, outside the panels and in the log', async () => {
  const { overlay, dock: open, write, texts, skip } = await hosted();
  write(CURRENT, 'Hello');
  const dock = await open();
  // An overlay in another program could not be heard.
  await expectTab(dock, /aperçu · \d+ s/);
  const page = await overlay();
  await expectTab(dock, /à l’antenne/);
  for (const [status, cure] of [
    [502, 'en panne'],
    [429, 'limite les requêtes'],
    [403, 'publics'],
  ]) {
    texts.fault = (response) => response.writeHead(status).end('Erreur');
    await expectCheck(dock, new RegExp(`erreur \\(${status}\\).*${cure}`));
    await expectTab(dock, /texte illisible/);
  }
  expect(page.errors).toEqual([expect.stringMatching(/^Erreur chargement sous-titres.*502/)]);
  texts.cors = false;
  texts.fault = (response) => response.writeHead(503).end();
  await expectCheck(dock, /erreur dont il cache le code : une panne/);
  expect(await dock.innerText('.checklist')).not.toContain('CORS');
  texts.fault = FAULTS.down;
  await skip(5000);
  await expectCheck(dock, /l’hôte ne répond pas/);
  await expectNoClaim(dock);
});

test('a hide that the server has not stored is no hide, and lands when it is back', async () => {
  const { overlay, dock: open, write, server } = await onServer();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  await expectTab(dock, /à l’antenne/);
  await server.stop('SIGKILL');
  await click(dock, 'Masquer');
  await expectTab(dock, /échec du masquage/);
  await expectCheck(dock, /serveur ne répond pas/);
  expect((await dock.locator('.top-bar, .preview').allInnerTexts()).join()).not.toContain('masqué');
  await server.again();
  await expectLines(page, []);
  await expectTab(dock, /masqué/);
});

test('a dock with no token says so at once; a hide then waits for the token, or for the whole link', async () => {
  const { overlay, write, server } = await onServer({ args: ['--token', 'neuf'] });
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await inVmix(server, 'dock.html')];
  await expectTab(dock, /lecture seule/);
  await expectText(dock.getByRole('alert'), /Sans jeton/);
  await click(dock, 'Masquer');
  await expectTab(dock, /échec du masquage/);
  for (const [cause, token] of [
    [/Sans jeton/, 'ancien'],
    [/n’est plus le bon/, `${server.url}/dock.html?token=neuf`],
  ]) {
    await expectCheck(dock, cause);
    await click(dock, 'Donner le jeton');
    await enter(dock.locator('[name=token]:focus'), token);
  }
  await expectLines(page, []);
  await dock.reload();
  await click(dock, 'Afficher');
  await expectLines(page, ['Hello']);
});

/** The host refuses any save with a glossary, once `answered` has settled. */
const refuseGlossary = (dock, answered) =>
  dock.route('**/save-*', async (route) => {
    if (!route.request().postData()?.includes('glossary')) return route.continue();
    await answered;
    await route.fulfill({
      status: 413,
      body: '<h1>Too large</h1>',
      headers: { 'Access-Control-Allow-Origin': '*' },
    });
  });

test('an edit that is refused for its size is taken back, and a hide goes through', async () => {
  const { dock: open, api } = await hosted();
  const dock = await open();
  await refuseGlossary(dock);
  await addToGlossary(dock, 'long', 'Long');
  await expectStatus(dock, /refusée et annulée.*« long ».*413/);
  await expect.poll(() => dock.getByLabel('Mot reçu').inputValue()).toBe('long');
  await click(dock, 'Masquer');
  await expect.poll(() => api.settings[1]).toMatchObject({ hideSubtitles: true });
  expect(await jsonOf(dock)).not.toHaveProperty('show');
});

test.each([
  ['Mot reçu', 'long', 'Ajouter au glossaire', 'suite'],
  ['deux colonnes', 'long\tLong', 'Ajouter ces colonnes', 'long\tLong\nsuite'],
])('a late refusal keeps what was typed in « %s » meanwhile', async (label, refused, button, left) => {
  const dock = await (await hosted()).dock();
  let answer;
  await refuseGlossary(
    dock,
    new Promise((resolve) => {
      answer = resolve;
    }),
  );
  await unfold(dock, 'Depuis un tableur');
  const field = dock.getByLabel(label);
  await field.fill(refused);
  await click(dock, button);
  await field.fill('suite');
  answer();
  await expectStatus(dock, /refusée et annulée.*« long ».*413/);
  await click(dock, 'Masquer');
  await expect.poll(() => jsonOf(dock)).toMatchObject({ hideSubtitles: true });
  expect(await field.inputValue()).toBe(left);
});

test('vMix reads the file that the server’s dock names, and so does the transcript', async () => {
  const { dock: open, write, server } = await onServer();
  const [page, dock] = [await inVmix(server), await open()];
  await expectCheck(dock, `doit écrire dans ${join(server.texts, CURRENT)}`);
  await click(dock, 'Choisir les fichiers');
  expect(await dock.getByLabel('Dossier des textes').inputValue()).toBe(server.texts);
  expect(await dock.innerText('#connexion')).not.toMatch(/Fixé par|Il faut une adresse/);
  write('direct-en.txt', 'Hello');
  await enter(textField(dock, 'current1'), 'direct-{lang}.txt');
  await expectLines(page, ['Hello']);
  expect((await server.settings()).show).toEqual({ source: { current: 'direct-{lang}.txt' } });
  expect((await server.get('/transcript?format=txt')).text).toBe('Hello\n');

  await enter(textField(dock, 'current1'), `${server.url}/texts/direct-en.txt`);
  await expectText(dock.locator('#connexion'), /reste dans ce navigateur/);
  await expect.poll(() => server.settings()).not.toHaveProperty('show');
  await expectCheck(dock, /La source lit .*current-subtitle-en\.txt/);
});

test('vMix reads an OBS text source through the server, which keeps the password to itself', async () => {
  const [{ dock: open, server }, obs] = await Promise.all([onServer(), startObsMock()]);
  const inputSettings = { text: 'Première ligne.' };
  obs.inputs.set('Voix', { inputKind: 'text_gdiplus_v3', inputSettings });
  const [page, dock] = [await inVmix(server, 'overlay1.html', { obs: obs.url }), await open()];
  await connectToObs(dock, obs.url, 'secret');
  await dock.selectOption('[name=obsSource1]', 'Voix');
  await expectLines(page, ['Première ligne.']);
  await expectTab(dock, /à l’antenne/);
  await dock.close();

  await server.stop();
  await server.again();
  inputSettings.text = 'Et voici tout autre chose.';
  await expectLines(page, ['Et voici tout autre chose.']);
  expect((await server.get('/transcript?format=txt')).text).toBe(
    'Première ligne.\nEt voici tout autre chose.\n',
  );
  for (const path of ['/config.js', '/status', '/get-vmixsubtitle-settings1', '/obs'])
    expect((await server.get(path)).text).not.toContain('secret');
  expect((await server.get('/lines?obsSource=Autre')).status).toBe(404);

  Object.assign(inputSettings, { read_from_file: true, file: 'C:/Direct/voix.txt' });
  await expectCheck(
    await open(),
    /« Voix » : elle est réglée pour lire un fichier \(C:\/Direct\/voix\.txt\).*décochez/,
  );
  await expectLines(page, []);
});

test('a disk path in config.js is the server’s to read, not vMix’s', async () => {
  const { server, write } = await onServer();
  write(CURRENT, 'Hello');
  await expectLines(await inVmix(server, 'overlay1.html', { texts: 'C:\\Direct' }), ['Hello']);
});

test('a broken config.js is named with its line, by a local dock and by the server', async () => {
  const dist = copyDist();
  writeFileSync(join(dist, 'config.js'), "window.SURTITRE = {\n  texts: 'a'\n  api: 'b',\n};");
  const { browser, dock } = await onServer({ dist });
  await expectCheck(
    await browser.open(absoluteUrl(join(dist, 'dock.html'))),
    /config\.js est ignoré Erreur à la ligne 3/,
  );
  await expectCheck(await dock(), /serveur ignore config\.js : erreur à la ligne \d/);
});

test('a file or a bare site is refused as the folder, with what to write instead', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  await unfold(dock, 'Textes');
  for (const [pasted, cure] of [
    ['C:\\Direct\\live.txt', /C’est un fichier/],
    ['www.exemple.org/st', /écrivez https:/],
  ]) {
    await enter(dock.getByLabel('Dossier des textes'), pasted);
    await expectText(dock.locator('#connexion'), cure);
  }
  write(CURRENT, 'Hello again');
  await expectLines(page, ['Hello again']);
  await enter(dock.getByLabel('Dossier des textes'), 'C:\\Mes\u00a0textes');
  await expectCheck(dock, /espace insécable/);
  await expectCheck(await overlay('dock.html?texts=www.exemple.org/st'), /ne convient pas.*écrivez https:/);
});

test('the dock warns when nothing is being recorded', async () => {
  const { overlay, dock: open, write, server } = await onServer();
  const dock = await open();
  await openTab(dock, 'Sorties');
  await expectText(dock.locator('#transcription'), /Rien n’est enregistré en anglais/);
  write('autre.txt', 'Hello');
  const page = await overlay('overlay1.html?current1=autre.txt');
  await expectCheck(dock, /Rien n’est enregistré pour la transcription/);
  await page.close();
  await server.post('/text', 'Recorded.');
  await openTab(dock, 'Sorties');
  await expect.poll(() => dock.innerText('main')).not.toContain('Rien n’est enregistré');
});

test.each([
  ['OBS alone', inObs],
  ['server', onServer],
])('French that arrives is offered to a page on an old English file: %s', async (_, start) => {
  const { overlay, dock: open, write } = await start();
  write(CURRENT, 'Last week');
  const [page, dock] = [await overlay(), await open()];
  await expectLines(page, ['Last week']);
  await expectCheck(dock, /current-subtitle-en/);
  let count = 0;
  const writeAndRead = () => {
    write('current-subtitle-fr.txt', `Bonjour${' à tous'.repeat(++count)}`);
    return dock.innerText('.checklist');
  };
  await expect.poll(writeAndRead, { interval: 400 }).toMatch(/Le texte arrive en français/);
  expect(await dock.innerText('.checklist')).not.toContain('outil');
  await click(dock, 'Passer en français');
  await expectLines(page, [`Bonjour${' à tous'.repeat(count)}`]);
});

test('a line of invisible characters is not on air', async () => {
  const { overlay, dock: open, write } = await inObs();
  write(CURRENT, 'Hello');
  const [page, dock] = [await overlay(), await open()];
  await expectTab(dock, /à l’antenne/);
  write(CURRENT, '\u200b\u2060 \u200e\u00ad\u3164');
  await expectLines(page, []);
  await expectTab(dock, /écran vide/);
});
