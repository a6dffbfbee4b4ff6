// Writes to phones without keeping the overlays waiting. A text takes many turns of the event loop to go
// through the disk to an overlay, so each turn serves only a few phones, whatever their channel.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { createQueue } from '../base/queue';

const PHONES_PER_TURN = 4;
/** A phone that has stopped reading is dropped here. It gets the whole text when it comes back. */
const MAX_BACKLOG_BYTES = 256 * 1024;

const enqueue = createQueue();

export function send(socket: WebSocket, message: Buffer) {
  if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
  else socket.send(message, { binary: false });
}

/** The message and its readers are taken when their turn comes, so that both are the latest. */
export const sendInTurn = (sockets: Set<WebSocket>, makeMessage: () => Buffer | undefined) =>
  enqueue(async () => {
    const message = makeMessage();
    if (!message) return;
    for (const [index, socket] of [...sockets].entries()) {
      if (index % PHONES_PER_TURN === 0) await nextTurn();
      send(socket, message);
    }
  });
