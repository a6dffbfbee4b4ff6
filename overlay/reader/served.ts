// From a Surtitre server, which runs the show for all phones: pushed, and polled without a socket.
import * as v from 'valibot';
import { createValue, type Stop } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { withTimeout } from '../../shared/base/timeout';
import { listenTo } from '../../shared/link/push/socket';
import {
  AUDIENCE_PATH,
  afterChange,
  type Change,
  changeSchema,
  type Version,
} from '../../shared/outputs/audience/protocol';
import { NOTHING_YET, onWake, type Streams } from './stream';

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 4000;
/** A whole hall comes back at once after an outage. Polling covers the wait. */
const SOCKET = { graceMs: 2000, retryMs: 5000 + Math.random() * 10_000 };

export const servedStreams =
  (server: string, page: PageId): Streams =>
  (lang) => {
    const received = createValue(NOTHING_YET, (set) => {
      const address = `${server}${AUDIENCE_PATH}?${new URLSearchParams({ page: String(page), lang })}`;
      const connect = () => listenTo(address, changeSchema, poll, receive, SOCKET);
      let held: Version | undefined;
      let stop = connect();

      function reconnect() {
        stop();
        stop = connect();
      }

      function receive(change: Change) {
        held = afterChange(held, change);
        if (!held) return;
        const hasAppeared = held.lang === null && change.since !== undefined && held.languages.includes(lang);
        set({ languages: held.languages, lines: held.lines, cutOff: false });
        if (hasAppeared) reconnect();
      }

      async function request(signal: AbortSignal) {
        const response = await fetch(held ? `${address}&since=${held.version}` : address, { signal });
        return v.parse(changeSchema, await response.json());
      }

      function poll(): Stop {
        let timer: ReturnType<typeof setTimeout> | undefined;
        let stopped = false;
        async function tick() {
          const change = await withTimeout(request, POLL_TIMEOUT_MS).catch(() => null);
          if (stopped) return;
          timer = setTimeout(tick, (change?.waitMs ?? POLL_MS) * (0.75 + Math.random() / 2));
          if (change) receive(change);
          else set({ ...received.get(), cutOff: true });
        }
        void tick();
        return () => {
          stopped = true;
          clearTimeout(timer);
        };
      }

      const stopWaking = onWake(reconnect);
      return () => {
        stopWaking();
        stop();
      };
    });
    return received;
  };
