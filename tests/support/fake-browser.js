// What the product's code needs of a browser, on a fake clock: storage, events, the console and `fetch`.
import { setMaxListeners } from 'node:events';
import { afterEach, beforeEach, vi } from 'vitest';

export const wait = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** The hosts that `fetch` reaches, by their origin. */
const hosts = new Map();

export function emptyStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.create(methods);
  return storage;
}

/** A browser that has stored nothing, and in which nothing runs yet. */
export function freshBrowser() {
  vi.clearAllTimers();
  const window = new EventTarget();
  setMaxListeners(0, window);
  for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent'])
    vi.stubGlobal(name, window[name].bind(window));
  for (const name of ['localStorage', 'sessionStorage']) vi.stubGlobal(name, emptyStorage());
}

class StorageEvent extends Event {
  constructor(type, { key }) {
    super(type);
    this.key = key;
  }
}

export function onFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers();
    vi.stubGlobal('StorageEvent', StorageEvent);
    vi.stubGlobal('fetch', fakeFetch);
    freshBrowser();
    vi.spyOn(console, 'error');
  });
  afterEach(() => {
    const faults = console.error.mock?.calls.filter(([text]) => text === 'Erreur interne') ?? [];
    hosts.clear();
    vi.useRealTimers();
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
    if (faults.length > 0) throw faults[0][1];
  });
}

/** From now on, the console's errors go to this list. */
export function collectErrors() {
  const errors = [];
  vi.spyOn(console, 'error').mockImplementation((text) => errors.push(text));
  vi.spyOn(console, 'info').mockImplementation(() => {});
  return errors;
}

/** Stands for `listen` of hosts.js, with no socket: the same hosts and faults then answer `fetch`. */
export function fakeListen(handle, { url = `http://host${hosts.size}.test` } = {}) {
  const host = { url, handle, requests: [], fault: null, delay: 0, open: 0 };
  hosts.set(url, host);
  return host;
}

/** The part of Node's response that the hosts use. */
function responseFor(resolve, reject) {
  let init = {};
  const response = {
    writeHead(status, headers) {
      init = { status, headers };
      return response;
    },
    end: (body) => resolve(new Response(body, init)),
    destroy: () => reject(new TypeError('Failed to fetch')),
  };
  return response;
}

function fakeFetch(address, { method = 'GET', headers, body = '', signal } = {}) {
  const url = new URL(address);
  const host = hosts.get(url.origin);
  const seen = { method, url, path: url.pathname, headers: Object.fromEntries(new Headers(headers)), body };
  host.requests.push(seen);
  host.open++;
  const answer = new Promise((resolve, reject) => {
    const response = responseFor(resolve, reject);
    signal?.addEventListener('abort', response.destroy);
    setTimeout(() => (host.fault ? host.fault(response, seen) : host.handle(seen, response)), host.delay);
  });
  return answer.finally(() => host.open--);
}
