import { sameJson } from '../base/json';
import { createValue, type Observable, observe } from '../base/observable';
import { loadConfig } from '../link/connection/config';
import { type Connection, resolveConnection } from '../link/connection/resolve';
import { readSavedConnection, savedConnectionSlot } from '../link/connection/saved';
import { createObsLink, type ObsLink } from '../link/obs/link';
import { createPushClient, type PushClient } from '../link/push/client';
import { createTextSource } from '../sources/page-source';
import type { TextSource } from '../sources/source';
import { createBrowserScripts } from '../store/scripts/browser';
import { createServedScripts } from '../store/scripts/served';
import type { ScriptStore } from '../store/scripts/store';
import { createBrowserStore } from '../store/settings/browser';
import { createHttpStore } from '../store/settings/http';
import type { SettingsStore } from '../store/settings/store';

/** What the connection keys resolve into. Nothing downstream asks which kinds it got. */
export interface Services {
  connection: Connection;
  /** Why `config.js` could not be run, or `null`. */
  configProblem: string | null;
  store: SettingsStore;
  scripts: ScriptStore;
  source: TextSource;
  obs: ObsLink;
  /** The client of a Surtitre server's sockets, if there is such a server. */
  push: PushClient | undefined;
}

/** Keeps one object until its inputs change, so that a new key only restarts the services that use it. */
function createCache<T>() {
  let cached: { inputs: unknown; value: T } | undefined;
  return (inputs: unknown, make: () => T): T => {
    if (!cached || !sameJson(cached.inputs, inputs)) cached = { inputs, value: make() };
    return cached.value;
  };
}

/** The page's services, replaced as the keys change. `null` while `config.js` is awaited. */
export function connect(): Observable<Services | null> {
  const services = createValue<Services | null>(null);
  const config = loadConfig();
  const reuse = {
    store: createCache<SettingsStore>(),
    scripts: createCache<ScriptStore>(),
    source: createCache<TextSource>(),
    push: createCache<PushClient | undefined>(),
  };
  const obs = createObsLink();
  // A new token must not replace the store: the changes that wait for it would go too.
  const getToken = () => services.get()?.connection.token;

  function update() {
    const configFile = config.get();
    if (!configFile) return;
    const pageUrl = location.href;
    const connection = resolveConnection(pageUrl, configFile.keys, readSavedConnection());
    const { api, server, texts: folder, names: keys } = connection;
    const client = reuse.push(server, () => (server ? createPushClient(server) : undefined));
    const serverHoldsSettings = api === server;
    const store = reuse.store([api, server], () => {
      if (api === null) return createBrowserStore();
      return createHttpStore(api, serverHoldsSettings ? { token: getToken, push: client } : {});
    });
    const scripts = reuse.scripts([api, server], () => {
      if (client && api !== null && serverHoldsSettings) return createServedScripts(api, client, getToken);
      // Behind a hosted API, the overlays may be in another browser, which cannot read this one's scripts.
      return createBrowserScripts(api === null);
    });
    obs.setLogin(connection.obs, connection.obsPassword);
    const push = client && server ? { client, server } : undefined;
    const source = reuse.source([folder, keys, server], () =>
      createTextSource({ pageUrl, folder, keys, obs, push }),
    );
    services.set({
      connection,
      configProblem: configFile.problem,
      store,
      scripts,
      source,
      obs,
      push: client,
    });
  }

  observe(config, update);
  savedConnectionSlot.watch(update);
  return services;
}
