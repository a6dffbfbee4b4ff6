// A real talk, with all its recogniser's drafts (from ELITR's SLTev, MIT), cleared at random moments.
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { readTalk } from '../../../tests/support/talk.js';
import { seeded } from '../../../tests/support/writers.js';
import { listWordKeys } from '../../lines/words';
import { cleanLine } from '../../text/files/clean';

const corpus = process.env.SURTITRE_CORPUS;
const SEEDS = Number(process.env.SURTITRE_TALK_SEEDS ?? 1);

onFakeClock();

/** Resolves to the show, and to each clear with the frames that followed it up to the next. */
async function replay(setup, talk, seed) {
  const show = startShow(setup);
  await show.store({ lineClamp: 200 });
  show.open();
  await wait(500);
  const zero = performance.now();
  const now = () => performance.now() - zero;
  const written = [];
  for (const { ms, final, open } of talk) {
    setTimeout(() => {
      if (final.length > 0) show.append(`${final.join('\n')}\n`);
      show.write('current', open.join('\n'));
      written.push({ final: final.map(cleanLine), open: open.map(cleanLine) });
    }, ms);
  }
  const random = seeded(seed);
  const clears = [];
  // Until the first final line, nothing says that this writer's drafts are drafts.
  for (let ms = 15_000; seed > 0 && ms < talk.at(-1).ms; ms += random.between(15_000, 45_000)) {
    await wait(ms - now());
    const clear = { ms, step: written.length, pressedAt: show.frames.length };
    await show.clear();
    clears.push({ ...clear, firstFrame: show.frames.length });
  }
  await wait(talk.at(-1).ms + 5000 - now());
  const followed = clears.map((clear, index) => ({
    ...clear,
    next: clears[index + 1]?.step ?? written.length,
    frames: show.frames.slice(clear.firstFrame, clears[index + 1]?.pressedAt),
  }));
  return { show, written, clears: followed };
}

/** Runs of four words, which tell one passage from another. */
function runsOf(lines) {
  return lines.flatMap((line) => {
    const keys = listWordKeys(line);
    return keys.slice(3).map((_, start) => keys.slice(start, start + 4).join(' '));
  });
}

// A website is read once a second, and the others far more often.
describe.skipIf(!corpus)('website', () => declareTests(FAKE_SETUPS.website));
describe.skipIf(!corpus).each(['disk', 'server'])('%s', { tags: 'long' }, (name) =>
  declareTests(FAKE_SETUPS[name]),
);

function declareTests(setup) {
  const read = () => readTalk(corpus);
  const finalsOf = (steps) => steps.flatMap(({ final }) => final);

  test('no frame holds a line more often than the files do, and it ends as its final lines', async () => {
    const { show, written } = await replay(setup, read(), 0);
    const finals = finalsOf(written);
    const most = new Map();
    const countsOf = (lines) =>
      lines.reduce((counts, line) => counts.set(line, (counts.get(line) ?? 0) + 1), new Map());
    for (const [index, { open }] of written.entries()) {
      for (const [line, count] of countsOf([...finalsOf(written.slice(0, index + 1)), ...open]))
        most.set(line, Math.max(most.get(line) ?? 0, count));
    }
    const doubles = ({ ids, lines }) =>
      new Set(ids).size < ids.length || [...countsOf(lines)].some(([line, count]) => count > most.get(line));
    expect(show.frames.filter(doubles)).toEqual([]);
    expect(show.screen()).toEqual(finals);
    if (show.transcript) expect(await show.transcript()).toEqual(finals);
  });

  test('what was cleared stays off, and what is begun later shows whole', async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { show, written, clears } = await replay(setup, read(), seed);
      const finals = finalsOf(written);
      for (const { ms, step, next, frames } of clears) {
        const done = finalsOf(written.slice(0, step)).length;
        const { open } = written[step - 1];
        const later = written.slice(step, next);
        // The speaker repeats himself, and the same words are new once the file has been emptied.
        const emptied = later.findIndex((each) => each.open.length === 0);
        const repeated = new Set(
          later.flatMap((each, index) => {
            const lines = [
              ...finalsOf(written.slice(0, step + index + 1)).slice(Math.max(0, done - 1)),
              ...each.open,
            ];
            const runs = runsOf(lines);
            const twice = runs.filter((run, at) => runs.indexOf(run) < at);
            return emptied >= 0 && index > emptied
              ? runs
              : [...twice, ...runsOf(lines.slice(1 + open.length))];
          }),
        );
        const cleared = new Set(runsOf([finals[done - 1], ...open]).filter((run) => !repeated.has(run)));
        const back = frames.flatMap(({ lines }) => runsOf(lines)).filter((run) => cleared.has(run));
        expect.soft([...new Set(back)], `seed ${seed}, cleared at ${ms} ms`).toEqual([]);

        // A draft may split in two, or one that had just vanished may come back.
        const begunLater = finalsOf(written.slice(0, next - 8)).slice(done + open.length + 2);
        const last = frames.at(-1)?.lines ?? [];
        expect
          .soft(
            begunLater.filter((line) => !last.includes(line)),
            `seed ${seed}, cleared at ${ms} ms`,
          )
          .toEqual([]);
      }
      if (show.transcript) expect(await show.transcript()).toEqual(finals);
    }
  });
}

test.skipIf(!corpus)('steady drafts show the first sentences as they stay, before any is final', async () => {
  const talk = readTalk(corpus);
  const show = startShow(FAKE_SETUPS.server);
  await show.store({ extras: { drafts: 'steady' } });
  show.open();
  const start = talk.slice(
    0,
    talk.findIndex(({ final }) => final.length > 0),
  );
  for (const [index, { ms, open }] of start.entries()) {
    await wait(ms - (start[index - 1]?.ms ?? 0));
    show.write('current', open.join('\n'));
  }
  const kept = listWordKeys(start.at(-1).open.join(' '));
  const isRewritten = ({ lines }) => listWordKeys(lines.join(' ')).some((key, at) => key && key !== kept[at]);
  expect(show.screen().length).toBeGreaterThan(1);
  expect(show.frames.filter(isRewritten).map(({ lines }) => lines)).toEqual([]);
});
