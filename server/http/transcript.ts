// The routes that list the sessions, start one, and give a transcript as a subtitle file.
import { Readable } from 'node:stream';
import { Refusal } from '../../shared/base/failure';
import type { PageId } from '../../shared/base/pages';
import { createCorrector } from '../../shared/show/glossary/glossary';
import type { AiredRecords } from '../record/aired/records';
import { createRecordingClock, createSessionClock } from '../record/files/clocks';
import { formatDisposition, nameRecordingFile, nameSessionFile } from '../record/files/file-name';
import { FORMATS } from '../record/files/formats';
import type { Recordings } from '../record/files/recordings';
import { type Batches, correctBatches, writeSubtitles } from '../record/files/write';
import { readSaid } from '../record/said/lines';
import type { PageLanguage } from '../texts/languages';
import type { ShowParts } from './control';
import { type App, answerStream, SUCCESS, toLanguage, toPage } from './request';

const MAX_OFFSET_S = 86_400;

function toOffsetMs(text = ''): number {
  const seconds = Number(text.replace(',', '.'));
  if (!(Math.abs(seconds) <= MAX_OFFSET_S))
    throw new Refusal(400, `« offset » attend des secondes, comme -1.5, et 24 h au plus : pas « ${text} ».`);
  return seconds * 1000;
}

function toIsAired(text = '0'): boolean {
  if (!['0', '1', 'false', 'true'].includes(text))
    throw new Refusal(400, `« aired » ne peut valoir que 1 ou 0, pas « ${text} ».`);
  return text === '1' || text === 'true';
}

/** From when to when a session ran. The first one takes in all earlier time, since a recording may start before it. */
const findSessionSpan = (ids: number[], index: number): [from: number, to: number] => [
  index > 0 ? (ids[index] ?? 0) : 0,
  ids[index + 1] ?? Number.POSITIVE_INFINITY,
];

export function addTranscriptRoutes(
  app: App,
  parts: ShowParts & { recordings: Recordings; aired: AiredRecords },
) {
  const { data, texts, recorder, recordings, aired } = parts;
  /** Whether a session was begun by a release that kept no aired record. */
  const predatesRecord = (id: number | undefined) => id !== undefined && id < aired.since;

  async function describeSession(ids: number[], index: number) {
    const pageLangs = await recorder.listLanguages(texts, ids[index]);
    const listLanguages = (page: PageId) => [
      ...new Set(pageLangs.filter((each) => each.page === page).map(({ lang }) => lang)),
    ];
    return {
      languages: { 1: listLanguages(1), 2: listLanguages(2) },
      predatesRecord: predatesRecord(ids[index]) || undefined,
      recordings: recordings.listBetween(...findSessionSpan(ids, index)).map(({ name, segments }) => ({
        name,
        startedAt: new Date(segments[0]?.from ?? 0).toISOString(),
      })),
    };
  }

  app.get('/transcripts', async (request) => {
    const ids = await recorder.readSessionIds();
    const sessions = await Promise.all(
      ids.map(async (id, index) => ({
        id: String(id),
        startedAt: new Date(id).toISOString(),
        ...(await describeSession(ids, index)),
      })),
    );
    return request.json({
      sessions: sessions.reverse(),
      current: await describeSession(ids, Math.max(0, ids.length - 1)),
      splitsUnseen: recordings.splitsUnseen() || undefined,
    });
  });

  app.post('/transcripts', async (request) => {
    await recorder.startSession(texts);
    return request.json(SUCCESS);
  });

  /** Chooses which sessions to read, the clock that times them, and the file's name. */
  async function planFile(pageLang: PageLanguage, isAired: boolean, query: Record<string, string>) {
    const { session, recording, offset } = query;
    const offsetMs = toOffsetMs(offset);
    const ids = await recorder.readSessionIds();
    const index = session === undefined ? Math.max(0, ids.length - 1) : ids.map(String).indexOf(session);
    if (index < 0) throw new Refusal(404, `La séance « ${session} » n’existe pas.`);
    const id = ids[index];
    const name = nameSessionFile(id, index + 1, pageLang, isAired && !predatesRecord(id));
    if (recording === undefined) {
      const clock = createSessionClock(id === undefined ? null : await recorder.readZero(id), offsetMs);
      return { ids: ids.slice(index, index + 1), clock, name };
    }

    if (!/^[1-9]\d*$/.test(recording))
      throw new Refusal(400, `« recording » attend un numéro à partir de 1, pas « ${recording} ».`);
    const video = recordings.listBetween(...findSessionSpan(ids, index))[Number(recording) - 1];
    if (!video) throw new Refusal(404, `Cette séance n’a pas d’enregistrement nº ${recording}.`);
    // « Nouvelle séance » may have been pressed while OBS was recording.
    const overlapsVideo = (_id: number, position: number) => {
      const [from, to] = findSessionSpan(ids, position);
      return video.segments.some((segment) => segment.from - offsetMs < to && segment.to - offsetMs >= from);
    };
    return {
      ids: ids.filter(overlapsVideo),
      clock: createRecordingClock(video.segments, offsetMs),
      name: video.name ? nameRecordingFile(video.name, pageLang) : `${name}-enregistrement${recording}`,
    };
  }

  async function readSaidLines(pageLang: PageLanguage, ids: number[]): Promise<Batches> {
    const corrector = createCorrector(data.onAir(pageLang.page).show);
    return correctBatches(readSaid(await recorder.read(texts, pageLang, ids)), corrector);
  }

  /** Where an earlier release kept no aired record, what was said stands in. A word masked since is masked too. */
  async function readAiredLines(pageLang: PageLanguage, ids: number[]): Promise<Batches> {
    const earlier = ids.some(predatesRecord) ? await readSaidLines(pageLang, ids.filter(predatesRecord)) : [];
    async function* readBatches() {
      for await (const batch of earlier) yield batch.filter(({ time }) => time < aired.since);
      yield* aired.read(pageLang, ids);
    }
    return correctBatches(readBatches(), createCorrector({ masked: data.onAir(pageLang.page).show.masked }));
  }

  app.get('/transcript', async (request) => {
    const { format: extension = 'srt', ...query } = request.req.query();
    const page = toPage(query.page);
    const isAired = toIsAired(query.aired);
    const lang = query.lang === undefined ? data.onAir(page).currentLang : toLanguage(query.lang);
    const format = FORMATS.get(extension);
    if (!format)
      throw new Refusal(400, `Le format « ${extension} » est inconnu : choisissez srt, vtt ou txt.`);

    await texts.scanFolder();
    await texts.findPagePair(page, lang)?.refresh();
    if (isAired) await aired.flush();
    const { ids, clock, name } = await planFile({ page, lang }, isAired, query);
    const readLines = isAired ? readAiredLines : readSaidLines;
    const lines = await readLines({ page, lang }, ids);
    const headers = {
      'Content-Type': `${format.type}; charset=utf-8`,
      'Content-Disposition': formatDisposition(`${name}.${extension}`),
    };
    return answerStream(request, headers, () =>
      Readable.from(writeSubtitles(lines, clock, format), { objectMode: false }),
    );
  });
}
