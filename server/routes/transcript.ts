import { Refusal } from '../../shared/failure';
import { createCorrector } from '../../shared/show/glossary';
import type { Data } from '../storage/data';
import { FORMATS } from '../transcript/formats';
import type { Recorder } from '../transcript/recorder';
import { type App, toLanguage, toPage } from './request';

export function addTranscriptRoutes(app: App, recorder: Recorder, data: Data) {
  app.get('/transcripts', async (request) => request.json({ sessions: await recorder.sessions() }));

  app.post('/transcripts', async (request) => {
    await recorder.startSession();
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

    const correct = createCorrector(settings.show);
    const spoken = await recorder.lines(page, lang, session);
    const lines = spoken.map((line) => ({ ...line, text: correct(line.text) })).filter(({ text }) => text);
    return request.body(format.write(lines), 200, {
      'Content-Type': `${format.type}; charset=utf-8`,
      'Content-Disposition': `inline; filename="transcription-page${page}-${lang}.${extension}"`,
    });
  });
}
