// The routes of the live text: its files and lines, the login to OBS for its text sources, and `POST /text`.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Refusal } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { LINES_PATH, toTextMessage } from '../../shared/link/push/protocol';
import type { Obs } from '../obs/obs';
import { parseReads } from '../push/push';
import type { TextFolder } from '../texts/folder';
import { findFile } from '../texts/paths';
import { readPostedText } from './posted-text';
import { type App, answerStream, readObject, readTextField, SUCCESS, toLanguage, toPage } from './request';

export function addTextRoutes(app: App, texts: TextFolder, obs: Obs) {
  app.get('/texts/:name{.+}', async (request) => {
    const name = request.req.param('name');
    const path = await findFile(texts.path, name);
    const stats = path ? await stat(path).catch(() => null) : null;
    if (!path || !stats?.isFile()) {
      throw new Refusal(404, `Le fichier de sous-titres « ${name} » n’existe pas.`);
    }
    if (stats.size > LIMITS.fileBytes) throw new Refusal(413, `« ${name} » dépasse 64 Mio.`);
    // No length and no charset: the file is being written, in an encoding that only the page's decoder can tell.
    return answerStream(request, { 'Content-Type': 'text/plain' }, () => createReadStream(path));
  });

  app.get(`/${LINES_PATH}`, async (request) => {
    const names = parseReads(new URL(request.req.url).searchParams);
    if (!texts.canRead(names)) throw new Refusal(404, 'Le serveur ne lit pas cette source d’OBS.');
    const text = await texts.read(names, toPage(request.req.query('page')));
    if (!text) throw new Refusal(503, 'Le dossier des textes ne répond pas.');
    return request.json(toTextMessage(text));
  });

  app.post('/obs', async (request) => {
    const body = await readObject(request);
    const senderAddress = request.env.incoming.socket.remoteAddress ?? '';
    await obs.setLogin(readTextField(body, 'address'), readTextField(body, 'password'), senderAddress);
    return request.json(SUCCESS);
  });

  app.delete('/obs', async (request) => {
    await obs.dropLogin();
    return request.json(SUCCESS);
  });

  app.post('/text', async (request) => {
    const { line, ...asked } = await readPostedText(request);
    const page = toPage(asked.page);
    const lang = texts.chooseLanguage(page, asked.lang === undefined ? undefined : toLanguage(asked.lang));
    await texts.write(page, lang, line);
    return request.json(SUCCESS);
  });
}
