import { sameJson } from '../base/json';
import { createValue, type Observable, observe } from '../base/observable';
import { loadConfig } from '../link/connection/config';
import { type Connection, resolveConnection } from '../link/connection/resolve';
import { readSaved, savedSlot } from '../link/connection/saved';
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
  configBroken: string | null;
  store: SettingsStore;
  scripts: ScriptStore;
  source: TextSource;
  obs: ObsLink;
  /** The way to a Surtitre server, if there is one. */
  push: PushClient | undefined;
}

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
    scripts: createKeeper<ScriptStore>(),
    source: createKeeper<TextSource>(),
    push: createKeeper<PushClient | undefined>(),
  };
  const obs = createObsLink();
  // A new token must not replace the store: the changes that wait for it would go too.
  const token = () => services.get()?.connection.token;

  function update() {
    const loaded = config.get();
    if (!loaded) return;
    const pageUrl = location.href;
    const connection = resolveConnection(pageUrl, loaded.keys, readSaved());
    const { api, server, texts: folder, names: keys } = connection;
    const client = keep.push(server, () => (server ? createPushClient(server) : undefined));
    const store = keep.store([api, server], () => {
      if (api === null) return createBrowserStore();
      return api === server ? createHttpStore(api, { token, push: client }) : createHttpStore(api);
    });
    const scripts = keep.scripts([api, server], () =>
      client && api !== null && api === server
        ? createServedScripts(api, client, token)
        : createBrowserScripts(api === null),
    );
    obs.setLogin(connection.obs, connection.obsPassword);
    const push = client && server ? { client, server } : undefined;
    const source = keep.source([folder, keys, server], () =>
      createTextSource({ pageUrl, folder, keys, obs, push }),
    );
    services.set({ connection, configBroken: loaded.broken, store, scripts, source, obs, push: client });
  }

  observe(config, update);
  savedSlot.watch(update);
  return services;
}
