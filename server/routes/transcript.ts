import { Readable } from 'node:stream';
import { Refusal } from '../../shared/failure';
import { createCorrector } from '../../shared/show/glossary';
import { FORMATS } from '../transcript/formats';
import { transcript } from '../transcript/transcript';
import type { ShowParts } from './control';
import { type App, streamed, toLanguage, toPage } from './request';

export function addTranscriptRoutes(app: App, { data, texts, recorder }: ShowParts) {
  app.get('/transcripts', async (request) => request.json({ sessions: await recorder.sessions() }));

  app.post('/transcripts', async (request) => {
    await recorder.startSession(texts);
    return request.json({ success: true });
  });

  app.get('/transcript', async (request) => {
    const { format: extension = 'srt', session, ...query } = request.req.query();
    const page = toPage(query.page);
    const settings = data.onAir(page);
    const lang = query.lang === undefined ? settings.currentLang : toLanguage(query.lang);
    const format = FORMATS.get(extension);
    if (!format)
      throw new Refusal(400, `Le format « ${extension} » est inconnu : choisissez srt, vtt ou txt.`);

    const { zero, entries } = await recorder.read(texts, page, lang, session);
    const headers = {
      'Content-Type': `${format.type}; charset=utf-8`,
      'Content-Disposition': `inline; filename="transcription-page${page}-${lang}.${extension}"`,
    };
    return streamed(request, headers, () =>
      Readable.from(transcript(entries, zero, createCorrector(settings.show), format), { objectMode: false }),
    );
  });
}
