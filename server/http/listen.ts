// What the main port and the audience's have in common: the check of the host, refusals, and sockets.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Refusal } from '../../shared/base/failure';
import { describeSystemError } from '../base/system-error';
import { type AccessRules, findHostRefusal, splitUrl } from './access';
import type { App } from './request';
import { declineUpgrade, wantsWebSocket } from './upgrade';

/** These go on every answer, refusals included: a page on `file://` must be able to read why it was refused. */
const COMMON_HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
};

/** Takes over a request to upgrade, or throws a `Refusal`. */
type Accept = (request: IncomingMessage, socket: Duplex, head: Buffer, query: URLSearchParams) => void;

function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.error('Erreur interne', error);
  return new Refusal(500, `Erreur du serveur : ${describeSystemError(error)}.`);
}

const makeNotFound = (method = '', path = '') =>
  new Refusal(404, `La route « ${method} ${path} » n’existe pas.`);

/** `sockets` gives, for each path that takes a WebSocket, the function that accepts it. */
export function serveApp(app: App, sockets: Map<string, Accept>, access: AccessRules): Server {
  app.notFound(({ req, json }) => json({ error: makeNotFound(req.method, req.path).message }, 404));
  app.onError((error, request) => {
    const { message, status } = toRefusal(error);
    return request.json({ error: message }, status as ContentfulStatusCode);
  });

  const answer = getRequestListener(app.fetch);
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(COMMON_HEADERS)) response.setHeader(name, value);
    const error = findHostRefusal(request, access);
    if (!error) void answer(request, response);
    else response.writeHead(403, { 'Content-Type': 'application/json' }).end(JSON.stringify({ error }));
  });

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    const refusal = findHostRefusal(request, access);
    if (refusal) throw new Refusal(403, refusal);
    const { path, query } = splitUrl(request);
    const accept = sockets.get(path);
    if (!accept) throw makeNotFound(request.method, path);
    accept(request, socket, head, query);
  }

  return server.on('upgrade', (request, socket, head) => {
    if (!wantsWebSocket(request)) return declineUpgrade(server, request, socket, head);
    socket.on('error', () => socket.destroy());
    try {
      upgrade(request, socket, head);
    } catch (error) {
      const { message, status } = toRefusal(error);
      const headers = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json\r\nConnection: close`;
      socket.end(`${headers}\r\n\r\n${JSON.stringify({ error: message })}`);
    }
  });
}

/** Resolves to the port, which the system chooses if it is given as 0. */
export async function listen(server: Server, host: string, port: number): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new Refusal(409, `impossible d’écouter sur ${host}:${port} : ${describeSystemError(error)}.`);
  });
  return (server.address() as AddressInfo).port;
}
