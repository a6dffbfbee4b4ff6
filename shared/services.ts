import { loadConfig } from './connection/config';
import { type Connection, resolveConnection } from './connection/resolve';
import { readSaved, savedSlot } from './connection/saved';
import { sameJson } from './json';
import { createObsLink, type ObsLink } from './obs/link';
import { createValue, type Observable, observe } from './observable';
import { createPushClient } from './push/client';
import { createFileSource } from './sources/file-source';
import { withObsSources } from './sources/obs-source';
import type { TextSource } from './sources/source';
import { createBrowserStore } from './store/browser';
import { createHttpStore } from './store/http';
import type { SettingsStore } from './store/store';

/** What the connection keys resolve into. Nothing downstream asks which kinds it got. */
export interface Services {
  connection: Connection;
  configBroken: boolean;
  store: SettingsStore;
  /** Two views of the same text, so that a server can tell an overlay from a dock's preview. */
  sources: Record<Role, TextSource>;
  obs: ObsLink;
}

type Role = 'overlay' | 'dock';

/** Gives the same object while its inputs are the same, so that one key's change restarts only its own. */
function createKeeper<T>() {
  let kept: { inputs: unknown; value: T } | undefined;
  return (inputs: unknown, make: () => T): T => {
    if (!kept || !sameJson(kept.inputs, inputs)) kept = { inputs, value: make() };
    return kept.value;
  };
}

/** The page's services, replaced as the keys change. `null` while `config.js` is awaited. */
export function connect(): Observable<Services | null> {
  const services = createValue<Services | null>(null);
  const config = loadConfig();
  const keep = {
    store: createKeeper<SettingsStore>(),
    sources: createKeeper<Services['sources']>(),
    obs: createKeeper<ObsLink>(),
  };

  function update() {
    const loaded = config.get();
    if (!loaded) return;
    const pageUrl = location.href;
    const connection = resolveConnection(pageUrl, loaded.keys, readSaved());
    const { api, server, token, texts, names, chosen, obsPassword } = connection;
    const client = server ? createPushClient(server) : undefined;

    const store = keep.store([api, server, token], () => {
      if (api === null) return createBrowserStore();
      return api === server ? createHttpStore(api, token, client) : createHttpStore(api);
    });
    const obsInputs = [connection.obs, obsPassword];
    const obs = keep.obs(obsInputs, () => createObsLink(connection.obs, obsPassword));
    const obsSources = { 1: chosen.obsSource1?.value, 2: chosen.obsSource2?.value };
    const readsObs = Boolean(obsSources[1] ?? obsSources[2]);

    function source(role: Role) {
      const push = client && server ? { client, role, server } : undefined;
      return withObsSources(createFileSource({ pageUrl, folder: texts, names, push }), obs, obsSources);
    }
    const sources = keep.sources([texts, names, server, obsSources, readsObs && obsInputs], () => ({
      overlay: source('overlay'),
      dock: source('dock'),
    }));

    services.set({ connection, configBroken: loaded.broken, store, sources, obs });
  }

  observe(config, update);
  savedSlot.watch(update);
  return services;
}
