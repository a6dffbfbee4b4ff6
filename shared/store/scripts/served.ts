import * as v from 'valibot';
import type { Json } from '../../base/json';
import { createValue, memoize } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { pollEvery } from '../../base/poll';
import { createRequester, type Token } from '../../link/api/request';
import type { PushClient } from '../../link/push/client';
import { SCRIPT_PATH, type ScriptMessage, scriptMessage } from '../../link/push/protocol';
import type { Script } from '../../settings/script';
import { type EditLog, withCueEdits } from '../../settings/script-edits';
import { createServerClock } from './clock';
import type { ScriptStore } from './store';

const POLL_MS = 2000;

/** Scripts kept by a Surtitre server, on whose clock they play. */
export function createServedScripts(server: string, push: PushClient, token: Token): ScriptStore {
  const { read } = createRequester(server, token);
  const clock = createServerClock();

  const follow = memoize((page: PageId) => {
    const path = `/${SCRIPT_PATH}/${page}`;
    let revision = 0;
    let loaded: Script | null | undefined;
    let log: EditLog | null = null;

    function receive(message: ScriptMessage) {
      const { script, edits } = message;
      clock.note(message.clock);
      const isNewScript = script !== undefined && message.revision !== revision;
      // An answer may be older than the last push.
      const isNewLog =
        edits?.edition !== log?.edition || (edits?.edits.length ?? 0) > (log?.edits.length ?? 0);
      if (isNewScript) [revision, loaded] = [message.revision, script];
      if (loaded === undefined || edits === undefined || !(isNewScript || isNewLog)) return;
      log = edits;
      value.set(withCueEdits(loaded, log));
    }

    async function refresh() {
      const known = revision;
      const message = v.parse(scriptMessage, await read({ method: 'GET', path: `${path}?known=${known}` }));
      // A newer one may have been pushed meanwhile.
      if (known === revision || message.revision > revision) receive(message);
    }

    // The settings come from the same server, and report its failures.
    const poll = () => pollEvery(POLL_MS, refresh);

    const value = createValue<Script | null | undefined>(undefined, (set) => {
      const stop = push.script(page, poll, receive);
      return () => {
        stop();
        [revision, loaded, log] = [0, undefined, null];
        set(undefined);
      };
    });

    async function post(action: string, body: Json) {
      await read({ method: 'POST', path: path + action }, body);
      await refresh().catch(() => {});
    }

    return { value, post };
  });

  return {
    plays: true,
    now: clock.now,
    script: (page) => follow(page).value,
    save: (page, script) => follow(page).post('', { script }),
    edit: (page, request) => follow(page).post('/edit', request),
  };
}
