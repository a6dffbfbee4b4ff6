import { expect, test } from 'vitest';
import { onFakeClock, wait } from '../../../tests/support/fake-show.js';
import { createLineSender } from './line-sender';

onFakeClock();

test('after an outage, every final line goes in order, and only the last draft', async () => {
  const received = [];
  let isUp = false;
  const { state, send } = createLineSender(async ({ text }) => {
    if (!isUp) throw new Error('down');
    received.push(text);
  });
  state.subscribe(() => {});
  for (const [surtitreId, text] of [
    ['1', 'o'],
    ['1', 'One.'],
    ['2', 'One.'],
    ['3', 't'],
    ['3', 'three'],
  ]) {
    send({ surtitreId, text, final: text.endsWith('.') });
    await wait(60_000);
  }
  expect(state.get().failure.message).toBe('down');
  isUp = true;
  await wait(1000);
  expect(received).toEqual(['One.', 'One.', 'three']);
  expect(state.get()).toEqual({ waiting: [] });
});
