// The routes for caption URLs: this server's own, which a captioner's software posts to, and those of
// the services that a page's text is sent to.
import { Refusal } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { CAPTIONER_PATH } from '../../shared/link/push/protocol';
import { createCaptioners } from '../captioner/captioners';
import { readFragments } from '../captioner/fragments';
import { formatTime, USER_AGENT } from '../outputs/caption-url/services';
import type { CaptionUrls } from '../outputs/caption-url/urls';
import type { Data } from '../storage/data';
import type { TextFolder } from '../texts/folder';
import { type App, readBody, readObject, readTextField, SUCCESS, toLanguage, toPage } from './request';

function toSeq(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d{1,15}$/.test(text)) throw new Refusal(400, `« seq » doit être un nombre, pas « ${text} ».`);
  return Number(text);
}

export function addCaptionUrlRoutes(app: App, texts: TextFolder, data: Data, captionUrls: CaptionUrls) {
  const captioners = createCaptioners(texts, data);

  // A page that sent its text here would air each line for ever.
  app.use(`/${CAPTIONER_PATH}/*`, (request, next) => {
    if (request.req.header('User-Agent') !== USER_AGENT) return next();
    throw new Refusal(508, 'Ce serveur ne peut pas s’envoyer son propre texte.');
  });

  // Software for Zoom appends a `lang` of its own to the address. The first `lang` of the query wins.
  app.post(`/${CAPTIONER_PATH}`, async (request) => {
    const { page: askedPage, lang: askedLang, seq } = request.req.query();
    const page = toPage(askedPage);
    const lang = texts.chooseLanguage(page, askedLang && toLanguage(askedLang));
    const fragments = readFragments(await readBody(request, LIMITS.postedTextBytes));
    await captioners.receive(page, lang, fragments, toSeq(seq));
    return request.text(formatTime(Date.now()));
  });

  app.get(`/${CAPTIONER_PATH}/seq`, (request) => {
    const { page: askedPage, lang: askedLang } = request.req.query();
    const page = toPage(askedPage);
    const lang = askedLang && texts.chooseLanguage(page, toLanguage(askedLang));
    return request.text(String(captioners.lastSeq(page, lang)));
  });

  app.post('/caption-url/:page', async (request) => {
    const body = await readObject(request);
    const address = body.address === undefined ? undefined : readTextField(body, 'address');
    await captionUrls.set(
      toPage(request.req.param('page')),
      toLanguage(readTextField(body, 'lang')),
      address,
    );
    return request.json(SUCCESS);
  });

  app.delete('/caption-url/:page', async (request) => {
    await captionUrls.drop(toPage(request.req.param('page')));
    return request.json(SUCCESS);
  });
}
