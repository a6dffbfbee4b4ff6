// The real talk on a fake clock, in two rows of 43 characters. The benchmark does the same in a browser.
import { expect, test } from 'vitest';
import { onFakeClock, rulerOf, startPaced, wait } from '../../../tests/support/fake-show.js';
import {
  loadScorer,
  missedTargets,
  READABILITY_TARGETS,
  readTalk,
  TALK_WRITERS,
} from '../../../tests/support/talk.js';

const corpus = process.env.SURTITRE_CORPUS;
const score = corpus && (await loadScorer(corpus));

onFakeClock();

test.skipIf(!corpus).each(Object.keys(TALK_WRITERS))('%s can be read', async (writer) => {
  const talk = TALK_WRITERS[writer](readTalk(corpus));
  const show = await startPaced({ pace: 20, drafts: 'steady' }, { ruler: rulerOf({ width: 43 }) });
  const zero = performance.now();
  for (const { ms, final, open } of talk) {
    await wait(zero + ms - performance.now());
    if (final.length > 0) show.append(`${final.join('\n')}\n`);
    show.write('current', open.join('\n'));
  }
  await wait(20_000);
  const film = show.frames.map(({ ms, lines }) => ({ ms: ms - zero, text: lines.join(' ') }));
  const figures = score(talk, film, performance.now() - zero);
  expect(missedTargets(figures, READABILITY_TARGETS[writer]), JSON.stringify(figures)).toEqual([]);
  expect(
    show.frames.filter(
      ({ rows }) => rows.length > 2 || rows.some(({ text, indent }) => indent + text.length > 43),
    ),
  ).toEqual([]);
});
