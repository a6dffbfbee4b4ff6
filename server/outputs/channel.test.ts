import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { createValue } from '../../shared/base/observable';
import { applyVersionChange } from '../../shared/outputs/audience/protocol';
import { openChannel } from './channel';

function hall(lang, count) {
  const contentOf = (text) => ({ lang, languages: [lang], lines: [{ id: '1', text, rightToLeft: false }] });
  const content = createValue(contentOf(''));
  const channel = openChannel(content);
  const phones = [];
  function join() {
    const messages = [];
    phones.push(messages);
    channel.add({ bufferedAmount: 0, on() {}, send: (message) => messages.push(JSON.parse(message)) });
  }
  for (let index = 0; index < count; index++) join();
  return {
    join,
    say: (text) => content.set(contentOf(text)),
    sent: () => phones.flat().length,
    shown: () => phones.map((messages) => messages.reduce(applyVersionChange, undefined)?.lines[0].text),
  };
}

test('a turn of the event loop serves four phones at most, however many languages change', async () => {
  const halls = ['fr', 'es', 'en', 'de', 'it'].map((lang) => hall(lang, 100));
  const sent = () => halls.reduce((sum, each) => sum + each.sent(), 0);
  const totals = [sent()];
  for (const each of halls) each.say('Bonjour');
  for (let turn = 0; turn < 200; turn++) {
    await nextTurn();
    totals.push(sent());
  }
  expect(Math.max(...totals.slice(1).map((total, turn) => total - totals[turn]))).toBe(4);
  expect(halls.flatMap((each) => each.shown())).toEqual(Array(500).fill('Bonjour'));
});

test('a language that never stops holds no other back, and a phone may join at any turn', async () => {
  const [busy, quiet] = [hall('fr', 20), hall('es', 20)];
  for (let turn = 0; turn < 30; turn++) {
    busy.say(`mot ${turn}`);
    if (turn === 1) quiet.say('Hola');
    busy.join();
    quiet.join();
    await nextTurn();
  }
  expect(quiet.shown()).toEqual(Array(50).fill('Hola'));
  await expect.poll(busy.shown).toEqual(Array(50).fill('mot 29'));
});

test('a content that changes as it starts logs nothing, and is the first version', async () => {
  const errors = vi.spyOn(console, 'error');
  const lines = [{ id: '1', text: 'Bonjour', rightToLeft: false }];
  const content = createValue({}, (set) => {
    set({ lang: 'fr', languages: ['fr'], lines });
    return () => {};
  });
  const channel = openChannel(content);
  await nextTurn();
  expect([channel.changeSince().lines, errors.mock.calls]).toEqual([lines, []]);
});
