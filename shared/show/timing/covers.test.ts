// What is said under a hide, a message or a cue, on the picture and in the aired record.
import { describe, expect, test } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { isInSubtitleFiles } from '../../outputs/aired/record';

onFakeClock();

const HIDE = [{ hideSubtitles: true }, { hideSubtitles: false }];
const MESSAGE = [{ show: { message: 'Pause' } }, { show: { message: undefined } }];

async function start(setup, settings = {}) {
  const show = startShow(setup);
  await show.store(settings);
  show.open();
  const phone = show.openPhone();
  await wait(2000);
  async function say(kind, text) {
    if (kind === 'final') show.append(text);
    show.write('current', kind === 'final' ? '' : text);
    await wait(2000);
  }
  async function under([cover, lift], speak) {
    await show.store(cover);
    await speak();
    await show.store(lift);
    await wait(100);
  }
  const file = () => phone.record.get().lines.flatMap((line) => (isInSubtitleFiles(line) ? line.text : []));
  return { ...show, phone, say, under, file };
}

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test('after a message, the live text resumes with the line in progress, across a reload', async () => {
    const show = await start(setup);
    await show.say('final', 'Before.\n');
    await show.under(MESSAGE, async () => {
      await show.say('final', 'Off mic.\n');
      await show.reload();
      await show.say('draft', 'welcome back');
    });
    await show.say('final', 'Welcome back to all.\n');
    await show.reload();
    await show.shows(['Before.', 'Welcome back to all.']);
    expect(show.phone.texts()).toEqual(['Before.', 'Welcome back to all.']);
    expect(JSON.stringify(show.frames) + show.phone.seen()).not.toContain('Off mic');
  });

  test('after a hide, the picture has its last lines and the record does not', async () => {
    const show = await start(setup);
    await show.say('final', 'Before.\n');
    await show.under(HIDE, () => show.say('final', 'Off mic.\n'));
    await show.say('final', 'After.\n');
    expect([show.screen(), show.file()]).toEqual([
      ['Before.', 'Off mic.', 'After.'],
      ['Before.', 'After.'],
    ]);
  });
});

test('a sentence that stands in a current file is finished, and so is a draft that has stood for long', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.under(MESSAGE, () => show.say('draft', 'Is this thing on?'));
  expect(show.screen()).toEqual([]);
  await show.under(MESSAGE, () => show.say('draft', 'one two one two').then(() => wait(60_000)));
  expect(show.screen()).toEqual([]);
  await show.say('draft', 'Good evening.');
  expect([show.screen(), show.file()]).toEqual([['Good evening.'], ['Good evening.']]);
});

test('a history with no line end only loses the sentences that came under the message', async () => {
  const show = await start(FAKE_SETUPS.server);
  await show.say('final', 'One. And');
  await show.under(MESSAGE, () => show.say('final', ' two. Off mic. Then'));
  await show.say('final', ' three.');
  expect([show.screen(), show.file()]).toEqual([
    ['One. And two. Then three.'],
    ['One.', 'And two.', 'Then three.'],
  ]);
});

test('under a delay, a line stays off if it was written under the message, or was due under it', async () => {
  const show = await start(FAKE_SETUPS.server, { show: { delay: 10 } });
  await show.say('final', 'Due under it.\n');
  await wait(5000);
  await show.say('final', 'Due after it.\n');
  await show.under(MESSAGE, () => show.say('final', 'Written under it.\n'));
  await show.say('final', 'After.\n');
  await wait(12_000);
  expect([show.screen(), show.file()]).toEqual([
    ['Due after it.', 'After.'],
    ['Due after it.', 'After.'],
  ]);
});

test('the record of a window keeps every word once, however long it runs, less those under a hide', async () => {
  const show = await start(FAKE_SETUPS.server);
  const words = Array.from({ length: 1500 }, (_, at) => `w${at}x`);
  async function speak(from, to) {
    for (let end = from + 3; end <= to; end += 3) {
      show.write('current', words.slice(Math.max(0, end - 12), end).join(' '));
      await wait(400);
    }
  }
  await speak(0, 900);
  await show.under(HIDE, () => speak(900, 1200).then(() => wait(20_000)));
  await speak(1200, 1500);
  expect(show.file().join(' ')).toBe([...words.slice(0, 900), ...words.slice(1200)].join(' '));
});
