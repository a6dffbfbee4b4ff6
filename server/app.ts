import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Refusal } from '../shared/failure';
import { type AccessRules, hostRefusal, writeRefusal } from './access';
import type { Config } from './config';
import type { Obs } from './obs';
import { createPush } from './push';
import { addApiRoutes } from './routes/api';
import { addControlRoutes } from './routes/control';
import { addPageRoutes } from './routes/pages';
import type { App } from './routes/request';
import { addTextRoutes } from './routes/texts';
import { addTranscriptRoutes } from './routes/transcript';
import { createStatus } from './status';
import type { Data } from './storage/data';
import { systemCause } from './system-error';
import type { TextFolder } from './texts/folder';
import type { Recorder } from './transcript/recorder';
import { declineUpgrade, wantsWebSocket } from './upgrade';

interface Parts {
  pagesFolder: string;
  config: Config;
  obs: Obs;
  access: AccessRules;
  data: Data;
  texts: TextFolder;
  recorder: Recorder;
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

export function createApp({ pagesFolder, config, obs, access, data, texts, recorder }: Parts): Server {
  const app: App = new Hono();
  const status = createStatus({ data, texts, obs, config });
  const push = createPush(data, texts, status);

  app.use(async (request, next) => {
    const { method } = request.req;
    if (method === 'OPTIONS') return request.body(null, 204, PREFLIGHT_HEADERS);
    const refusal = method === 'GET' || method === 'HEAD' ? null : writeRefusal(request.env.incoming, access);
    if (refusal) throw new Refusal(403, refusal);
    await next();
  });

  addApiRoutes(app, data, texts);
  addPageRoutes(app, pagesFolder, config);
  addTextRoutes(app, texts, data, obs);
  addControlRoutes(app, { data, texts, recorder }, status);
  addTranscriptRoutes(app, { data, texts, recorder });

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
    const refused = hostRefusal(request, access);
    if (refused || !push.accept(request, socket, head)) {
      socket.end(`HTTP/1.1 ${refused ? '403 Forbidden' : '404 Not Found'}\r\nConnection: close\r\n\r\n`);
    }
  });
}
