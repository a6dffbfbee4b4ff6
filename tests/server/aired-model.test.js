// Seeded shows on the built server, against the table of what reaches each output (docs/show.md).
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { applyVersionChange } from '../../shared/outputs/audience/protocol.ts';
import { later } from '../support/cleanup.js';
import { startObsMock } from '../support/obs-mock.js';
import { scriptOf } from '../support/script.js';
import { startServer } from '../support/server.js';
import { seeded } from '../support/writers.js';

const LANGUAGES = ['en', 'fr', 'es'];
const CUES = 40;
const STEPS = 40;
/** A cue that leaves sooner is in no file. */
const CUE_MS = 200;

const wordLine = (lang, name) => `${name[0].toUpperCase()}${name.slice(1)} ${lang} here.`;
const nameLines = (text) => Array.from(text.matchAll(/\b(?:line|cue)\d+/gi), ([name]) => name.toLowerCase());

/** A phone that is there from the start, and comes back after each restart. */
function keepPhone(port, lang) {
  const phone = { seen: new Set(), lines: [] };
  let socket;
  phone.connect = () => {
    let held;
    socket = new WebSocket(`ws://127.0.0.1:${port}/audience?lang=${lang}`).on('error', () => {});
    socket.on('message', (message) => {
      const change = JSON.parse(message);
      if (!change.lines) return;
      held = applyVersionChange(held, change);
      phone.lines = held.lines.map(({ text }) => text);
      for (const name of nameLines(phone.lines.join())) phone.seen.add(name);
    });
  };
  phone.connect();
  later(() => socket.terminate());
  return phone;
}

async function play(seed) {
  const random = seeded(seed);
  const obs = await startObsMock();
  let server = await startServer();
  obs.streaming = true;
  await server.save({ currentLang: 'en', extras: { pace: 30 }, show: { captions: 'also' } });
  await server.post('/obs', { address: obs.url, password: 'secret' });
  const rows = Array.from({ length: CUES }, (_, at) =>
    LANGUAGES.map((lang) => wordLine(lang, `cue${at + 1}`)),
  );
  expect((await server.post('/script/1', { script: scriptOf(rows, LANGUAGES) })).status).toBe(200);
  const phones = LANGUAGES.map((lang) => keepPhone(server.port, lang));

  /** What the table asks for. `never` has what may not even be glimpsed. */
  const model = { phone: [], file: [], never: [], hidden: false, message: false, cue: 0, isCueUp: false };
  const log = [];
  let count = 0;
  const isCovered = () => model.hidden || model.message || model.isCueUp;
  const control = (action, body) => server.post(`/control/1/${action}`, body);
  async function patchShow(change) {
    const settings = await server.settings();
    await server.save({ ...settings, show: { ...settings.show, ...change(settings.show) } });
  }
  function air(name) {
    model.phone.push(name);
    model.file.push(name);
  }
  async function write(withDraft = false) {
    const name = `line${++count}`;
    for (const lang of LANGUAGES) {
      if (withDraft) await server.post(`/text?lang=${lang}`, { text: `${name} ${lang}`, final: false });
      await server.post(`/text?lang=${lang}`, wordLine(lang, name));
    }
    return name;
  }
  async function remove(name) {
    const previous = (lang) => (name === 'line1' ? [] : [wordLine(lang, `line${name.slice(4) - 1}`)]);
    const nameEdit = (lang) => {
      const anchor = { last: wordLine(lang, name), before: previous(lang), at: 0 };
      return { id: `${name}:${lang}`, lang, text: '', anchor };
    };
    await patchShow(({ edits = [] }) => ({ edits: [...edits, ...LANGUAGES.map(nameEdit)] }));
    for (const list of ['phone', 'file']) model[list] = model[list].filter((each) => each !== name);
  }
  async function clear() {
    await control('clear');
    model.phone = [];
    model.shown = undefined;
  }
  /** The cue that is up airs whenever nothing is over it. */
  async function noteCue() {
    if (!model.shown || model.hidden || model.message) return;
    model.phone = model.phone.filter((name, at) => name !== model.shown || at < model.phone.length - 1);
    air(model.shown);
    await sleep(CUE_MS);
  }
  async function lift(action, field, body) {
    await control(action, body);
    model[field] = false;
    await noteCue();
  }
  async function toggleCover() {
    if (model.hidden) return lift('show', 'hidden');
    if (model.message) return lift('message', 'message', '');
    const field = random.pick(['hidden', 'message']);
    await (field === 'hidden' ? control('hide') : control('message', 'Break'));
    model[field] = true;
  }

  const ACTS = {
    async say() {
      const name = await write(random.pick([true, false]));
      if (isCovered()) model.never.push(name);
      else air(name);
    },
    async caption() {
      if (isCovered()) return;
      air(await write());
      await expect.poll(() => nameLines(obs.captions.join()), log.join()).toContain(model.file.at(-1));
    },
    toggleCover,
    clear,
    async remove() {
      if (count > 0) await remove(`line${count - random.pick([0, Math.min(2, count - 1)])}`);
    },
    async cue() {
      if (model.shown && !model.file.includes(model.shown)) model.never.push(model.shown);
      await control('next');
      Object.assign(model, { isCueUp: true, shown: `cue${++model.cue}` });
      await noteCue();
    },
    async live() {
      await control('live');
      Object.assign(model, { isCueUp: false, shown: undefined, message: false });
    },
    async delay() {
      await patchShow(() => ({ delay: 30 }));
      const name = await write();
      const act = isCovered() ? ACTS.live : random.pick([clear, () => remove(name), undefined]);
      if (act) model.never.push(name);
      else air(name);
      await act?.();
      await patchShow(() => ({ delay: 0 }));
    },
    async restart() {
      // A download waits for the disk, as any change of the settings does.
      await server.get('/transcript?aired=1');
      await server.stop(random.pick(['SIGTERM', 'SIGKILL']));
      server = await server.again();
      for (const phone of phones) phone.connect();
    },
  };

  async function expectPhones() {
    for (const [index, lang] of LANGUAGES.entries()) {
      const past = model.phone.map((name) => wordLine(lang, name));
      const expected = model.hidden ? [] : model.message ? ['Break'] : past;
      const late = async () =>
        (await server.get(`/audience?lang=${lang}`)).json.lines.map(({ text }) => text);
      for (const read of [() => phones[index].lines, late])
        await expect.poll(read, { message: log.join(), interval: 5 }).toEqual(expected);
    }
  }

  const names = [...Object.keys(ACTS), 'say', 'say', 'say', 'toggleCover', 'toggleCover', 'live'];
  for (let step = 0; step < STEPS; step++) {
    log.push(random.pick(names));
    await ACTS[log.at(-1)]();
    await expectPhones();
  }

  for (const lang of LANGUAGES) {
    const { text } = await server.get(`/transcript?aired=1&format=txt&lang=${lang}`);
    expect(text, log.join()).toBe(model.file.map((name) => `${wordLine(lang, name)}\n`).join(''));
  }
  const glimpsed = [...phones.flatMap(({ seen }) => [...seen]), ...nameLines(obs.captions.join())];
  expect(
    glimpsed.filter((name) => model.never.includes(name)),
    log.join(),
  ).toEqual([]);
}

test.each([1, 2])('the phones, the captions and the aired file agree with the table: seed %i', play);

const seeds = Array.from({ length: Number(process.env.SURTITRE_SEEDS ?? 30) }, (_, at) => at + 3);
test.each(seeds)('and with seed %i', { tags: ['long'] }, play);
