import type { WebSocket } from 'ws';

const MISSED_PINGS = 2;

/** Ends a socket that fails, or that no longer answers. `onBeat` is called at each ping. */
export function keepAlive(socket: WebSocket, everyMs: number, onBeat?: () => void) {
  let unanswered = 0;
  const beat = setInterval(() => {
    if (unanswered++ >= MISSED_PINGS) return socket.terminate();
    socket.ping();
    onBeat?.();
  }, everyMs);
  socket.on('pong', () => {
    unanswered = 0;
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', () => clearInterval(beat));
}
