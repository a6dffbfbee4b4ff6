import { Readable } from 'node:stream';
import { Refusal } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { createCorrector } from '../../shared/show/glossary/glossary';
import type { AiredRecords } from '../record/aired/records';
import { recordingClock, sessionClock } from '../record/files/clocks';
import { disposition, recordingFileName, sessionFileName } from '../record/files/file-name';
import { FORMATS } from '../record/files/formats';
import type { Recordings } from '../record/files/recordings';
import { type Batches, throughGlossary, writeSubtitles } from '../record/files/write';
import { readSaid } from '../record/said/lines';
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

function toAired(text = '0'): boolean {
  if (!['0', '1', 'false', 'true'].includes(text))
    throw new Refusal(400, `« aired » ne peut valoir que 1 ou 0, pas « ${text} ».`);
  return text === '1' || text === 'true';
}

/** From when to when a session ran. The first takes all that came before, as a recording may. */
const spanOf = (ids: number[], index: number): [number, number] => [
  index > 0 ? (ids[index] ?? 0) : 0,
  ids[index + 1] ?? Number.POSITIVE_INFINITY,
];

export function addTranscriptRoutes(
  app: App,
  parts: ShowParts & { recordings: Recordings; aired: AiredRecords },
) {
  const { data, texts, recorder, recordings, aired } = parts;
  const predatesRecord = (id: number | undefined) => id !== undefined && id < aired.since;

  async function contentOf(ids: number[], index: number) {
    const all = await recorder.languagesOf(texts, ids[index]);
    const of = (page: PageId) => [
      ...new Set(all.filter((each) => each.page === page).map(({ lang }) => lang)),
    ];
    return {
      languages: { 1: of(1), 2: of(2) },
      predatesRecord: predatesRecord(ids[index]) || undefined,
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
      splitsUnseen: recordings.splitsUnseen() || undefined,
    });
  });

  app.post('/transcripts', async (request) => {
    await recorder.startSession(texts);
    return request.json({ success: true });
  });

  /** Which sessions to read, on which clock, and under which name. */
  async function choose(reader: PageLanguage, isAired: boolean, query: Record<string, string>) {
    const { session, recording, offset } = query;
    const offsetMs = toOffsetMs(offset);
    const ids = await recorder.sessions();
    const index = session === undefined ? Math.max(0, ids.length - 1) : ids.map(String).indexOf(session);
    if (index < 0) throw new Refusal(404, `La séance « ${session} » n’existe pas.`);
    const id = ids[index];
    const name = sessionFileName(id, index + 1, reader, isAired && !predatesRecord(id));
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

  async function findSaid(reader: PageLanguage, ids: number[]): Promise<Batches> {
    const corrector = createCorrector(data.onAir(reader.page).show);
    return throughGlossary(readSaid(await recorder.read(texts, reader, ids)), corrector);
  }

  /** Where an earlier release kept no aired record, what was said stands in. A word masked since is masked too. */
  async function findAired(reader: PageLanguage, ids: number[]): Promise<Batches> {
    const earlier = ids.some(predatesRecord) ? await findSaid(reader, ids.filter(predatesRecord)) : [];
    async function* join() {
      for await (const batch of earlier) yield batch.filter(({ time }) => time < aired.since);
      yield* aired.read(reader, ids);
    }
    return throughGlossary(join(), createCorrector({ masked: data.onAir(reader.page).show.masked }));
  }

  app.get('/transcript', async (request) => {
    const { format: extension = 'srt', ...query } = request.req.query();
    const page = toPage(query.page);
    const isAired = toAired(query.aired);
    const lang = query.lang === undefined ? data.onAir(page).currentLang : toLanguage(query.lang);
    const format = FORMATS.get(extension);
    if (!format)
      throw new Refusal(400, `Le format « ${extension} » est inconnu : choisissez srt, vtt ou txt.`);

    await texts.findLanguages();
    await texts.pairFor(page, lang)?.refresh();
    if (isAired) await aired.flush();
    const { ids, clock, name } = await choose({ page, lang }, isAired, query);
    const lines = await (isAired ? findAired : findSaid)({ page, lang }, ids);
    const headers = {
      'Content-Type': `${format.type}; charset=utf-8`,
      'Content-Disposition': disposition(`${name}.${extension}`),
    };
    return streamed(request, headers, () =>
      Readable.from(writeSubtitles(lines, clock, format), { objectMode: false }),
    );
  });
}
