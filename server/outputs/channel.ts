// One page in one language, for all its readers: each change is written out once.
import type { WebSocket } from 'ws';
import { sameJson } from '../../shared/base/json';
import type { Observable } from '../../shared/base/observable';
import { HEARTBEAT_MS } from '../../shared/link/push/protocol';
import { type Change, changeOf, type Version } from '../../shared/outputs/audience/protocol';
import { send, sendInTurn } from './outbox';

/** What a polling phone may still hold. */
const KEPT_VERSIONS = 100;
const HEARTBEAT = Buffer.from(JSON.stringify({ type: 'heartbeat' }));

export type Channel = ReturnType<typeof openChannel>;

export function openChannel(content: Observable<Omit<Version, 'version'>>) {
  const sockets = new Set<WebSocket>();
  let isWaiting = false;
  // Before `content` is read: subscribing is what starts it.
  content.subscribe(() => broadcast());
  // Counted from the clock, so that a restarted server gives no number twice.
  let latest: Version = { ...content.get(), version: Date.now() };
  let earlier: Version[] = [];
  /** The way to the latest version from each earlier one that was asked for. */
  let changes = new Map<Version | undefined, Change>();
  const heartbeat = setInterval(() => broadcast(HEARTBEAT), HEARTBEAT_MS).unref();

  function changeSince(version?: number): Change {
    const before = [...earlier, latest].find((each) => each.version === version);
    const change = changes.get(before) ?? changeOf(latest, before);
    changes.set(before, change);
    return change;
  }

  function nextMessage(): Buffer | undefined {
    const before = latest;
    const next = { ...content.get(), version: before.version };
    if (sameJson(next, before)) return undefined;
    latest = { ...next, version: before.version + 1 };
    earlier = [...earlier.slice(1 - KEPT_VERSIONS), before];
    changes = new Map();
    return Buffer.from(JSON.stringify(changeSince(before.version)));
  }

  /** Changes that come before its turn go out together. */
  function broadcast(otherwise?: Buffer) {
    if (isWaiting) return;
    isWaiting = true;
    void sendInTurn(sockets, () => {
      isWaiting = false;
      const message = nextMessage() ?? otherwise;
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
