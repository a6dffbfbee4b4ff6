// How long a session's two subtitle files take to download, with one line in twenty removed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../support/cleanup.js';
import { startServer } from '../support/server.js';
import { summary } from './timing.js';

const ZERO = Date.UTC(2026, 5, 1, 12);
const REMOVED = 20;
const RUNS = 5;

/** What the server writes in each journal for a line, and then for its removal. */
function describeLine(index) {
  const [time, line] = [ZERO + index * 3600, 1_000_000 + index * 510];
  const text = `Ligne ${index} du discours de ce soir, pour tous.`;
  const [from, to] = [line + 1, line + 9];
  const said = { time, page: 1, lang: 'en', id: `a:${line}` };
  const aired = {
    id: `b:${index}`,
    text,
    said: 'x',
    time,
    clear: '',
    origin: { tracker: 'a', line, from, to },
  };
  const edit = { id: `e${index}`, text: '', line, from, to, said: text, reach: 'sentence' };
  const count = index % REMOVED === 0 ? 2 : 1;
  return {
    said: [
      { ...said, text, places: [from, ...new Array(8).fill(1)] },
      { ...said, text: '', edit },
    ].slice(0, count),
    aired: [aired, { ...aired, isRemoved: true }].slice(0, count),
  };
}

export async function downloadTimes(count) {
  const data = tempFolder();
  const lines = Array.from({ length: count }, (_, index) => describeLine(index));
  function write(folder, name, records) {
    mkdirSync(join(data, folder));
    writeFileSync(join(data, folder, name), records.map((each) => `${JSON.stringify(each)}\n`).join(''));
  }
  write('transcripts', `${ZERO}.jsonl`, [
    { version: 2, zero: ZERO, aired: true },
    ...lines.flatMap(({ said }) => said),
  ]);
  write('aired', `${ZERO}-page1-en.jsonl`, [{ version: 1 }, ...lines.flatMap(({ aired }) => aired)]);
  const server = await startServer({ data });

  async function time(query) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const began = performance.now();
      const { text } = await server.get(`/transcript?lang=en&${query}`);
      times.push(performance.now() - began);
      const cues = text.split(' --> ').length - 1;
      if (cues !== count - count / REMOVED) throw new Error(`${cues} cues for ${count} lines`);
    }
    return summary(times).median;
  }
  return { full: await time(''), aired: await time('aired=1') };
}
