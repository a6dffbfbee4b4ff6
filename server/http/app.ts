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
import { type AccessRules, writeRefusal } from './access';
import { addApiRoutes } from './api';
import { type AudiencePort, addFeedRoute } from './audience-port';
import { addCaptionUrlRoutes } from './caption-urls';
import { addControlRoutes } from './control';
import { serveApp } from './listen';
import { addPageRoutes } from './pages';
import type { App } from './request';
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

/** The journal may be busy with a long history, which must not hold the operator up. */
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

  app.use(async (request, next) => {
    const { method } = request.req;
    if (method === 'OPTIONS') return request.body(null, 204, PREFLIGHT_HEADERS);
    const refusal = method === 'GET' || method === 'HEAD' ? null : writeRefusal(request.env.incoming, access);
    if (refusal) throw new Refusal(403, refusal);
    const before = data.revisions[1] + data.revisions[2];
    await next();
    // The air has had the change. Once it is answered, a crash cannot undo what it kept off.
    if (method === 'POST' && data.revisions[1] + data.revisions[2] !== before)
      await Promise.race([aired.flush(), sleep(FLUSH_MS)]);
  });

  // A dock asks this to learn whether it may write, before its operator needs to.
  app.post('/access', (request) => request.json({ success: true }));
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
    return request.json({ success: true });
  });

  return serveApp(app, sockets, access);
}
