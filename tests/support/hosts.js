// The hosts around the product: a static site, a site of text files, and OBS's view of the disk.
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { later, tempFolder } from './cleanup.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const DIST = join(ROOT, 'dist');

const TYPES = { html: 'text/html', js: 'text/javascript', txt: 'text/plain' };
const typeOf = (path) => TYPES[path.split('.').pop()] ?? 'application/octet-stream';

/** The ways in which a host fails, for `host.fault`. */
export const FAULTS = {
  down: (response) => response.destroy(),
  hang: () => {},
  html: (response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end('<!DOCTYPE html><h1>Portail</h1>'),
  junk: (response) =>
    response.end(Buffer.from(Array.from({ length: 600 }, (_, index) => (index * 167 + 13) % 256))),
};

/**
 * A loopback server that notes its requests. Setting `fault` or `delay` changes how it answers.
 * It ends with the test, unless it is `lasting`.
 */
export async function listen(handle, { cors = true, port = 0, lasting = false } = {}) {
  const host = { requests: [], fault: null, delay: 0, cors, open: 0 };
  const server = createServer(async (request, response) => {
    const url = new URL(`http://host${request.url}`);
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const seen = {
      method: request.method,
      path: url.pathname,
      url,
      headers: request.headers,
      body: Buffer.concat(chunks).toString(),
    };
    if (host.cors) {
      for (const name of ['Origin', 'Methods', 'Headers'])
        response.setHeader(`Access-Control-Allow-${name}`, '*');
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    host.requests.push(seen);
    host.open++;
    response.on('close', () => {
      host.open--;
      seen.answered = true;
    });
    if (host.delay) await new Promise((resolve) => setTimeout(resolve, host.delay));
    await (host.fault ? host.fault(response, seen) : handle(seen, response));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  host.port = server.address().port;
  host.url = `http://127.0.0.1:${host.port}`;
  host.close = () => {
    server.closeAllConnections();
    server.close();
  };
  if (!lasting) later(host.close);
  return host;
}

/** `dist/` under a sub-path of a website. `site.config` is the text of its `config.js`. */
export async function startSite(dist = DIST) {
  const prefix = '/régie/sous-titres/';
  const site = await listen(
    async ({ path }, response) => {
      const name = decodeURIComponent(path).replace(prefix, '') || 'index.html';
      const body = name === 'config.js' ? site.config : await readFile(join(dist, name)).catch(() => null);
      response.writeHead(body ? 200 : 404, { 'Content-Type': typeOf(name) }).end(body ?? undefined);
    },
    { cors: false },
  );
  site.base = site.url + encodeURI(prefix);
  return site;
}

/** A website's folder of text files, held in `host.files`. */
export async function startTextHost(serve = listen) {
  const files = new Map();
  const host = await serve(({ path }, response) => {
    const body = files.get(decodeURIComponent(path).replace('/theme/', ''));
    response
      .writeHead(body === undefined ? 404 : 200, { 'Content-Type': 'text/plain' })
      .end(body ?? 'Not Found');
  });
  return Object.assign(host, { files, base: `${host.url}/theme/` });
}

export async function readAbsolute(path, { driveC }) {
  const file = decodeURIComponent(path).slice(1).replace(/^C:/, driveC);
  return { body: await readFile(file).catch(() => null), contentType: typeOf(file) };
}

/** OBS's `http://absolute`: the whole disk, no length, date or charset, and no 404 for a missing file. */
export async function startAbsolute(options) {
  const disk = await listen(
    async ({ path }, response) => {
      const { body, contentType } = await readAbsolute(path, disk);
      if (!body) return response.destroy();
      response.sendDate = false;
      response.writeHead(200, { 'Content-Type': contentType }).write(body);
      response.end();
    },
    { cors: false, ...options },
  );
  disk.reset = () => Object.assign(disk, { requests: [], driveC: '/nowhere' });
  return disk.reset();
}

/** A technician's copy of `dist/`, in a folder with spaces and accents. */
export function copyDist(parent = tempFolder()) {
  const folder = join(parent, 'Régie vidéo', 'Surtitre été');
  mkdirSync(join(folder, 'texts'), { recursive: true });
  for (const name of readdirSync(DIST)) {
    if (name !== 'config.js' && name !== 'texts')
      cpSync(join(DIST, name), join(folder, name), { recursive: true });
  }
  return folder;
}

export const absoluteUrl = (path) => `http://absolute/${encodeURI(path.replaceAll('\\', '/'))}`;
