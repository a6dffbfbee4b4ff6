import { expect, test } from 'vitest';
import { createValue } from '../../../shared/base/observable';
import { onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { watchOtherLanguages } from './other-language';

onFakeClock();

/** Both files have a line at the first read. */
function start() {
  const foundAt = performance.now();
  const textAt = (changedAt) => ({ lines: [{ changedAt }], gone: [], offset: 0, foundAt });
  const feeds = { en: createValue(textAt(foundAt)), fr: createValue(textAt(foundAt)) };
  const other = watchOtherLanguages(feeds.en, [
    ['de', createValue(null)],
    ['fr', feeds.fr],
  ]);
  const seen = [];
  other.subscribe(() => seen.push(other.get()));
  async function write(lang, afterMs) {
    await wait(afterMs);
    feeds[lang].set(textAt(performance.now()));
  }
  return { other, seen, write };
}

test('a language that is written while the page’s is not is arriving, until the page’s comes', async () => {
  const { other, write } = start();
  expect(other.get()).toEqual({ lang: 'fr', isArriving: false });
  for (let step = 0; step < 5; step++) await write('fr', 1000);
  expect(other.get()).toEqual({ lang: 'fr', isArriving: true });
  await write('en', 100);
  expect(other.get().isArriving).toBe(false);
});

test('an original that its translation follows is never offered', async () => {
  const { seen, write } = start();
  for (let step = 0; step < 5; step++) {
    await write('fr', 20_000);
    await write('en', 2000);
  }
  expect(seen.filter(({ isArriving }) => isArriving)).toEqual([]);
});
