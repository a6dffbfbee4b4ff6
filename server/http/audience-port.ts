// The audience's own port. It answers the phones' page and its feed, so its address gives away nothing else.
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { Hono } from 'hono';
import { describeError, Refusal } from '../../shared/base/failure';
import { createValue } from '../../shared/base/observable';
import { READER_FILE } from '../../shared/base/pages';
import { AUDIENCE_PATH } from '../../shared/outputs/audience/protocol';
import { EVERY_NETWORK } from '../base/addresses';
import { createQueue } from '../base/queue';
import type { Audience } from '../outputs/audience';
import type { Data } from '../storage/data';
import type { AccessRules } from './access';
import { listen, serveApp } from './listen';
import { answerConfig, answerPage } from './pages';
import type { App } from './request';

const USUAL_PORT = 4581;

interface Parts {
  pagesFolder: string;
  audience: Audience;
  access: AccessRules;
  data: Data;
  /** The port that `--audience-port` gives. With it, the port is open from the start. */
  flag: number | undefined;
}

export type AudiencePort = Awaited<ReturnType<typeof openAudiencePort>>;

/** The phones' feed, for a phone that has no socket. Both ports answer it. */
export function addFeedRoute(app: App, audience: Audience) {
  app.get(`/${AUDIENCE_PATH}`, (request) => {
    request.env.outgoing.setHeader('Cache-Control', 'public, max-age=0, s-maxage=1');
    return request.json(audience.poll(new URL(request.req.url).searchParams));
  });
}

function createAudienceServer({ pagesFolder, audience, access }: Parts): Server {
  const app: App = new Hono();
  app.get('/', ({ req, redirect }) => redirect(READER_FILE + new URL(req.url).search));
  app.get(`/${READER_FILE}`, (request) => answerPage(request, pagesFolder, READER_FILE));
  app.get('/config.js', (request) => answerConfig(request, {}));
  addFeedRoute(app, audience);
  return serveApp(app, new Map([[`/${AUDIENCE_PATH}`, audience.accept]]), access);
}

export async function openAudiencePort(parts: Parts) {
  const { data, flag } = parts;
  const server = createAudienceServer(parts);
  const enqueue = createQueue();
  /** `null` while it is closed. */
  const port = createValue<number | null>(null);
  // `server.close()` does not end the connections that have become WebSockets.
  const connections = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    // `declineUpgrade` announces a connection a second time.
    if (connections.has(socket)) return;
    connections.add(socket);
    socket.once('close', () => connections.delete(socket));
  });

  async function open() {
    if (port.get() === null) port.set(await listen(server, EVERY_NETWORK, flag ?? USUAL_PORT));
  }

  function close() {
    if (port.get() !== null) server.close();
    for (const socket of connections) socket.destroy();
    port.set(null);
  }

  const describeFailure = (error: unknown) => `Le port des téléphones reste fermé : ${describeError(error)}`;
  if (flag !== undefined) await open();
  else if (data.audiencePort.get()) await open().catch((error) => data.notify(describeFailure(error)));

  return {
    port,

    /** Opens or closes the port, and saves that for the next start. If the save fails, nothing changes. */
    set: (isOpen: boolean) =>
      enqueue(async () => {
        const wasOpen = port.get() !== null;
        if (isOpen)
          await open().catch((error) => {
            throw new Refusal(409, describeFailure(error));
          });
        await data.audiencePort
          .update(() => isOpen)
          .catch((error) => {
            if (!wasOpen) close();
            throw error;
          });
        if (!isOpen) close();
      }),
  };
}
