// The main port: its routes, its sockets, and the check that every write goes through.
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Hono } from 'hono';
import { Refusal } from '../../shared/base/failure';
import { PUSH_PATH } from '../../shared/link/push/protocol';
import { AUDIENCE_PATH } from '../../shared/outputs/audience/protocol';
import { createPush } from '../push/push';
import { createStatus, type StatusParts } from '../push/status';
import type { AiredRecords } from '../record/aired/records';
import type { Recordings } from '../record/files/recordings';
import type { Recorder } from '../record/said/recorder';
import { type AccessRules, findWriteRefusal } from './access';
import { addApiRoutes } from './api';
import { type AudiencePort, addFeedRoute } from './audience-port';
import { addCaptionUrlRoutes } from './caption-urls';
import { addControlRoutes } from './control';
import { serveApp } from './listen';
import { addPageRoutes } from './pages';
import { type App, SUCCESS } from './request';
import { addScriptRoutes } from './script';
import { addTextRoutes } from './texts';
import { addTranscriptRoutes } from './transcript';

interface Parts extends StatusParts {
  pagesFolder: string;
  access: AccessRules;
  recorder: Recorder;
  recordings: Recordings;
  aired: AiredRecords;
  audiencePort: AudiencePort;
}

/** An answer waits no longer for the disk: the journal may be busy with a long history. */
const FLUSH_MS = 500;

const PREFLIGHT_HEADERS = {
  'Access-Control-Allow-Methods': 'GET, POST, DELETE',
  'Access-Control-Allow-Headers': 'Content-Type, Authorization, If-Match',
  'Access-Control-Allow-Private-Network': 'true',
  'Access-Control-Max-Age': '600',
};

export function createApp(parts: Parts): Server {
  const { pagesFolder, config, obs, access, data, texts, recorder, aired, audience, audiencePort } = parts;
  const app: App = new Hono();
  const status = createStatus(parts);
  const sockets = new Map([
    [`/${PUSH_PATH}`, createPush(data, texts, status).accept],
    [`/${AUDIENCE_PATH}`, audience.accept],
  ]);

  const sumRevisions = () => data.revisions[1] + data.revisions[2];

  app.use(async (request, next) => {
    const { method } = request.req;
    if (method === 'OPTIONS') return request.body(null, 204, PREFLIGHT_HEADERS);
    const isRead = method === 'GET' || method === 'HEAD';
    const refusal = isRead ? null : findWriteRefusal(request.env.incoming, access);
    if (refusal) throw new Refusal(403, refusal);
    const revisionsAtStart = sumRevisions();
    await next();
    // The overlays already have the new settings. The answer waits for the disk, so that once a hide
    // is confirmed, a crash cannot bring back the lines that it kept off the air.
    if (method === 'POST' && sumRevisions() !== revisionsAtStart)
      await Promise.race([aired.flush(), sleep(FLUSH_MS)]);
  });

  // A dock asks this to learn whether it may write, before its operator needs to.
  app.post('/access', (request) => request.json(SUCCESS));
  addApiRoutes(app, data, texts);
  addPageRoutes(app, pagesFolder, config, parts.fonts);
  addTextRoutes(app, texts, obs);
  addCaptionUrlRoutes(app, texts, data, parts.captionUrls);
  addScriptRoutes(app, data);
  addControlRoutes(app, { data, texts, recorder }, status);
  addTranscriptRoutes(app, parts);
  addFeedRoute(app, audience);
  app.on(['POST', 'DELETE'], '/audience-port', async (request) => {
    await audiencePort.set(request.req.method === 'POST');
    return request.json(SUCCESS);
  });

  return serveApp(app, sockets, access);
}
