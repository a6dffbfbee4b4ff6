// « Retirer » and « Corriger », from the dock's list to the screen and the transcript, on a fake clock.
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../shared/base/limits';
import { withKeptLines } from '../../../shared/show/drafts/kept';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { mergeWhileFrozen } from './list';

onFakeClock();

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  async function start(settings = {}, history = ['Hello.']) {
    const show = startShow(setup);
    await show.store({ lineClamp: 12, ...settings });
    show.open();
    const desk = show.openDesk();
    await wait(2000);
    const settle = () => wait(setup.settleMs);
    async function draft(text) {
      show.write('current', text);
      await settle();
    }
    function final(text, rest = '') {
      show.append(`${text}\n`);
      return draft(rest);
    }
    for (const line of history) await final(line);
    async function expectAll(lines, said = lines) {
      await show.shows(lines);
      await wait(4000);
      expect(show.screen()).toEqual(lines);
      if (show.transcript) expect(await show.transcript()).toEqual(said);
    }
    const everShown = (words) => show.frames.some(({ lines }) => lines.join(' ').includes(words));
    function edit(item, text) {
      desk.edit(item, text);
      return wait(setup.settingsMs + 1);
    }
    return { ...show, ...desk, edit, sendEdit: desk.edit, draft, final, settle, expectAll, everShown };
  }

  test('a line that has aired is removed, retyped and put back, alone, and for a new page too', async () => {
    const show = await start({}, ['One is here.', 'Two is wrong.', 'Three is here.']);
    await show.edit('Two', '');
    await show.expectAll(['One is here.', 'Three is here.']);
    await show.edit('Two', 'Two is right.');
    for (const forget of [false, true]) {
      await show.reload({ forget });
      await show.expectAll(['One is here.', 'Two is right.', 'Three is here.']);
    }
    await show.edit('Two', null);
    await show.expectAll(['One is here.', 'Two is wrong.', 'Three is here.']);
  });

  const [FIRST, HIVES, THEFT, TOTAL] = [
    'Hello.',
    'We sold the hives.',
    'Paul stole the money.',
    'The total is 250.',
  ];
  test.each([
    [
      'split',
      [
        [FIRST, TOTAL, `${HIVES} ${THEFT}`],
        [FIRST, TOTAL, HIVES, THEFT],
      ],
    ],
    [
      'given another number',
      [
        [FIRST, HIVES, TOTAL],
        [FIRST, HIVES, 'The total is 260.'],
      ],
    ],
    [
      'deleted and put back',
      [
        [FIRST, HIVES, THEFT],
        [FIRST, HIVES],
        [FIRST, HIVES, THEFT],
      ],
    ],
    [
      'moved up',
      [
        [FIRST, HIVES, THEFT],
        [FIRST, THEFT, HIVES],
      ],
    ],
  ])('a cleared history stays off when its last line is %s', async (_, [said, ...saves]) => {
    const show = await start({}, said);
    await show.clear();
    for (const lines of saves) {
      show.write('history', `${lines.join('\n')}\n`);
      await wait(4000);
      expect(show.screen()).toEqual([]);
    }
    await show.final('And now a new line.');
    await show.shows(['And now a new line.']);
  });

  test.skipIf(setup.pushed)(
    'with a history that is never read, an old clear or removal spares what is said later',
    async () => {
      const anchor = { last: 'Thank you very much.', before: [], at: 0, open: true };
      const cleared = { id: 'old', time: Date.now(), marks: {} };
      const settings = { show: { cleared, edits: [{ id: 'old', lang: 'en', text: '', anchor }] } };
      const files = { en: { current: 'Cleared already.', history: { state: 'refused' } } };
      const show = startShow(setup, { found: { settings, files } });
      show.open();
      await wait(10_000);
      expect(show.screen()).toEqual([]);
      show.write('current', anchor.last);
      await show.shows([anchor.last]);
    },
  );

  test.each([0, 1, 2, 3])('of four lines that say the same, number %i goes', async (index) => {
    const show = await start({}, ['Thanks.', 'Thanks.', 'Thanks.', 'Thanks.']);
    await show.edit(show.items()[index], 'This one.');
    const lines = [0, 1, 2, 3].map((at) => (at === index ? 'This one.' : 'Thanks.'));
    await show.expectAll(lines);
    await show.final('Thanks.');
    await show.reload({ forget: true });
    await show.expectAll([...lines, 'Thanks.']);
  });

  test.each([
    ['', []],
    ['The mayor is a lawyer', ['The mayor is a lawyer and a thief.']],
  ])('a held draft made %j never shows, however it is reworded', async (text, lines) => {
    const show = await start({ show: { delay: 10 } });
    await show.draft('the mayer is');
    await show.draft('the mayer is a liar');
    show.sendEdit('liar', text);
    await show.draft('so the mayer is a liar and');
    await show.final('So, the mayer is a liar and a thief.', 'next');
    await show.final('Next line.');
    await show.reload();
    await show.expectAll(['Hello.', ...lines, 'Next line.']);
    for (const word of ['mayer', 'liar', 'so the', ...(text ? [] : ['thief'])])
      expect(show.everShown(word), word).toBe(false);
    await show.reload({ forget: true });
    await show.expectAll(['Hello.', ...lines, 'Next line.']);
  });

  test.each([
    [
      'we sold two hundred and fifty',
      'We sold 350',
      'We sold 250 hives and no honey.',
      'We sold 350 hives and no honey.',
    ],
    [
      'the prise is two hundred euros',
      'The price is 200 euros',
      'The prise is 200 euros. Pay here.',
      'The price is 200 euros. Pay here.',
    ],
    [
      'in nineteen ninety the mayer lied',
      'In 1990 he spoke',
      'In 1990, our mayer lied. So.',
      'In 1990 he spoke. So.',
    ],
    ['price is 250', 'Price is 350', 'Price is two hundred and fifty, they say.', 'Price is 350, they say.'],
    ['we sold two hundred and fifty', '', 'We sold 250. Fire exits are left.', 'Fire exits are left.'],
  ])('`%s` is made %j, and its final `%s` loses no other word', async (draft, typed, final, shown) => {
    const show = await start();
    await show.draft(draft);
    await show.edit(draft, typed);
    await show.final(final);
    await show.expectAll(['Hello.', shown]);
  });

  test('the list marks a line as cleared when the rest of its sentence is', async () => {
    const show = await start();
    await show.draft('the mayer is');
    await show.clear();
    await show.final('The mayor is a liar.');
    expect(show.items().at(-1)).toMatchObject({ text: 'The mayor is a liar.', cleared: true });
  });

  test('a retyped line waits for its time', async () => {
    const show = await start({ show: { delay: 10 } });
    const wroteAt = performance.now();
    await show.final('Bad line.');
    await show.edit('Bad', 'Good line.');
    await show.expectAll(['Hello.', 'Good line.']);
    expect(show.frames.find(({ lines }) => lines.includes('Good line.')).ms - wroteAt).toBeGreaterThanOrEqual(
      10_000,
    );
  });

  test.each([
    ['first', 'we sold many hives', ['and then we all left.']],
    ['second', 'and then we all left', ['We sold many hives,']],
  ])('when two drafts merge and the %s was removed, the other stays', async (_, removed, rest) => {
    const show = await start();
    await show.draft('we sold many hives\nand then we all left');
    await show.edit(removed, '');
    await show.final('We sold many hives, and then we all left.');
    await show.expectAll(['Hello.', ...rest]);
    expect(show.items().map(({ text }) => text)).toEqual([
      'Hello.',
      'We sold many hives,',
      'and then we all left.',
    ]);
  });

  test('a retyped draft that splits stays one text, and the next sentence shows', async () => {
    const show = await start();
    await show.draft('we sold many hives then we all left');
    await show.edit('hives', 'We sold hives and left.');
    await show.final('We sold many hives.\nThen we all left.', 'it rained');
    await show.final('It rained.');
    await show.expectAll(['Hello.', 'We sold hives and left.', 'It rained.']);
  });

  test('a removed draft that is written over and comes back is removed again, and only it', async () => {
    const show = await start({ show: { delay: 10 } });
    await show.draft('First of all.\nMaybe we will do it in terms of them.');
    show.sendEdit('Maybe', '');
    await show.draft('First of all.\nSo there is room.');
    await show.final('First of all.', 'So there is room.');
    await show.final('Maybe we will do it in terms of them.', 'So there is room.');
    await show.final('So there is room.');
    await show.expectAll(['Hello.', 'First of all.', 'So there is room.']);
    expect(show.everShown('Maybe')).toBe(false);
  });

  test.each(['before', 'after'])(
    'a draft that was read ahead of earlier lines, and is removed %s it grows, leaves them',
    async (when) => {
      const show = await start();
      show.write('current', 'the mayer is hear');
      await wait(50);
      await show.final('A first line.\nA good line.', 'the mayer is hear');
      if (when === 'after') await show.draft('the mayer is hear to');
      await show.edit('mayer', '');
      await show.final('The mayer is hear to stay.');
      for (const forget of [false, true]) {
        await show.reload({ forget });
        await show.expectAll(['Hello.', 'A first line.', 'A good line.']);
      }
    },
  );

  test('a removed draft that goes on into a new sentence shows that sentence', async () => {
    const show = await start();
    await show.draft('we met');
    await show.edit('we met', '');
    await show.final('We met Mr. Smith today. He was well.');
    await show.expectAll(['Hello.', 'He was well.']);
  });

  test('with a current file only, a line that has left it is still caught, and said again it shows', async () => {
    const show = await start({ show: { delay: 15 } }, []);
    for (const line of ['Good evening to you.', 'Something rude here.', 'Please take a seat.']) {
      await show.draft(line);
      await wait(1000);
    }
    await show.edit('rude', '');
    await show.expectAll(['Please take a seat.'], ['Good evening to you.', 'Please take a seat.']);
    expect([show.everShown('Good evening'), show.everShown('rude')]).toEqual([true, false]);
    await show.draft('Something rude here.');
    await show.shows(['Something rude here.'], 20_000);
  });

  test('a line with no end is listed by sentences, and loses one', async () => {
    const show = await start({}, []);
    const sentences = Array.from(
      { length: 12 },
      (_, index) => `Sentence ${index} is about the ${'abcdefghijkl'[index]}th thing.`,
    );
    for (const sentence of sentences.slice(0, 10)) {
      show.append(`${sentence} `);
      await show.settle();
    }
    expect(show.items().map(({ text }) => text)).toEqual(sentences.slice(0, 10));
    await show.edit('Sentence 8', '');
    show.append(`${sentences.slice(10).join(' ')} `);
    const kept = sentences.filter((_, index) => index !== 8).join(' ');
    await show.shows([kept]);
    if (show.transcript) expect((await show.transcript()).join(' ')).toBe(kept);
  });

  test('in a window, only the words that were listed go', async () => {
    const show = await start({}, []);
    const words = 'a1 b2 c3 d4 e5 f6 g7 h8 i9 j0 k1 l2 m3 n4 o5 p6'.replace(/\d/g, 'x').split(' ');
    const windowAt = (end) => words.slice(Math.max(0, end - 8), end).join(' ');
    for (let end = 4; end <= 10; end += 2) await show.draft(windowAt(end));
    const listed = show.items();
    for (const item of listed) await show.edit(item, '');
    for (let end = 12; end <= 16; end += 2) await show.draft(windowAt(end));
    await show.expectAll([words.slice(10).join(' ')]);
  });

  test.each(['', 'Typed.'])(
    'words that have partly slid out of a window are made %j, for a new page too',
    async (text) => {
      const show = await start({}, []);
      const words =
        'we are here today to talk about the budget of our town and how its mayor has stolen all the money'.split(
          ' ',
        );
      const windowAt = (end) => words.slice(Math.max(0, end - 8), end).join(' ');
      for (let end = 2; end <= 20; end += 2) await show.draft(windowAt(end));
      const items = show.items().filter((item) => /and|stolen|the$/.test(item.text));
      expect(items.map((item) => item.text).join(' ').length).toBeGreaterThan(windowAt(20).length);
      for (const item of items) await show.edit(item, item === items.at(-1) ? text : '');
      await show.draft(windowAt(21));
      for (const forget of [false, true]) {
        await show.reload({ forget });
        await show.shows([`${text} money`.trim()]);
      }
    },
  );

  test('a new page finds a removed draft that was then reworded at length', async () => {
    const show = await start({}, ['The plank is twelve feet long.']);
    await show.draft('She wants that upper board, that upper');
    await show.edit('wants', '');
    await show.final('She wants the top shelf to be half a foot shorter than the middle one.');
    await show.final('The end.');
    await show.reload({ forget: true });
    await show.expectAll(['The plank is twelve feet long.', 'The end.']);
  });

  test('a line that is merged with the next and reworded is cut at their comma', async () => {
    const show = await start();
    await show.draft('Let me do that in another colour.\nThe bottom shelf is shorter.');
    await show.edit('colour', '');
    await show.final('Let me do that in another colour, and then the bottom shelf is shorter.');
    await show.expectAll(['Hello.', 'and then the bottom shelf is shorter.']);
  });

  test('a pace does not go back for a line that it has passed', async () => {
    const lines = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo'].map(
      (name) => `${name} is one of five lines.`,
    );
    const show = await start({ extras: { pace: 20 } }, lines);
    await show.edit('Charlie', '');
    await wait(15_000);
    const states = await show.record();
    await show.edit('Charlie', null);
    await show.edit('Charlie', 'Something else was said here.');
    await wait(5000);
    expect(await states()).toEqual([lines.slice(3).join('|')]);
  });

  test('a clear covers a retyped line, and retyping brings no cleared word back', async () => {
    const show = await start();
    await show.draft('the code is');
    await show.edit('code', 'The password is');
    await show.shows(['Hello.', 'The password is']);
    await show.clear();
    await show.final('The code is secret.');
    await show.edit('Hello', 'Hello again.');
    await show.final('Next.');
    await show.expectAll(['secret.', 'Next.'], ['Hello again.', 'The password is secret.', 'Next.']);
  });

  test('a retyped line goes through the masks, and a pace', async () => {
    const show = await start({ extras: { pace: 20, drafts: 'steady' }, show: { masked: ['darn'] } });
    await show.final('Wrong.');
    await show.edit('Wrong', 'Oh darn it.');
    await show.expectAll(['Hello.', 'Oh **** it.']);
  });

  test('a line that its writer says again with more words stays removed', async () => {
    const show = await start({ extras: { drafts: 'steady' } });
    await show.final('And so my fellow');
    await show.edit('fellow', '');
    await show.final('And so my fellow Americans.');
    await show.final('Ask not.');
    await show.expectAll(['Hello.', 'Ask not.']);
  });

  test('a removed line never returns, however many there are', async () => {
    const show = await start();
    for (let index = 0; index < 90; index++) {
      await show.final(`This is line ${index} of a loop that goes on and on, and that nobody wants.`);
      await show.edit(`line ${index} `, '');
    }
    await show.reload({ forget: true });
    await show.expectAll(['Hello.']);
    const phone = show.openPhone();
    await wait(3000);
    expect(phone.texts()).toEqual(['Hello.']);
  });
});

test('the settings only drop the edits whose line has long gone', async () => {
  const show = startShow(FAKE_SETUPS.server);
  const desk = show.openDesk();
  for (let index = 0; index < 220; index++) {
    show.write('current', `This is a line of a loop that goes on and on, and that nobody wants: ${index}.`);
    await wait(1500);
    desk.edit(`: ${index}.`, '');
  }
  await wait(100);
  expect(desk.bytes()).toBeLessThanOrEqual(LIMITS.editsBytes);
  expect(await show.transcript()).toEqual([]);
});

test('a line that a restarted server has found again is listed once', () => {
  const line = { text: 'Hello.', at: 0, open: false };
  const kept = withKeptLines([{ ...line, id: 1 }], [{ ...line, id: 2 }], { keepsHistory: true }, 0);
  expect(kept.map(({ id }) => id)).toEqual([2]);
});

test('a held list keeps its order, and takes new lines at its end', () => {
  const items = (keys) => [...keys].map((key) => ({ key: key.toLowerCase(), text: key }));
  expect(mergeWhileFrozen(items('abc'), items('BxCd'))).toEqual(items('aBCxd'));
});
