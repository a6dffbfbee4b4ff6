// The built server, as a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { later, tempFolder } from './cleanup.js';
import { DIST } from './hosts.js';

/** Runs a command until it prints `ready` or ends. */
export function run(command, args, { ready, readyOn = 'stdout', ...options } = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const closed = once(child, 'close');
  const process = {
    child,
    stdout: '',
    stderr: '',
    code: undefined,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await closed;
    },
  };
  later(() => process.stop('SIGKILL'));
  return new Promise((resolve, reject) => {
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        process[stream] += text;
        if (ready?.test(process[readyOn])) resolve(process);
      });
    }
    closed.then(([code]) => resolve(Object.assign(process, { code })), reject);
  });
}

/** `surtitre send`, whose standard input is `stdin`. */
export function startSend(...args) {
  const child = spawn(process.execPath, [join(DIST, 'server.mjs'), 'send', ...args]);
  const sender = { stdin: child.stdin, stderr: '', exited: once(child, 'close').then(([code]) => code) };
  child.stderr.setEncoding('utf8').on('data', (text) => (sender.stderr += text));
  later(() => child.kill('SIGKILL') && sender.exited);
  return sender;
}

export const READY = /Dossier des données.*\n/;

/** A request with full control of its path and headers, which `fetch` does not give. */
export function send(port, method, path, body, headers = {}, host = '127.0.0.1') {
  const json = body !== undefined && typeof body !== 'string' && !Buffer.isBuffer(body);
  return new Promise((resolve, reject) => {
    const options = {
      host,
      port,
      method,
      path,
      agent: false,
      headers: { ...(json && { 'Content-Type': 'application/json' }), ...headers },
    };
    const outgoing = request(options, async (response) => {
      const chunks = [];
      try {
        for await (const chunk of response) chunks.push(chunk);
      } catch (error) {
        return reject(error);
      }
      const text = Buffer.concat(chunks).toString();
      const isJson = response.headers['content-type']?.includes('json');
      resolve({
        status: response.statusCode,
        headers: response.headers,
        text,
        json: isJson ? JSON.parse(text) : undefined,
      });
    });
    outgoing.on('error', reject).end(json ? JSON.stringify(body) : body);
  });
}

function clockAhead(ms) {
  const script = `const { now } = Date; Date.now = () => now() + ${ms};`;
  return ms ? ['--import', `data:text/javascript,${encodeURIComponent(script)}`] : [];
}

/** `prefix` is a command that the server runs under, and `aheadMs` puts its calendar forward. */
export async function startServer({
  args = [],
  dist = DIST,
  port = 0,
  prefix = [],
  nodeArgs = [],
  aheadMs = 0,
  ...folders
} = {}) {
  const { texts = tempFolder(), data = tempFolder() } = folders;
  const [command, ...rest] = [
    ...prefix,
    process.execPath,
    ...nodeArgs,
    ...clockAhead(aheadMs),
    join(dist, 'server.mjs'),
  ];
  const server = await run(
    command,
    [...rest, '--port', String(port), '--texts', texts, '--data', data, ...args],
    { ready: READY },
  );
  // No fault of its own may ever be in a server's log.
  later(() => {
    if (server.stderr.includes('Erreur interne')) throw new Error(`In the server's log: ${server.stderr}`);
  });
  const listening = Number(/http:\/\/[^/]+:(\d+)/.exec(server.stdout)?.[1]);
  return Object.assign(server, {
    texts,
    data,
    port: listening,
    url: `http://127.0.0.1:${listening}`,
    get: (path, headers) => send(listening, 'GET', path, undefined, headers),
    post: (path, body, headers) => send(listening, 'POST', path, body, headers),
    settings: async (page = 1) => (await server.get(`/get-vmixsubtitle-settings${page === 1 ? 1 : ''}`)).json,
    save: (settings, page = 1) => server.post(`/save-vmixsubtitle-settings${page === 1 ? 1 : ''}`, settings),
    /** The transcript's lines. */
    lines: async (query = '') =>
      (await server.get(`/transcript?format=txt&${query}`)).text.split('\n').slice(0, -1),
    /** Starts it again, on the same port and folders. */
    again: () => startServer({ args, dist, port: listening, texts, data }),
  });
}
