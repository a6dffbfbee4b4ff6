import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Refusal } from '../../shared/base/failure';
import { PUSH_PATH } from '../../shared/link/push/protocol';
import { AUDIENCE_PATH } from '../../shared/outputs/audience/protocol';
import { systemCause } from '../base/system-error';
import { createPush } from '../push/push';
import { createStatus, type StatusParts } from '../push/status';
import type { Recorder } from '../record/recorder';
import type { Recordings } from '../record/recordings';
import { type AccessRules, hostRefusal, writeRefusal } from './access';
import { addApiRoutes } from './api';
import { addControlRoutes } from './control';
import { addPageRoutes } from './pages';
import type { App } from './request';
import { addScriptRoutes } from './script';
import { addTextRoutes } from './texts';
import { addTranscriptRoutes } from './transcript';
import { declineUpgrade, wantsWebSocket } from './upgrade';

interface Parts extends StatusParts {
  pagesFolder: string;
  access: AccessRules;
  recorder: Recorder;
  recordings: Recordings;
}

/** On every answer, refusals included: a page on `file://` must be able to read why it was refused. */
const COMMON_HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
};

const PREFLIGHT_HEADERS = {
  'Access-Control-Allow-Methods': 'GET, POST, DELETE',
  'Access-Control-Allow-Headers': 'Content-Type, Authorization, If-Match',
  'Access-Control-Allow-Private-Network': 'true',
  'Access-Control-Max-Age': '600',
};

export function createApp(parts: Parts): Server {
  const { pagesFolder, config, obs, access, data, texts, recorder, audience } = parts;
  const app: App = new Hono();
  const status = createStatus(parts);
  const sockets = new Map([
    [`/${PUSH_PATH}`, createPush(data, texts, status)],
    [`/${AUDIENCE_PATH}`, audience],
  ]);

  app.use(async (request, next) => {
    const { method } = request.req;
    if (method === 'OPTIONS') return request.body(null, 204, PREFLIGHT_HEADERS);
    const refusal = method === 'GET' || method === 'HEAD' ? null : writeRefusal(request.env.incoming, access);
    if (refusal) throw new Refusal(403, refusal);
    await next();
  });

  // A dock asks this to learn whether it may write, before its operator needs to.
  app.post('/access', (request) => request.json({ success: true }));
  addApiRoutes(app, data, texts);
  addPageRoutes(app, pagesFolder, config);
  addTextRoutes(app, texts, data, obs);
  addScriptRoutes(app, data);
  addControlRoutes(app, { data, texts, recorder }, status);
  addTranscriptRoutes(app, parts);
  app.get(`/${AUDIENCE_PATH}`, (request) => {
    request.env.outgoing.setHeader('Cache-Control', 'public, max-age=0, s-maxage=1');
    return request.json(audience.poll(new URL(request.req.url).searchParams));
  });

  app.notFound(({ req, json }) =>
    json({ error: `La route « ${req.method} ${req.path} » n’existe pas.` }, 404),
  );
  app.onError((error, request) => {
    if (error instanceof Refusal)
      return request.json({ error: error.message }, error.status as ContentfulStatusCode);
    console.error('Erreur interne', error);
    return request.json({ error: `Erreur du serveur : ${systemCause(error)}.` }, 500);
  });

  const answer = getRequestListener(app.fetch);
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(COMMON_HEADERS)) response.setHeader(name, value);
    const error = hostRefusal(request, access);
    if (!error) return void answer(request, response);
    response.writeHead(403, { 'Content-Type': 'application/json' }).end(JSON.stringify({ error }));
  });

  return server.on('upgrade', (request, socket, head) => {
    if (!wantsWebSocket(request)) return declineUpgrade(server, request, socket, head);
    socket.on('error', () => socket.destroy());
    const refuse = (status: string) => void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    if (hostRefusal(request, access)) return refuse('403 Forbidden');
    const [path = '', query] = (request.url ?? '').split(/\?(.*)/);
    const service = sockets.get(path);
    if (!service) return refuse('404 Not Found');
    if (!service.accept(request, socket, head, new URLSearchParams(query))) refuse('503 Service Unavailable');
  });
}
