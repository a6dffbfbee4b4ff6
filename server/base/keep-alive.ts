import type { WebSocket } from 'ws';

const MAX_MISSED_PINGS = 2;

/** Ends a socket that fails, or that no longer answers. `onBeat` is called at each ping. */
export function keepAlive(socket: WebSocket, everyMs: number, onBeat?: () => void) {
  let missedPings = 0;
  const beat = setInterval(() => {
    if (missedPings >= MAX_MISSED_PINGS) return socket.terminate();
    missedPings++;
    socket.ping();
    onBeat?.();
  }, everyMs);
  socket.on('pong', () => {
    missedPings = 0;
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', () => clearInterval(beat));
}
