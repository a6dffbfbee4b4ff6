import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';

export const wantsWebSocket = ({ headers }: IncomingMessage) =>
  headers.upgrade?.toLowerCase() === 'websocket';

/**
 * Answers a request as if it had asked for no upgrade: Java and `curl --http2` add `Upgrade: h2c` to
 * ordinary ones. Node has stopped parsing this connection, so it gets it anew, without that header.
 */
export function declineUpgrade(server: Server, request: IncomingMessage, socket: Duplex, body: Buffer) {
  const { method, url, httpVersion, rawHeaders } = request;
  const headers = rawHeaders.flatMap((name, at) =>
    at % 2 === 0 && name.toLowerCase() !== 'upgrade' ? `${name}: ${rawHeaders[at + 1]}` : [],
  );
  const head = [`${method} ${url} HTTP/${httpVersion}`, ...headers, '', ''].join('\r\n');
  socket.unshift(Buffer.concat([Buffer.from(head, 'latin1'), body]));
  server.emit('connection', socket);
}
