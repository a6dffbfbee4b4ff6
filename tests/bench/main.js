// `npm run bench [part…]`: measures the built dist/ beside two baselines. See docs/performance.md.
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { closeChromium } from '../support/browser.js';
import { cleanUp } from '../support/cleanup.js';
import { findChromium } from '../support/find-chromium.js';
import { ROOT } from '../support/hosts.js';
import { inObs, onServer } from '../support/setups.js';
import { missedTargets, READABILITY_TARGETS } from '../support/talk.js';
import { hall } from './audience.js';
import { browserCost, PAGES } from './cost.js';
import { sliderStep } from './dock.js';
import { downloadTimes } from './download.js';
import { postedLineCost } from './edits.js';
import * as latency from './latency.js';
import { endurance, fiftySockets } from './load.js';
import { compareUpdates, listLooks } from './looks.js';
import { readability } from './readability.js';
import { readerCosts } from './reader.js';
import { editLatency, playError, pressLatency } from './script.js';
import { sessionCosts } from './transcript.js';

const FRAME_MS = 17;
const EIGHT_HOURS = 8000;
const SETUPS = Object.entries({ 'OBS alone': inObs, server: onServer });

const measure = (run) => run().finally(cleanUp).finally(closeChromium);
const ms = ({ median, p95 }) => `median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`;
const times = (ratio) => `${ratio.toFixed(2)}×`;

function report(name, figure, met) {
  console.log(`${name.padEnd(48)}${met === undefined ? '      ' : met ? 'met   ' : 'MISSED'}  ${figure}`);
  if (met === false) process.exitCode = 1;
}

