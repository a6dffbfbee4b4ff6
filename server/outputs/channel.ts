// One page in one language, for all its readers: each change is written out once.
import type { WebSocket } from 'ws';
import { sameJson } from '../../shared/base/json';
import type { Observable } from '../../shared/base/observable';
import { HEARTBEAT_MS } from '../../shared/link/push/protocol';
import { diffVersions, type Version, type VersionChange } from '../../shared/outputs/audience/protocol';
import { send, sendInTurn } from './outbox';

/** A polling phone that holds one of this many versions only gets what has changed since. */
const KEPT_VERSIONS = 100;
const HEARTBEAT = Buffer.from(JSON.stringify({ type: 'heartbeat' }));

export type Channel = ReturnType<typeof openChannel>;

export function openChannel(content: Observable<Omit<Version, 'version'>>) {
  const sockets = new Set<WebSocket>();
  let isQueued = false;
  // This comes before `content` is read, since subscribing is what starts it.
  content.subscribe(() => broadcast());
  // Versions are counted from the clock, so that a restarted server gives no number twice.
  let latest: Version = { ...content.get(), version: Date.now() };
  let earlier: Version[] = [];
  /** The change that leads to the latest version, from each earlier one that was asked for. */
  let changes = new Map<Version | undefined, VersionChange>();
  const heartbeat = setInterval(() => broadcast(HEARTBEAT), HEARTBEAT_MS).unref();

  function changeSince(version?: number): VersionChange {
    const base = [...earlier, latest].find((each) => each.version === version);
    const change = changes.get(base) ?? diffVersions(latest, base);
    changes.set(base, change);
    return change;
  }

  /** Makes the content the latest version, and gives the message for that; nothing if it has not changed. */
  function advanceVersion(): Buffer | undefined {
    const previous = latest;
    const next = { ...content.get(), version: previous.version };
    if (sameJson(next, previous)) return undefined;
    latest = { ...next, version: previous.version + 1 };
    earlier = [...earlier.slice(1 - KEPT_VERSIONS), previous];
    changes = new Map();
    return Buffer.from(JSON.stringify(changeSince(previous.version)));
  }

  /** Changes that come while a broadcast waits for its turn go out together. With none, `fallback` is sent. */
  function broadcast(fallback?: Buffer) {
    if (isQueued) return;
    isQueued = true;
    void sendInTurn(sockets, () => {
      isQueued = false;
      const message = advanceVersion() ?? fallback;
      if (message) heartbeat.refresh();
      return message;
    });
  }

  return {
    changeSince,

    add(socket: WebSocket) {
      sockets.add(socket);
      socket.on('close', () => sockets.delete(socket));
      send(socket, Buffer.from(JSON.stringify(changeSince())));
    },
  };
}
