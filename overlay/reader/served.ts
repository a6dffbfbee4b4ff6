// Gets the lines from a Surtitre server, which runs the show for all phones. It polls while the socket is down.
import * as v from 'valibot';
import { createValue, type Stop } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { withTimeout } from '../../shared/base/timeout';
import { listenTo } from '../../shared/link/push/socket';
import {
  AUDIENCE_PATH,
  applyVersionChange,
  type Version,
  type VersionChange,
  versionChangeSchema,
} from '../../shared/outputs/audience/protocol';
import { NOTHING_YET, onWake, type Streams } from './stream';

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 4000;
/** The retry is random, or a whole hall would reconnect at once after an outage. Polling goes on meanwhile. */
const SOCKET_TIMING = { graceMs: 2000, retryMs: 5000 + Math.random() * 10_000 };

export const createServedStreams =
  (server: string, page: PageId): Streams =>
  (lang) => {
    const state = createValue(NOTHING_YET, (set) => {
      const address = `${server}${AUDIENCE_PATH}?${new URLSearchParams({ page: String(page), lang })}`;
      const connect = () => listenTo(address, versionChangeSchema, poll, receive, SOCKET_TIMING);
      let latest: Version | undefined;
      let stop = connect();

      function reconnect() {
        stop();
        stop = connect();
      }

      function receive(change: VersionChange) {
        latest = applyVersionChange(latest, change);
        if (!latest) return;
        // This connection was opened before the server had the language, so a new one is needed to get its lines.
        const hasLanguageAppeared =
          latest.lang === null && change.since !== undefined && latest.languages.includes(lang);
        set({ languages: latest.languages, lines: latest.lines, cutOff: false });
        if (hasLanguageAppeared) reconnect();
      }

      async function request(signal: AbortSignal) {
        const response = await fetch(latest ? `${address}&since=${latest.version}` : address, { signal });
        return v.parse(versionChangeSchema, await response.json());
      }

      function poll(): Stop {
        let timer: ReturnType<typeof setTimeout> | undefined;
        let isStopped = false;
        async function tick() {
          const change = await withTimeout(request, POLL_TIMEOUT_MS).catch(() => null);
          if (isStopped) return;
          const jitter = 0.75 + Math.random() / 2;
          timer = setTimeout(tick, (change?.waitMs ?? POLL_MS) * jitter);
          if (change) receive(change);
          else set({ ...state.get(), cutOff: true });
        }
        void tick();
        return () => {
          isStopped = true;
          clearTimeout(timer);
        };
      }

      const stopWaking = onWake(reconnect);
      return () => {
        stopWaking();
        stop();
      };
    });
    return state;
  };
