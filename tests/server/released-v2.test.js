// A data folder that the second release wrote opens whole.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, goOn, serverFolders } from '../support/released-v2.js';
import { startServer } from '../support/server.js';

const stored = (name) => fixture(`server/data/${name}.json`).data;

/** What the release answered, just before it was stopped. */
const { listed, transcripts } = fixture('server/answers.json');
const [CURRENT] = listed.sessions.map(({ id }) => id);
const released = (query) => transcripts[`/transcript?session=${CURRENT}&${query}`];

const expectText = (server, query, text) =>
  expect.poll(async () => (await server.get(`/transcript?${query}`)).text, { message: query }).toBe(text);

test('the settings, the presets, the token and the OBS login are as they were stored', async () => {
  const { obs, ...folders } = await serverFolders();
  // The kept token only serves beyond loopback.
  const server = await startServer({ ...folders, args: ['--host', '0.0.0.0'] });
  for (const page of [1, 2]) {
    // The other fields of `show` are internal: the tests below check what they do.
    const { show, ...look } = stored(`settings-${page}`);
    const served = await server.settings(page);
    expect(served).toMatchObject(look);
    for (const list of ['glossary', 'masked']) expect(served.show[list]).toEqual(show[list]);
  }
  const { json } = await server.get(`/load-vmixsubtitle-preset/${encodeURIComponent('Soirée 🎬')}`);
  expect(json.settings).toEqual(stored('presets')[0].settings);
  expect(server.stdout).toContain(`dock.html?token=${stored('token')}\n`);
  // OBS takes requests only from who has its password.
  await expect.poll(() => obs.requests).toContain('GetRecordStatus');
  expect(server.stderr).toBe('');
});

test('both sessions and their recordings give the files that the release gave', async () => {
  const server = await startServer(await serverFolders());
  const { sessions } = (await server.get('/transcripts')).json;
  expect(sessions).toMatchObject(listed.sessions);
  for (const [path, text] of Object.entries(transcripts)) {
    // The French draft and the German cue were still on air: their times were not settled.
    const wasOpen = path.includes(CURRENT) && /lang=(fr|de)/.test(path);
    const settled = (file) => (wasOpen ? file.replace(/\S+ --> \S+/g, '') : file);
    expect(settled((await server.get(path)).text), path).toBe(settled(text));
  }
});

test.each(['after', 'before'])(
  'a removed draft that ends %s the start stays out of the transcript, and each other line is there once',
  async (when) => {
    const folders = await serverFolders();
    const files = {
      write: (name, text) => writeFileSync(join(folders.texts, name), text),
      append: (name, text) => appendFileSync(join(folders.texts, name), text),
    };
    const [english, french] = ['en', 'fr'].map((lang) => `page=1&lang=${lang}&format=txt`);
    if (when === 'before') goOn(files);
    const server = await startServer(folders);
    if (when === 'after') {
      for (const query of [english, french]) await expectText(server, query, released(query));
      goOn(files);
    }
    await expectText(server, english, `${released(english)}Thank you all.\n`);
    // « Effacer » only acts on the air.
    await expectText(server, french, 'Ceci est un essai de micro.\nNous avons vendu 25.\nMerci à tous.\n');
  },
);

test('each script goes on from its place', async () => {
  const server = await startServer(await serverFolders());
  for (const page of [1, 2]) expect((await server.post(`/control/${page}/next`)).status).toBe(200);
  await expectText(server, 'page=2&lang=de&format=txt', 'Erster Akt.\nZweiter Akt.\nDritter Akt.\n');
  // « Nouvelle séance » had wound this one back.
  const english = 'page=1&lang=en&format=txt';
  await expectText(server, english, `${released(english)}The gala opens.\n`);
});
