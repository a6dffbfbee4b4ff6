import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Refusal } from '../../shared/failure';
import { LIMITS } from '../../shared/limits';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import { findFile } from '../texts/paths';
import type { Recorder } from '../transcript/recorder';
import { type App, type Request, readBody, textField, toLanguage, toObject, toPage } from './request';

/** JSON by its header or, since `curl -d` sends none, by its shape: a brace must never go on air. */
async function readPostedText(request: Request): Promise<{ text: string; final: boolean }> {
  const body = await readBody(request, LIMITS.postedTextBytes);
  const type = request.req.header('Content-Type') ?? '';
  if (!/json/i.test(type) && !/^\s*\{\s*"(?:text|final)"\s*:/.test(body)) return { text: body, final: true };
  const json = toObject(body);
  const { final = true } = json;
  if (typeof final !== 'boolean') throw new Refusal(400, 'Le champ « final » doit valoir true ou false.');
  return { text: textField(json, 'text'), final };
}

export function addTextRoutes(app: App, texts: TextFolder, data: Data, recorder: Recorder) {
  app.get('/texts/:name{.+}', async (request) => {
    const name = request.req.param('name');
    const path = await findFile(texts.path, name);
    const stats = path ? await stat(path).catch(() => null) : null;
    if (!path || !stats?.isFile()) {
      throw new Refusal(404, `Le fichier de sous-titres « ${name} » n’existe pas.`);
    }
    if (stats.size > LIMITS.fileBytes) throw new Refusal(413, `« ${name} » dépasse 64 Mio.`);
    // No length and no charset: the file is being written, in an encoding that only its reader can tell.
    if (request.req.method === 'HEAD') return request.body(null, 200, { 'Content-Type': 'text/plain' });
    const { outgoing } = request.env;
    outgoing.setHeader('Content-Type', 'text/plain');
    pipeline(createReadStream(path), outgoing, () => {});
    return RESPONSE_ALREADY_SENT;
  });

  app.post('/text', async (request) => {
    const page = toPage(request.req.query('page'));
    const asked = request.req.query('lang');
    const lang = asked === undefined ? data.onAir(page).currentLang : toLanguage(asked);
    const { text, final } = await readPostedText(request);
    await recorder.record(page, lang);
    await texts.write(page, lang, text, final);
    return request.json({ success: true });
  });
}
