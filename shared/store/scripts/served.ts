import * as v from 'valibot';
import type { Json } from '../../base/json';
import { createValue, memoize } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { pollEvery } from '../../base/poll';
import { createRequester, type GetToken } from '../../link/api/request';
import type { PushClient } from '../../link/push/client';
import { SCRIPT_PATH, type ScriptMessage, scriptMessage } from '../../link/push/protocol';
import type { Script } from '../../settings/script';
import { type EditLog, withCueEdits } from '../../settings/script-edits';
import { createServerClock } from './clock';
import type { ScriptStore } from './store';

const POLL_MS = 2000;

/** Scripts kept by a Surtitre server, on whose clock they play. */
export function createServedScripts(server: string, push: PushClient, getToken: GetToken): ScriptStore {
  const { read } = createRequester(server, getToken);
  const clock = createServerClock();

  const followScript = memoize((page: PageId) => {
    const path = `/${SCRIPT_PATH}/${page}`;
    let revision = 0;
    /** The script without its edits; `undefined` until the server has sent it. */
    let baseScript: Script | null | undefined;
    let log: EditLog | null = null;

    function receive(message: ScriptMessage) {
      const { script, edits } = message;
      clock.note(message.clock);
      const isNewScript = script !== undefined && message.revision !== revision;
      // A polled answer may be older than the last push, so a log of the same edition must be longer to
      // count.
      const isNewLog =
        edits?.edition !== log?.edition || (edits?.edits.length ?? 0) > (log?.edits.length ?? 0);
      if (isNewScript) {
        revision = message.revision;
        baseScript = script;
      }
      if (baseScript === undefined || edits === undefined) return;
      if (!isNewScript && !isNewLog) return;
      log = edits;
      value.set(withCueEdits(baseScript, log));
    }

    async function refresh() {
      const known = revision;
      const message = v.parse(scriptMessage, await read({ method: 'GET', path: `${path}?known=${known}` }));
      // A newer script may have been pushed during the request.
      if (known === revision || message.revision > revision) receive(message);
    }

    // A failed poll is not reported: the settings come from the same server, and their store reports it.
    const poll = () => pollEvery(POLL_MS, refresh);

    const value = createValue<Script | null | undefined>(undefined, (set) => {
      const stop = push.script(page, poll, receive);
      return () => {
        stop();
        revision = 0;
        baseScript = undefined;
        log = null;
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
    canPlay: true,
    now: clock.now,
    script: (page) => followScript(page).value,
    save: (page, script) => followScript(page).post('', { script }),
    edit: (page, request) => followScript(page).post('/edit', request),
  };
}
