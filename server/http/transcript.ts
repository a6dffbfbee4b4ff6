import { Readable } from 'node:stream';
import { Refusal } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { createCorrector } from '../../shared/show/glossary/glossary';
import { recordingClock, sessionClock } from '../record/clocks';
import { disposition, recordingFileName, sessionFileName } from '../record/file-name';
import { FORMATS } from '../record/formats';
import type { Recordings } from '../record/recordings';
import { transcript } from '../record/transcript';
import type { PageLanguage } from '../texts/languages';
import type { ShowParts } from './control';
import { type App, streamed, toLanguage, toPage } from './request';

const MAX_OFFSET_S = 86_400;

function toOffsetMs(text = ''): number {
  const seconds = Number(text.replace(',', '.'));
  if (!(Math.abs(seconds) <= MAX_OFFSET_S))
    throw new Refusal(400, `« offset » attend des secondes, comme -1.5, et 24 h au plus : pas « ${text} ».`);
  return seconds * 1000;
}

/** From when to when a session ran. The first takes all that came before, as a recording may. */
const spanOf = (ids: number[], index: number): [number, number] => [
  index > 0 ? (ids[index] ?? 0) : 0,
  ids[index + 1] ?? Number.POSITIVE_INFINITY,
];

export function addTranscriptRoutes(app: App, parts: ShowParts & { recordings: Recordings }) {
  const { data, texts, recorder, recordings } = parts;

  async function contentOf(ids: number[], index: number) {
    const all = await recorder.languagesOf(texts, ids[index]);
    const of = (page: PageId) => [
      ...new Set(all.filter((each) => each.page === page).map(({ lang }) => lang)),
    ];
    return {
      languages: { 1: of(1), 2: of(2) },
      recordings: recordings.between(...spanOf(ids, index)).map(({ name, segments }) => ({
        name,
        startedAt: new Date(segments[0]?.from ?? 0).toISOString(),
      })),
    };
  }

  app.get('/transcripts', async (request) => {
    const ids = await recorder.sessions();
    const sessions = await Promise.all(
      ids.map(async (id, index) => ({
        id: String(id),
        startedAt: new Date(id).toISOString(),
        ...(await contentOf(ids, index)),
      })),
    );
    return request.json({
      sessions: sessions.reverse(),
      current: await contentOf(ids, Math.max(0, ids.length - 1)),
    });
  });

  app.post('/transcripts', async (request) => {
    await recorder.startSession(texts);
    return request.json({ success: true });
  });

  /** Which sessions to read, on which clock, and under which name. */
  async function choose(reader: PageLanguage, { session, recording, offset }: Record<string, string>) {
    const offsetMs = toOffsetMs(offset);
    const ids = await recorder.sessions();
    const index = session === undefined ? Math.max(0, ids.length - 1) : ids.map(String).indexOf(session);
    if (index < 0) throw new Refusal(404, `La séance « ${session} » n’existe pas.`);
    const id = ids[index];
    const name = sessionFileName(id, index + 1, reader);
    if (recording === undefined) {
      const clock = sessionClock(id === undefined ? null : await recorder.zeroOf(id), offsetMs);
      return { ids: ids.slice(index, index + 1), clock, name };
    }

    if (!/^[1-9]\d*$/.test(recording))
      throw new Refusal(400, `« recording » attend un numéro à partir de 1, pas « ${recording} ».`);
    const video = recordings.between(...spanOf(ids, index))[Number(recording) - 1];
    if (!video) throw new Refusal(404, `Cette séance n’a pas d’enregistrement nº ${recording}.`);
    // « Nouvelle séance » may have been pressed while OBS was recording.
    const holdsSome = (_: number, at: number) => {
      const [from, to] = spanOf(ids, at);
      return video.segments.some((segment) => segment.from - offsetMs < to && segment.to - offsetMs >= from);
    };
    return {
      ids: ids.filter(holdsSome),
      clock: recordingClock(video.segments, offsetMs),
      name: video.name ? recordingFileName(video.name, reader) : `${name}-enregistrement${recording}`,
    };
  }

  app.get('/transcript', async (request) => {
    const { format: extension = 'srt', ...query } = request.req.query();
    const page = toPage(query.page);
    const settings = data.onAir(page);
    const lang = query.lang === undefined ? settings.currentLang : toLanguage(query.lang);
    const format = FORMATS.get(extension);
    if (!format)
      throw new Refusal(400, `Le format « ${extension} » est inconnu : choisissez srt, vtt ou txt.`);

    await texts.findLanguages();
    await texts.pairFor(page, lang)?.refresh();
    const { ids, clock, name } = await choose({ page, lang }, query);
    const entries = await recorder.read(texts, { page, lang }, ids);
    const headers = {
      'Content-Type': `${format.type}; charset=utf-8`,
      'Content-Disposition': disposition(`${name}.${extension}`),
    };
    return streamed(request, headers, () =>
      Readable.from(transcript(entries, clock, createCorrector(settings.show), format), {
        objectMode: false,
      }),
    );
  });
}
