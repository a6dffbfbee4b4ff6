import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Each page of `dist/`, and the folder that holds its source. */
export const PAGE_FOLDERS: Record<string, string> = {
  'overlay1.html': 'overlay',
  'overlay2.html': 'overlay',
  'overlay-test.html': 'overlay',
  'reader.html': 'overlay',
  'dock.html': 'dock/app',
  'index.html': 'dock/app',
};

/** Inlines the engine check as a classic script, which runs where the bundle cannot be parsed. */
const engineCheck: Plugin = {
  name: 'engine-check',
  transformIndexHtml: () => [
    {
      tag: 'script',
      injectTo: 'body',
      children: readFileSync(new URL('shared/app/engine-check.js', import.meta.url), 'utf8'),
    },
  ],
};

/** In development, serves the pages side by side under the names that they have in `dist/`. */
const flatPages: Plugin = {
  name: 'flat-pages',
  configureServer(server) {
    server.middlewares.use((request, _response, next) => {
      const { pathname, search } = new URL(request.url ?? '/', 'http://localhost');
      const page = pathname.slice(1) || 'index.html';
      if (Object.hasOwn(PAGE_FOLDERS, page)) request.url = `/${PAGE_FOLDERS[page]}/${page}${search}`;
      next();
    });
  },
};

export default defineConfig({
  resolve: { alias: { debug: fileURLToPath(new URL('shared/link/obs/no-debug.js', import.meta.url)) } },
  appType: 'mpa',
  plugins: [react(), engineCheck, flatPages],
  server: { watch: { ignored: ['**/texts/*.txt', '**/dist/**'] } },
  // The styles also suit vMix 24 (Chromium 86), which has no `inset`. iOS is for the phones' page.
  build: { target: ['chrome87', 'ios15'], cssTarget: ['chrome86', 'ios15'], modulePreload: false },
});
