import { expect, test } from 'vitest';
import { createValue } from '../observable';
import { ALWAYS, createSender } from './sender';

test('a sender that takes over leaves out the row that the other had sent', async () => {
  const [sent, told] = [[], []];
  const obs = {
    state: createValue('connected'),
    on: () => () => {},
    async call(_name, data) {
      if (data) sent.push(data.captionText);
      return { outputActive: true };
    },
  };
  const relay = { heard: () => 'Deux.', tell: (text) => told.push(text) };
  const captions = createValue({ text: 'Deux.\nTrois.', at: 0 });
  const stop = createSender(obs, captions, ALWAYS, relay).state.subscribe(() => {});
  await expect.poll(() => sent).toEqual(['Trois.']);
  expect(told).toEqual(['Deux.\nTrois.']);
  stop();
});
