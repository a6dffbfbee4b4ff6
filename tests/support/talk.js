// A real talk, with all its recogniser's drafts (from ELITR's SLTev, MIT), and the tool that scores how
// much of it a display let be read. Both are read in place, from the public files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

/** At `ms`, `final` joins the history and the current file holds `open`. */
export const readTalk = (corpus) =>
  readFileSync(join(corpus, 'talks/de.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

export const TALK_WRITERS = {
  'whole sentences': (talk) =>
    talk.filter(({ final }) => final.length > 0).map((step) => ({ ...step, open: [] })),
  drafts: (talk) => talk,
};

/** Resolves to a function that gives the figures of a `film`, the text on screen at each change. */
export async function loadScorer(corpus) {
  const { score, figures } = await import(pathToFileURL(join(corpus, '../tools/readability.mjs')).href);
  return (talk, film, endMs) => figures([score(talk, film, endMs)]);
}

export const READABILITY_TARGETS = {
  'whole sentences': { shown: 99, read: 97, rewritten: 1, lag: 1, lag95: 8 },
  drafts: { shown: 99, read: 97, rewritten: 30, lag: 2.5, lag95: 8 },
};

/** The names of the figures that miss their target. */
export const missedTargets = (figures, target) =>
  Object.keys(target).filter((name) =>
    ['shown', 'read'].includes(name) ? figures[name] < target[name] : figures[name] > target[name],
  );

/** Writes the talk into a set-up's English files, in real time. */
export async function playTalk({ append, write }, talk) {
  const zero = performance.now();
  for (const { ms, final, open } of talk) {
    await sleep(Math.max(0, zero + ms - performance.now()));
    if (final.length > 0) append('historical-subtitles-en.txt', `${final.join('\n')}\n`);
    write('current-subtitle-en.txt', open.join('\n'));
  }
}
