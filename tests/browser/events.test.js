// Companion without the server: OBS fires a `surtitre` event in every browser source.
import { expect, test } from 'vitest';
import { expectTab, jsonOf } from '../support/dock.js';
import { expectLines, recordScreen, untilDrawn } from '../support/screen.js';
import { HISTORY, inObs } from '../support/setups.js';

const emit = (pages, ...details) =>
  Promise.all(
    pages.map((page) =>
      page.evaluate((details) => {
        for (const detail of details) dispatchEvent(new CustomEvent('surtitre', { detail }));
      }, details),
    ),
  );

async function onAir() {
  const setup = await inObs();
  setup.write(HISTORY, 'One.\n');
  const page = await setup.overlay();
  await expectLines(page, ['One.']);
  return { ...setup, page };
}

test('three overlays obey the same events, store them, and change nothing else', async () => {
  const { page, overlay, store, dock: open } = await onAir();
  await store({ color: 'red', mine: 1 });
  const pages = [page, await overlay(), await overlay('overlay2.html')];
  for (const each of pages) await untilDrawn(each);
  const dock = await open();

  await emit(pages, { page: 1, action: 'hide' }, { page: '1', action: 'raise' });
  await expectTab(dock, /masqué/);
  await expect.poll(() => jsonOf(dock)).toMatchObject({ color: 'red', mine: 1, show: { raised: true } });
  await page.reload();
  await page.waitForSelector('.stage', { state: 'attached' });
  await expectLines(page, []);

  await emit(pages, { page: 1, action: 'lower' }, { page: 1, action: 'show' });
  await expectLines(page, ['One.']);
  await expect.poll(() => jsonOf(dock)).not.toHaveProperty('show');
  expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
});

test('a clear holds in every language and across a reload, and spares what comes next', async () => {
  const { page, overlay, write, append } = await onAir();
  write('historical-subtitles-fr.txt', 'Un.\n');
  const other = await overlay();
  await expectLines(other, ['One.']);
  await emit([page, other], { page: 1, action: 'hide' });
  await expectLines(page, []);
  const states = await recordScreen(page);
  await emit([page, other], { page: 1, action: 'clear' }, { page: 1, action: 'show' });
  const stored = () => page.evaluate(() => JSON.parse(localStorage['surtitre:settings:1']).data);
  await expect.poll(async () => (await stored()).show.cleared.marks.fr?.last).toBe('Un.');

  append(HISTORY, 'Two.\n');
  append('historical-subtitles-fr.txt', 'Deux.\n');
  for (const each of [page, other]) await expectLines(each, ['Two.']);
  expect(await states()).toEqual(['', 'Two.']);
  await other.reload();
  await expectLines(other, ['Two.']);
  await page.evaluate(
    (data) => localStorage.setItem('surtitre:settings:1', JSON.stringify({ version: 1, data })),
    { ...(await stored()), currentLang: 'fr' },
  );
  await expectLines(other, ['Deux.']);
});
