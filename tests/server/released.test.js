// A data folder that version 1 wrote opens whole.
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cleanup.js';
import { ROOT } from '../support/hosts.js';
import { startServer } from '../support/server.js';

const FIXTURE = join(ROOT, 'tests/fixtures/v1/server');
const read = (name) => JSON.parse(readFileSync(join(FIXTURE, name), 'utf8'));
const stored = (name) => read(`data/${name}.json`).data;

/** What the release answered, just before the crash. */
const { sessions, transcripts } = read('answers.json');
const [CURRENT, EARLIER] = sessions.map(({ id }) => id);
/** The transcript whose last record is torn. */
const TORN = `/transcript?session=${CURRENT}&page=1&lang=en&`;

// This one ends with a burst, to which the release gave cues of 0.4 s. Its text is the same, at reading speed.
const SPREAD = ['01,400', '02,900', '03,027', '08,837', '10,727', '12,827', '14,327', '15,827'];
for (const [format, comma] of Object.entries({ srt: ',', vtt: '.' })) {
  const path = `/transcript?session=${CURRENT}&page=1&lang=fr&format=${format}`;
  const times = [0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7].map((index) => SPREAD[index].replace(',', comma));
  transcripts[path] = transcripts[path].replace(/\d\d[,.]\d{3}/g, () => times.shift());
}

function copyFixture() {
  const folder = tempFolder();
  cpSync(FIXTURE, folder, { recursive: true });
  return { data: join(folder, 'data'), texts: join(folder, 'texts') };
}

async function expectAsReleased(server, wanted) {
  const paths = Object.keys(transcripts).filter(wanted);
  expect(paths).not.toEqual([]);
  for (const path of paths) expect((await server.get(path)).text, path).toBe(transcripts[path]);
}

test('both pages’ settings and the presets are served as they were stored', async () => {
  const server = await startServer(copyFixture());
  for (const page of [1, 2]) {
    // A clear's shape is internal: the browser tests check what it does.
    const { show, ...look } = stored(`settings-${page}`);
    const { cleared: _cleared, ...rules } = show;
    expect(await server.settings(page)).toMatchObject({ ...look, show: rules });
    expect((await server.settings(page)).show).toHaveProperty('cleared');
  }
  const { presets } = (await server.get('/list-vmixsubtitle-presets')).json;
  expect(presets).toEqual(['Soirée 🎬', 'Salle 2 / balcon']);
  for (const { name, settings } of stored('presets')) {
    const { json } = await server.get(`/load-vmixsubtitle-preset/${encodeURIComponent(name)}`);
    expect(json.settings).toEqual(settings);
  }
  expect(server.stderr).toBe('');
});

test('the kept token is still the one that is printed and accepted', async () => {
  const token = stored('token');
  // The kept token only serves beyond loopback.
  const server = await startServer({ ...copyFixture(), args: ['--host', '0.0.0.0'] });
  expect(server.stdout).toContain(`dock.html?token=${token}\n`);
  const hide = async (headers) =>
    (await server.post('/control/1/hide', undefined, { Origin: 'null', ...headers })).status;
  expect(await hide()).toBe(403);
  expect(await hide({ Authorization: `Bearer ${token}` })).toBe(200);
});

test('both sessions give the SRT, VTT and text that the release gave', async () => {
  const server = await startServer(copyFixture());
  expect((await server.get('/transcripts')).json.sessions).toMatchObject(sessions);
  await expectAsReleased(server, (path) => !path.startsWith(TORN));
});

test('a torn record costs its line’s time, and nothing else', async () => {
  const server = await startServer(copyFixture());
  // That line is timed anew, which may also move the end of the cue before it.
  const untimed = (text) => text.replace(/ --> \S+/g, '').replace(/\n2\n\S+/, '\n2');
  for (const format of ['srt', 'vtt', 'txt']) {
    const path = `${TORN}format=${format}`;
    await expect.poll(async () => untimed((await server.get(path)).text)).toBe(untimed(transcripts[path]));
  }
});

test('the current session goes on, with each old and new line once, across restarts', async () => {
  const folders = copyFixture();
  const additions = [
    [1, 'fr', 'historical-subtitles-fr.txt', 'Merci.\nPendant la panne.\n', 'Nous reprenons.'],
    [1, 'en', 'historical-subtitles-en.txt', 'During the outage.\n', 'We are back.'],
    [2, 'de', 'historical-subtitles-page2-de.txt', 'Während der Störung.\n', 'Es geht weiter.'],
    // One language last spoke in the earlier session, and one never has.
    [2, 'es', 'historical-subtitles-page2-es.txt', 'Durante el corte.\n', 'Seguimos.'],
    [1, 'it', 'historical-subtitles-it.txt', 'Durante il guasto.\n', 'Riprendiamo.'],
  ];
  for (const [, , name, whileDown] of additions) appendFileSync(join(folders.texts, name), whileDown);

  async function expectWhole(server) {
    for (const [page, lang, , whileDown, posted] of additions) {
      const query = `page=${page}&lang=${lang}&format=txt`;
      const old = transcripts[`/transcript?session=${CURRENT}&${query}`] ?? '';
      await expect
        .poll(async () => (await server.get(`/transcript?${query}`)).text, { message: query })
        .toBe(`${old}${whileDown}${posted}\n`);
    }
    expect((await server.get('/transcripts')).json.sessions).toMatchObject(sessions);
    await expectAsReleased(server, (path) => path.includes(EARLIER));
    // The old cues keep their times, but for the last one's end.
    const path = `/transcript?session=${CURRENT}&page=1&lang=fr&format=srt`;
    expect((await server.get(path)).text).toContain(transcripts[path].replace(/ --> \S+\n.*\n\n$/, ''));
  }

  const server = await startServer(folders);
  for (const [page, lang, , , posted] of additions)
    expect((await server.post(`/text?page=${page}&lang=${lang}`, posted)).status).toBe(200);
  await expectWhole(server);
  await server.stop();
  await expectWhole(await server.again());
});
