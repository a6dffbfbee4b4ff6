import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createValue } from '../../base/observable';
import { createSender } from './sender';

const HANDOVER = 10_000;

/** What a sender does with the caption that stands when its turn comes. */
async function takeOver(heard, caption) {
  const [sent, told] = [[], []];
  const obs = {
    state: createValue('connected'),
    on: () => () => {},
    async call(_name, data) {
      if (data?.captionText !== undefined) sent.push(data.captionText);
      return { outputActive: true };
    },
  };
  const relay = { heard: () => heard.split('\n'), tell: (text) => told.push(text) };
  const { state } = createSender(obs, createValue(caption), createValue(HANDOVER), relay);
  onTestFinished(state.subscribe(() => {}));
  await nextTurn();
  expect(state.get()).toBe('sending');
  return { sent, told };
}

test('a sender that takes over leaves out the row that the other had sent', async () => {
  const { sent, told } = await takeOver('Deux.', { text: 'Deux.\nTrois.', at: HANDOVER + 1 });
  expect(sent).toEqual(['Trois.']);
  expect(told).toEqual(['Deux.\nTrois.']);
});

test.each([
  ['that the other closed without sending', 'Un.', 'Deux.', -300, ['Deux.']],
  ['that clears, which the other had not done', 'Un.', '', -300, ['']],
  ['that only ends like the other’s', 'Vingt et un.', 'un.', -300, ['un.']],
  ['that the other sent', 'Deux.', 'Deux.', -300, []],
  ['that the other sent as its second row', 'Un.\nDeux.', 'Deux.', -300, []],
  ['that the other has already gone past', 'Un.\nDeux.', 'Un.', -700, []],
  ['that the other read sooner, and sent', 'Deux.', 'Deux.', 80, []],
  ['from long before, which the other cut elsewhere', 'Un. Deux.', 'Deux.', -5000, []],
  ['that is said again later', 'Oui.', 'Oui.', 5000, ['Oui.']],
])('at a handover, a caption %s', async (_name, heard, text, after, expected) => {
  expect((await takeOver(heard, { text, at: HANDOVER + after })).sent).toEqual(expected);
});
