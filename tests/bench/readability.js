// How much of a real talk the built overlay lets be read, in the two rows of « Télévision ».
import { setTimeout as sleep } from 'node:timers/promises';
import { click } from '../support/dock.js';
import { onServer } from '../support/setups.js';
import { loadScorer, playTalk, readTalk, TALK_WRITERS } from '../support/talk.js';
import { now } from './timing.js';

/** Time for the last words to be shown and read. */
const AFTER_MS = 20_000;
const DISPLAYS = { 'newest text': { pace: 0, drafts: 'live' }, paced: {} };

/** Runs in the page: notes the visible text at each frame that changes it. */
function filmScreen() {
  window.film = [];
  const shoot = () => {
    // biome-ignore lint/performance/useDomNodeTextContent: rows that have scrolled away must not count
    const text = document.querySelector('[data-subtitles]').innerText;
    if (text !== window.film.at(-1)?.text)
      window.film.push({ ms: performance.timeOrigin + performance.now(), text });
  };
  new MutationObserver(() => requestAnimationFrame(shoot)).observe(document.body, {
    subtree: true,
    childList: true,
  });
}

async function prepare(extras) {
  const setup = await onServer();
  const dock = await setup.dock();
  await click(dock, 'Télévision');
  let template;
  while (!template?.extras) template = (await setup.server.get('/get-vmixsubtitle-settings1')).json;
  await dock.close();
  await setup.store({ ...template, extras: { ...template.extras, ...extras } });
  const page = await setup.overlay('overlay1.html', { width: 1280, height: 720 });
  await page.waitForSelector('[data-subtitles]', { state: 'attached' });
  await page.evaluate(filmScreen);
  return { setup, page };
}

/** The four runs go side by side, in real time. */
export async function readability(corpus) {
  const score = await loadScorer(corpus);
  const runs = [];
  for (const [writer, stepsOf] of Object.entries(TALK_WRITERS))
    for (const [display, extras] of Object.entries(DISPLAYS))
      runs.push({ writer, display, talk: stepsOf(readTalk(corpus)), ...(await prepare(extras)) });

  const zero = now();
  await Promise.all(runs.map(({ setup, talk }) => playTalk(setup, talk)));
  await sleep(AFTER_MS);
  const endMs = now() - zero;
  return Promise.all(
    runs.map(async ({ writer, display, talk, page }) => {
      const film = (await page.evaluate('film')).map(({ ms, text }) => ({ ms: ms - zero, text }));
      return { writer, display, figures: score(talk, film, endMs) };
    }),
  );
}
