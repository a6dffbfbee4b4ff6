// A hosted API written from the specification alone. It shares no code with the product, so that the
// client and the product's own server cannot agree on a mistake.
import { listen } from './hosts.js';

export async function startSpecApi(serve = listen) {
  const settings = { 1: null, 2: null };
  const presets = new Map();
  const save = (page) => (body) => {
    settings[page] = api.keep(body);
  };
  const rename = ({ oldName, newName }) => {
    presets.set(newName, presets.get(oldName));
    presets.delete(oldName);
  };
  const routes = {
    'GET /get-vmixsubtitle-settings1': () => settings[1] ?? { error: 'not found' },
    'GET /get-vmixsubtitle-settings': () => settings[2] ?? { error: 'not found' },
    'POST /save-vmixsubtitle-settings1': save(1),
    'POST /save-vmixsubtitle-settings': save(2),
    'POST /save-vmixsubtitle-preset': (body) => void presets.set(body.name, body.settings),
    'GET /list-vmixsubtitle-presets': () => ({ presets: [...presets.keys()] }),
    'GET /load-vmixsubtitle-preset/': (_, name) =>
      presets.has(name) ? { settings: presets.get(name) } : { error: 'unknown' },
    'POST /rename-subtitle-preset': rename,
    'POST /delete-subtitle-preset': ({ name }) => void presets.delete(name),
    'POST /rename-vmixsubtitle-preset': rename,
    'DELETE /delete-vmixsubtitle-preset/': (_, name) => void presets.delete(name),
  };

  const api = await serve(({ method, path, body, headers }, response) => {
    const [, call, name = ''] = /^\/v1(\/[^/]+\/?)([^/]*)$/.exec(path) ?? [];
    const route = routes[`${method} ${call}`];
    if (!route || (body && headers['content-type'] !== 'application/json'))
      return response.writeHead(400).end();
    const answer = route(body && JSON.parse(body), decodeURIComponent(name)) ?? { ok: true };
    response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(answer));
  });

  return Object.assign(api, {
    base: `${api.url}/v1`,
    settings,
    presets,
    keep: (body) => body,
    /** The calls so far, as `METHOD /path`. */
    calls: () => api.requests.map(({ method, path }) => `${method} ${path.replace('/v1', '')}`),
    /** The bodies of the settings posted so far. */
    posts: () =>
      api.requests
        .filter(({ path }) => path.includes('/save-vmixsubtitle-settings'))
        .map(({ body }) => JSON.parse(body)),
  });
}

/** The specification's defaults, written out apart from the product, as editor 1 must first post them. */
export const EDITOR_DEFAULTS = {
  color: '#ffffff',
  fontSize: '2.5vw',
  fontFamily: 'Arial',
  maxWidth: '80%',
  height: '56.25vw',
  lineClamp: 6,
  bold: false,
  italic: false,
  strokeWidth: 2,
  strokeColor: '#000000',
  align: 'center',
  backgroundColor: '#000000',
  backgroundColorOpacity: 0.5,
  opacity: 1,
  highlight: false,
  highlightColor: '#ffff00',
  highlightOpacity: 1,
  currentLang: 'en',
  hideSubtitles: false,
  backgroundEnabled: false,
  backgroundColorsubstitle: '#000000',
  backgroundColorsubstitleOpacity: 0.5,
};
