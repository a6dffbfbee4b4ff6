import { expect, test } from 'vitest';
import { onFakeClock, wait } from '../../tests/support/fake-show.js';
import { createCaptioners } from './captioners';

onFakeClock();

test('fragments extend one line, a retry is ignored, and 3 s of quiet end the line', async () => {
  const lines = new Map();
  const texts = {
    write: async (_page, _lang, { id, text, final }) => lines.set(id, final ? text : `~${text}`),
  };
  const { receive } = createCaptioners(texts, { captionerSeqs: { get: () => [], update: async () => {} } });
  for (const [seq, ...fragments] of [
    [1, 'Bonsoir'],
    [2, 'à tous. Nous'],
    [2, 'à tous. Nous'],
    [3, 'allons'],
    [4],
  ]) {
    await receive(1, 'fr', fragments, seq);
    await wait(1400);
  }
  expect([...lines.values()]).toEqual(['Bonsoir à tous.', '~Nous allons']);
  await wait(300);
  expect([...lines.values()]).toEqual(['Bonsoir à tous.', 'Nous allons']);
});
