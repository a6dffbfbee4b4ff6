// The three ways to run the product, behind one shape.
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOCK, startBrowser } from './browser.js';
import { absoluteUrl, copyDist, startSite, startTextHost } from './hosts.js';
import { startServer } from './server.js';
import { startSpecApi } from './spec-api.js';

export const CURRENT = 'current-subtitle-en.txt';
export const HISTORY = 'historical-subtitles-en.txt';

export function filesIn(folder) {
  return {
    write: (name, content) => writeFileSync(join(folder, name), content),
    append: (name, content) => appendFileSync(join(folder, name), content),
    remove: (name) => rmSync(join(folder, name), { force: true }),
  };
}

function pagesAt(base, browser) {
  return {
    base,
    browser,
    skip: browser.skip,
    overlay: (file = 'overlay1.html', viewport, prepare) => browser.open(base + file, viewport, prepare),
    /** Resolves once the editor's controls can be used. */
    async dock(page = 1, viewport = DOCK, prepare) {
      const dock = await browser.open(
        `${base}dock.html${page === 2 ? '#/substitlesetting2' : ''}`,
        viewport,
        prepare,
      );
      await dock.locator('input[name=bold]:enabled').waitFor({ state: 'attached' });
      return dock;
    },
  };
}

/** OBS alone: browser storage, and files on the disk. */
export async function inObs(options = {}) {
  const { folder = copyDist(), ...browserOptions } = options;
  const browser = await startBrowser(browserOptions);
  const base = `${absoluteUrl(folder)}/`;
  let storage;
  return {
    ...pagesAt(base, browser),
    ...filesIn(join(folder, 'texts')),
    folder,
    async store(settings, page = 1) {
      storage ??= await browser.open(`${base}LISEZMOI.txt`);
      const value = JSON.stringify({ version: 1, data: settings });
      await storage.evaluate((entry) => localStorage.setItem(...entry), [`surtitre:settings:${page}`, value]);
    },
  };
}

/** The specification's set-up: pages, API and texts on three origins. `skip` spares the wait for a poll. */
export async function hosted({ clock = true, dist } = {}) {
  const [site, api, texts, browser] = await Promise.all([
    startSite(dist),
    startSpecApi(),
    startTextHost(),
    startBrowser({ clock }),
  ]);
  site.config = `window.SURTITRE = ${JSON.stringify({ api: api.base, texts: texts.base })};`;
  return {
    ...pagesAt(site.base, browser),
    site,
    api,
    texts,
    write: (name, content) => void texts.files.set(name, Buffer.from(content)),
    append: (name, content) =>
      void texts.files.set(
        name,
        Buffer.concat([texts.files.get(name) ?? Buffer.alloc(0), Buffer.from(content)]),
      ),
    remove: (name) => void texts.files.delete(name),
    async store(settings, page = 1) {
      api.settings[page] = settings;
    },
  };
}

export async function onServer({ clock, ...options } = {}) {
  const [server, browser] = await Promise.all([startServer(options), startBrowser({ clock })]);
  return {
    ...pagesAt(`${server.url}/`, browser),
    ...filesIn(server.texts),
    server,
    async store(settings, page) {
      const { status, text } = await server.save(settings, page);
      if (status !== 200) throw new Error(text);
    },
  };
}