const PARTS = {
  async server() {
    const floor = await measure(latency.floor);
    report('floor', ms(floor));
    const glossary = Array.from({ length: 2000 }, (_, index) => ({
      from: `nom ${index}`,
      to: `Nom ${index}`,
    }));
    const busy = { show: { glossary }, extras: { rollUp: true, clearAfter: 30 }, highlight: true };
    for (const [name, run] of Object.entries({
      'server, file write': latency.serverFile,
      'server, file write, with a pace': latency.serverPaced,
      'server, POST /text': latency.serverPost,
      'server, settings change': latency.serverSettings,
      'server, file write, 2,000 glossary entries': () => latency.serverFile({ settings: busy }),
    })) {
      const result = await measure(run);
      const [median, p95] = [result.median - floor.median, result.p95 - floor.median];
      report(
        name,
        `${ms(result)} (floor + ${(median / FRAME_MS).toFixed(2)} and ${(p95 / FRAME_MS).toFixed(2)} frames)`,
        median <= FRAME_MS && p95 <= 2 * FRAME_MS,
      );
    }
  },

  async inputs() {
    const posted = await measure(latency.serverPost);
    report('POST /text', ms(posted));
    for (const [name, run] of Object.entries({
      'a piped line': latency.serverPipe,
      'a typed word': latency.serverTyped,
    })) {
      const result = await measure(run);
      const frames = (result.median - posted.median) / FRAME_MS;
      report(name, `${ms(result)} (POST /text + ${frames.toFixed(2)} frames)`, frames <= 1);
    }
  },

  async disk() {
    const poll = await measure(latency.specificationPoll);
    report('1 s poll', ms(poll));
    const against = (name, result) =>
      report(
        name,
        `${ms(result)} (${times(poll.median / result.median)} better)`,
        poll.median / result.median >= 6,
      );
    const growing = await measure(() => latency.diskGrowing(20));
    against('OBS alone, current line grows', growing);
    against('OBS alone, current line replaced', await measure(latency.diskReplaced));
    for (const [name, silence] of Object.entries({
      '2 s': { samples: 21, pause: 2240, period: 160 },
      '30 s': { samples: 9, warmUp: 1, pause: 31_000, period: 263 },
    }))
      report(
        `OBS alone, first line after ${name} of silence`,
        ms(await measure(() => latency.diskReplaced(silence))),
      );
    against('OBS alone, history', await measure(() => latency.diskHistory(20)));
    for (const [hours, limit] of [
      [8, 1.5],
      [80, 2],
    ]) {
      const result = await measure(() => latency.diskGrowing(hours * 1000));
      const ratio = result.median / growing.median;
      report(
        `OBS alone, line grows, ${hours}-hour history`,
        `${ms(result)} (${times(ratio)} the short one)`,
        ratio <= limit,
      );
    }
    const long = await measure(() => latency.diskHistory(EIGHT_HOURS, { samples: 25, period: 700 }));
    report('OBS alone, write to the 8-hour history', ms(long), long.p95 <= 1000);
    const settings = await measure(latency.browserSettings);
    report('OBS alone, settings change', ms(settings), settings.p95 < 100);
  },

  async dock() {
    for (const [name, start] of SETUPS) {
      const [bare, long] = [
        await measure(() => sliderStep(start, 0)),
        await measure(() => sliderStep(start, 2000)),
      ];
      for (const [key, what] of [
        ['frame', 'to its frame'],
        ['work', 'main thread'],
      ])
        report(
          `${name}, slider step, ${what}`,
          `${bare[key].toFixed(1)} ms; with 2,000 entries ${long[key].toFixed(1)} ms (${times(long[key] / bare[key])})`,
          long[key] / bare[key] <= 2,
        );
    }
  },

  async script() {
    for (const [name, start] of SETUPS) {
      const [few, many] = [
        await measure(() => pressLatency(start, 5)),
        await measure(() => pressLatency(start, 5000)),
      ];
      report(`${name}, a setting, from the dock`, ms(few.setting));
      for (const [count, { cue }] of [
        ['5', few],
        ['5,000', many],
      ]) {
        const ratio = cue.median / few.setting.median;
        report(`${name}, a cue among ${count}`, `${ms(cue)} (${times(ratio)} a setting)`, ratio <= 1.5);
      }
      const error = await measure(() => playError(start));
      report(
        `${name}, timed cues an hour in, error`,
        `${ms(error)}, at most ${error.most.toFixed(1)} ms`,
        error.most <= 100,
      );
    }
  },

  async edits() {
    const [none, forty] = [await measure(() => postedLineCost(0)), await measure(() => postedLineCost(40))];
    const ratio = forty.median / none.median;
    report('a posted line, no edits', ms(none));
    report('a posted line, 40 edits', `${ms(forty)} (${times(ratio)})`, ratio <= 1.5);
  },

  async idle() {
    const percent = ({ share }) => `${share.toFixed(1)} %`;
    for (const [name, open] of Object.entries({
      'a bare page': PAGES.bare,
      pushed: () => PAGES.pushed(EIGHT_HOURS),
      'pushed, with a pace': () => PAGES.pushed(EIGHT_HOURS, { extras: { pace: 20, drafts: 'steady' } }),
      disk: () => PAGES.onDisk(20),
      'disk, 8-hour history': () => PAGES.onDisk(EIGHT_HOURS),
    })) {
      const { pausing, resting, update } = await measure(() => browserCost(open));
      report(
        `whole browser, ${name}`,
        `${update.toFixed(1)} ms an update; pause ${percent(pausing)}; at rest ${percent(resting)}, ${resting.reads.toFixed(1)} reads/s`,
        resting.reads > 0 ? resting.reads <= 5 : undefined,
      );
    }
  },

  async looks() {
    for (const [name, look] of await listLooks()) {
      const { overlay, bare, sliding } = await measure(() => compareUpdates(look));
      const against = (cost) =>
        `${overlay.toFixed(1)} ms against ${cost.toFixed(1)} ms (${times(overlay / cost)})`;
      report(`an update, ${name}`, against(sliding ?? bare), overlay / (sliding ?? bare) <= 1.5);
      if (sliding) report('  beside a bare page that does not slide', against(bare));
    }
  },

  async memory() {
    const { warm, end } = await measure(endurance);
    report('20,000 updates, DOM nodes', `${warm.nodes} → ${end.nodes}`, end.nodes <= warm.nodes);
    for (const name of ['pageHeap', 'serverHeap', 'serverRss']) {
      const [from, to] = [warm, end].map((sizes) => (sizes[name] / 1e6).toFixed(1));
      report(
        `20,000 updates, ${name}`,
        `${from} → ${to} MB (${times(end[name] / warm[name])})`,
        end[name] / warm[name] < 1.15,
      );
    }
  },

  async fifty() {
    const delivered = (result) => `${ms(result)}, ${result.missedLast} missed the last update`;
    const met = (result) => result.missedLast === 0 && result.p95 < 50;
    const sockets = await measure(fiftySockets);
    report('50 push clients', delivered(sockets), met(sockets));
  },

  async audience() {
    const { alone, meanwhile, readers, missedLast, bytes } = await measure(() => hall(2000));
    report(
      '2,000 readers',
      `${ms(readers)}, ${missedLast} missed the last line, ${bytes.toFixed(0)} bytes an update`,
      missedLast === 0 && readers.p95 <= 250,
    );
    report('an overlay with no reader', ms(alone));
    const [median, p95] = ['median', 'p95'].map((key) => (meanwhile[key] - alone[key]) / FRAME_MS);
    report(
      'an overlay beside 2,000 readers',
      `${ms(meanwhile)} (+ ${median.toFixed(2)} and ${p95.toFixed(2)} frames)`,
      Math.max(median, p95) <= 2,
    );
  },

  async transcript() {
    const [empty, long] = [
      await measure(() => sessionCosts(0)),
      await measure(() => sessionCosts(10 * EIGHT_HOURS)),
    ];
    report('five 80-hour files appear, longest pause', `${long.reading.toFixed(1)} ms`);
    for (const [name, key] of [
      ['80 hours being recorded, longest pause', 'recording'],
      ['80-hour transcripts, longest pause', 'building'],
    ])
      report(
        name,
        `${long[key].toFixed(1)} ms (empty session: ${empty[key].toFixed(1)} ms)`,
        long[key] <= 50,
      );
    for (const [name, key] of [
      ['80-hour session, resident at the start', 'atStart'],
      ['80-hour transcripts, resident at most', 'peak'],
    ]) {
      const ratio = long[key] / empty[key];
      report(name, `${(long[key] / 1e6).toFixed(0)} MB (${times(ratio)} an empty session)`, ratio <= 1.5);
    }
  },

  async cueEdit() {
    for (const [name, start] of SETUPS) {
      const few = await measure(() => editLatency(start, 50));
      const many = await measure(() => editLatency(start, 5000));
      const ratio = many.median / few.median;
      report(`${name}: an edit among 50 cues`, ms(few));
      report(`${name}: among 5,000`, `${ms(many)} (${times(ratio)})`, ratio <= 2);
    }
  },

  async download() {
    const short = await measure(() => downloadTimes(EIGHT_HOURS));
    const long = await measure(() => downloadTimes(10 * EIGHT_HOURS));
    for (const kind of ['full', 'aired']) {
      const ratio = long[kind] / short[kind];
      const figure = `${short[kind].toFixed(0)} ms, then ${long[kind].toFixed(0)} ms (${times(ratio)})`;
      report(`${kind} file, 8 then 80 hours`, figure, ratio <= 12);
    }
  },

  async readability() {
    const corpus = process.env.SURTITRE_CORPUS ?? join(ROOT, '../shared/data');
    if (!existsSync(corpus))
      return report('readability', 'skipped: SURTITRE_CORPUS must name the folder of the public files');
    for (const { writer, display, figures } of await measure(() => readability(corpus))) {
      const { shown, read, rewritten, lag, lag95 } = figures;
      report(
        `${writer}, ${display}`,
        `shown ${shown} %, read ${read} %, rewritten ${rewritten}, lag ${lag} / ${lag95} s`,
        display === 'paced' ? missedTargets(figures, READABILITY_TARGETS[writer]).length === 0 : undefined,
      );
    }
  },

  async reader() {
    const { tail, ...files } = await readerCosts();
    report('reader, 64 KiB of lines', `${tail.toFixed(1)} ms`);
    for (const [name, cost] of Object.entries(files))
      report(`reader, ${name}`, `${times(cost / tail)} that`, cost / tail < 1.5);
  },
};

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`No part "${unknown}": choose among ${Object.keys(PARTS).join(', ')}.`);
process.env.CHROME_PATH = findChromium();
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[part]();
