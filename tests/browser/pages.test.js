import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { click, expectText } from '../support/dock.js';
import { absoluteUrl, copyDist, ROOT } from '../support/hosts.js';
import { expectLines, painted, pixelsOf, untilDrawn } from '../support/screen.js';
import { run } from '../support/server.js';
import { CURRENT, hosted } from '../support/setups.js';

const FILES = ['overlay1.html', 'overlay2.html', 'overlay-test.html', 'dock.html', 'index.html'];
const heading = (page) => page.locator('h1');
const SCREENS = {
  '/': (page) => expectText(heading(page), /^Bienvenue.*Surtitre.*sous-titres/),
  '/substitle1': (page) => expectLines(page, ['One. Two. Three.']),
  '/substitle2': (page) => expectLines(page, ['Second page']),
  '/substitletest': (page) => expectLines(page, ['Two.', 'Three.']),
  '/substitlesetting1': (page) => expectText(heading(page), /^Réglages des sous-titres – Page 1$/),
  '/substitlesetting2': (page) => expectText(heading(page), /^Réglages des sous-titres$/),
};

async function withTexts() {
  const setup = await hosted();
  setup.write(CURRENT, 'One. Two. Three.');
  setup.write('current-subtitle-page2.txt', 'Second page');
  return setup;
}

test('each file opens on its own route, and loads nothing but config.js', async () => {
  const { browser, site } = await withTexts();
  const routes = ['/substitle1', '/substitle2', '/substitletest', '/substitlesetting1', '/'];
  const page = await browser.open('about:blank');
  for (const [index, file] of FILES.entries()) {
    await page.goto(site.base + file);
    await SCREENS[routes[index]](page);
  }
  const loaded = new Set(site.requests.map(({ path }) => path.split('/').pop()));
  expect([...loaded].sort()).toEqual([...FILES, 'config.js'].sort());
});

async function expectRoutes(setup, base, files) {
  setup.site.config = undefined;
  const query = `?${new URLSearchParams({ api: setup.api.base, texts: setup.texts.base })}`;
  const page = await setup.browser.open('about:blank');
  for (const file of files) {
    for (const [route, expectScreen] of Object.entries(SCREENS)) {
      await page.goto(`${base}${file}${query}#${route}`, { waitUntil: 'commit' });
      await expect.poll(() => expectScreen(page).then(() => true)).toBe(true);
      expect(new URL(page.url()).search).toBe(query);
    }
  }
}

test('an overlay’s file answers all six routes, and keeps the query', async () =>
  expectRoutes(await withTexts(), `${absoluteUrl(copyDist())}/`, ['overlay1.html']));

test.each([
  ['a sub-path of a website', ({ base }) => base],
  ['file://', () => `${pathToFileURL(copyDist())}/`],
  ['http://absolute', () => `${absoluteUrl(copyDist())}/`],
])('all six routes work from every page, from %s', { tags: 'long' }, async (_, baseOf) => {
  const setup = await withTexts();
  await expectRoutes(setup, baseOf(setup), FILES);
});

test('Home has five buttons, one to each other page', async () => {
  const { overlay, texts } = await withTexts();
  const page = await overlay('index.html');
  await SCREENS['/'](page);
  await expectText(page.getByRole('region', { name: 'Page 1' }), texts.base + CURRENT);
  expect(await page.getByRole('button').count()).toBe(5);
  for (const [name, route] of [
    ['Sous-titres – Page 1', '/substitle1'],
    ['Sous-titres – Page 2', '/substitle2'],
    ['Réglages – Page 1', '/substitlesetting1'],
    ['Réglages – Page 2', '/substitlesetting2'],
    ['Sous-titres de test', '/substitletest'],
  ]) {
    await click(page, name);
    await SCREENS[route](page);
    await page.goBack();
  }
});

test('an unknown route gives the error screen in the dock, and subtitles on air', async () => {
  const { overlay } = await withTexts();
  const page = await overlay('index.html#/nowhere');
  await expectText(heading(page), 'Unexpected Application Error!');
  await page.getByRole('link', { name: /accueil/ }).click();
  await SCREENS['/'](page);
  await SCREENS['/substitle1'](await overlay('overlay1.html#/nowhere'));
});

test('an overlay reached from Home is transparent', async () => {
  const page = await (await hosted()).overlay('index.html');
  await click(page, 'Sous-titres – Page 1');
  await untilDrawn(page);
  expect((await pixelsOf(page)).find(painted).count).toBe(0);
});

test('the dock names a config.js that does not run', async () => {
  const folder = copyDist();
  writeFileSync(join(folder, 'config.js'), 'var settings = {};');
  const page = await (await startBrowser()).open(absoluteUrl(join(folder, 'dock.html')));
  await expectText(page.locator('main'), /config\.js est ignoré/);
});

test('an engine that is too old is named in the log and in the dock, never on air', async () => {
  const browser = await startBrowser({ userAgent: 'Mozilla/5.0 Chrome/75.0.3770.100 Safari/537.36' });
  const base = absoluteUrl(copyDist());
  const [dock, overlay] = [
    await browser.open(`${base}/dock.html`),
    await browser.open(`${base}/overlay1.html`),
  ];
  await expectText(dock.getByRole('alert'), /trop ancien \(Chromium 75/);
  // Nothing covers it.
  await dock.locator('.dock').waitFor();
  await dock.getByRole('alert').click();
  expect(overlay.errors.join()).toMatch(/trop ancien/);
  expect(await overlay.innerText('body')).toBe('');
});

test('the development server gives the pages under their names in dist/', { tags: 'long' }, async () => {
  const { browser, texts } = await withTexts();
  const env = { PATH: process.env.PATH, NO_COLOR: '1' };
  const args = [join(ROOT, 'node_modules/vite/bin/vite.js'), '--host', '127.0.0.1'];
  const { stdout } = await run(process.execPath, args, { cwd: ROOT, env, ready: /Local.*\n/ });
  const [base] = /http:\S+/.exec(stdout);
  await SCREENS['/'](await browser.open(base));
  await SCREENS['/substitle1'](await browser.open(`${base}overlay1.html?texts=${texts.base}`));
});
