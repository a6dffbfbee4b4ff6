// Builds dist/. It only ever writes its own files, so a technician's config.js, texts and fonts stay.
// package.json runs this as `postbuild`, and says why.
import { chmod, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { build } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { LICENCES, thirdPartyText } from './third-party.mjs';

const PAGES = [
  'overlay/overlay1.html',
  'overlay/overlay2.html',
  'overlay/overlay-test.html',
  'overlay/reader.html',
  'dock/app/dock.html',
  'dock/app/index.html',
];

/** Read in Notepad or run by cmd.exe, hence written with CRLF. */
const WINDOWS_FILES = {
  'start-server.cmd': 'server/cli/start-server.cmd',
  'config.example.js': 'docs/kit/config.example.js',
  'LISEZMOI.txt': 'docs/kit/LISEZMOI.txt',
  'texts/LISEZMOI.txt': 'docs/kit/LISEZMOI-textes.txt',
  'fonts/LISEZMOI.txt': 'docs/kit/LISEZMOI-polices.txt',
};

process.chdir(import.meta.dirname);
process.env.NODE_ENV = 'production';

async function emit(name, content) {
  const path = join('dist', name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  console.log(`${path}  ${Math.ceil(Buffer.byteLength(content) / 1000)} kB`);
}

const outputs = {};

// vite-plugin-singlefile takes one entry per build.
for (const page of PAGES) {
  const { output } = await build({
    logLevel: 'warn',
    plugins: [viteSingleFile()],
    build: { write: false, license: LICENCES, rolldownOptions: { input: page } },
  });
  outputs[basename(page)] = output;
  await emit(basename(page), output.find((file) => file.fileName.endsWith('.html')).source);
}

const server = await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  resolve: { alias: { debug: join(import.meta.dirname, 'shared/link/obs/no-debug.js') } },
  // The optional native add-ons of `ws` are not bundled.
  define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
  build: {
    ssr: 'server/main.ts',
    target: 'node20',
    write: false,
    minify: true,
    license: LICENCES,
    rolldownOptions: { output: { codeSplitting: false } },
  },
});
await emit('server.mjs', `#!/usr/bin/env node\n${server.output[0].code}`);
await chmod('dist/server.mjs', 0o755);

const withCrlf = (text) => text.replace(/\r?\n/g, '\r\n');
for (const [name, source] of Object.entries(WINDOWS_FILES))
  await emit(name, withCrlf(await readFile(source, 'utf8')));
await emit('THIRD-PARTY.txt', withCrlf(thirdPartyText({ ...outputs, 'server.mjs': server.output })));
