import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { onFakeClock, wait } from '../../../tests/support/fake-browser.js';
import { createFakeObs } from '../../../tests/support/obs-mock.js';
import { createValue } from '../../base/observable';
import { createSender, PERMANENT_TURN } from './sender';

/** In the past, so that every caption is due. */
const HANDOVER = -10_000;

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
  const relay = { listHeardRows: () => heard.split('\n'), tell: (text) => told.push(text) };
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

describe('on a stream', () => {
  onFakeClock();

  async function stream(profile, obsVersion = '31.0.0') {
    const obs = Object.assign(createFakeObs(), { streaming: true, profile, version: { obsVersion } });
    const link = {
      state: createValue('connected'),
      on: () => () => {},
      call: async (...args) => obs.call(...args),
    };
    const captions = createValue({ text: '', at: 0 });
    const { state } = createSender(link, captions, PERMANENT_TURN);
    state.subscribe(() => {});
    await wait(2000);
    const say = (text) => captions.set({ text, at: performance.now() });
    return { state, say, sent: () => obs.captions.filter(Boolean) };
  }

  test('each caption waits out OBS’s Stream Delay', async () => {
    const { say, sent } = await stream({ 'Output/DelayEnable': 'true', 'Output/DelaySec': '10' });
    say('Un.');
    await wait(1500);
    say('Deux.');
    for (const [ms, captions] of [
      [8400, []],
      [200, ['Un.']],
      [1300, ['Un.']],
      [200, ['Un.', 'Deux.']],
    ]) {
      await wait(ms);
      expect(sent()).toEqual(captions);
    }
  });

  test.each([
    [{ 'Output/DelaySec': '20', 'SimpleOutput/StreamEncoder': 'x264' }, '32.0.0', 'sending'],
    [{ 'SimpleOutput/StreamEncoder': 'amd' }, '31.0.0', 'encoder'],
    [{ 'SimpleOutput/StreamEncoder': 'nvenc' }, '31.1.2', 'sending'],
    [{ 'SimpleOutput/StreamEncoder': 'nvenc' }, '32.0.0', 'encoder'],
    [{ 'Output/Mode': 'Advanced', 'AdvOut/Encoder': 'obs_qsv11_v2' }, '31.0.0', 'encoder'],
    [
      { 'Output/Mode': 'Advanced', 'AdvOut/Encoder': 'obs_x264', 'SimpleOutput/StreamEncoder': 'qsv' },
      '31.0.0',
      'sending',
    ],
  ])('with %j on OBS %s, they go out at once as « %s »', async (profile, version, expected) => {
    const { state, say, sent } = await stream(profile, version);
    say('Un.');
    await wait(10);
    expect([state.get(), sent()]).toEqual([expected, ['Un.']]);
  });
});
