import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Refusal } from '../../shared/base/failure';
import { FONTS_PATH, PAGES, READER_FILE, TEST_ROUTE } from '../../shared/base/pages';
import type { Keys } from '../../shared/link/connection/keys';
import type { Config } from '../storage/config';
import type { Fonts } from '../storage/fonts';
import type { App, Request } from './request';

const FILES = [
  'index.html',
  'dock.html',
  PAGES[1].overlayFile,
  PAGES[2].overlayFile,
  'overlay-test.html',
  READER_FILE,
];

/** Each of the app's routes, asked for as a path, leads to the file that serves it. */
const REDIRECTS = {
  [PAGES[1].overlayRoute]: PAGES[1].overlayFile,
  [PAGES[2].overlayRoute]: PAGES[2].overlayFile,
  [TEST_ROUTE]: 'overlay-test.html',
  [PAGES[1].editorRoute]: `dock.html#${PAGES[1].editorRoute}`,
  [PAGES[2].editorRoute]: `dock.html#${PAGES[2].editorRoute}`,
};

export async function answerPage(request: Request, folder: string, name: string) {
  const html = await readFile(join(folder, name), 'utf8').catch(() => {
    throw new Refusal(404, `« ${name} » manque dans le dossier de server.mjs.`);
  });
  return request.html(html);
}

/** Answers `config.js`. The server's address is relative to the pages, so it holds under any name of this machine and behind a proxy. */
export const answerConfig = (request: Request, keys: Keys) =>
  request.body(`window.SURTITRE = ${JSON.stringify({ ...keys, server: './' })};\n`, 200, {
    'Content-Type': 'text/javascript; charset=utf-8',
  });

/** Serves the pages of `folder`, their fonts, and a `config.js` that points them at this server. */
export function addPageRoutes(app: App, folder: string, config: Config, fonts: Fonts) {
  const servePage = (name: string) => (request: Request) => answerPage(request, folder, name);
  app.get('/', servePage('index.html'));
  for (const name of FILES) app.get(`/${name}`, servePage(name));

  for (const [path, target] of Object.entries(REDIRECTS)) {
    app.get(path, (request) => {
      const { search } = new URL(request.req.url);
      return request.redirect(target.replace('.html', () => `.html${search}`));
    });
  }

  app.get(`/${FONTS_PATH}/:name`, async (request) => {
    const name = request.req.param('name');
    const type = `font/${extname(name).slice(1).toLowerCase()}`;
    return request.body(new Uint8Array(await fonts.read(name)), 200, { 'Content-Type': type });
  });

  app.get('/config.js', (request) => answerConfig(request, config.read().keys));
}
