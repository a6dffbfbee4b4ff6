// `extras.drafts`, with and without a pace.
import { describe, expect, test } from 'vitest';
import { onFakeClock, rulerOf, startPaced, wait } from '../../../tests/support/fake-show.js';

onFakeClock();

describe.each([0, 20])('pace %i', (pace) => {
  const start = (drafts, { history = true, ...extras } = {}) =>
    startPaced({ pace, drafts, ...extras }, { history, ruler: rulerOf({ rows: 6, width: 80 }) });
  const texts = (show) => show.states().map((lines) => lines.filter((line) => line !== 'Hello.').join('|'));
  const changes = (show) => texts(show).filter((text, index, all) => text && text !== all[index - 1]);

  async function say(show, drafts, ms = 500) {
    for (const draft of drafts) {
      show.write('current', draft);
      await wait(ms);
    }
  }
  function finish(show, line) {
    show.append(`${line}\n`);
    show.write('current', '');
    return wait(1000);
  }

  test('steady: a word shows once it has stood 2 s, even if its writer leaves it alone', async () => {
    const show = await start('steady');
    const began = performance.now();
    await say(show, ['we sat', 'we sold', 'we sold honey', 'we sold hives']);
    await wait(5000);
    expect(changes(show)).toEqual(['we', 'we sold', 'we sold hives']);
    expect(show.cameAt('we') - began).toBeCloseTo(2000, -2);
  });

  test('steady: a final shows at once, and a draft that is given up never does', async () => {
    const show = await start('steady');
    await say(show, ['thanks for watching', ''], 1200);
    await say(show, ['we sold']);
    await finish(show, 'We sold 25 hives.');
    expect(show.screen().at(-1)).toBe('We sold 25 hives.');
    await wait(5000);
    expect(changes(show)).toEqual(['We sold 25 hives.']);
  });

  test('steady: shown words stay while a rewording comes and goes', async () => {
    const show = await start('steady');
    await say(show, ['the queen lays the eggs'], 2500);
    await say(show, ['a queen lays eggs', 'the queen lays', 'the queen lays the eggs']);
    await wait(3000);
    await say(show, ['the king lays the eggs'], 3000);
    expect(texts(show).slice(-2)).toEqual(['the queen lays the eggs', 'the king lays the eggs']);
    expect(changes(show)).toHaveLength(2);
  });

  test('steady: the start of a masked phrase is masked before its end shows', async () => {
    const show = await start('steady');
    await show.store({ show: { masked: ['bloody hell'] } });
    await say(show, ['oh bloody', 'oh bloody hell'], 1500);
    await wait(3000);
    expect(changes(show)).toEqual(['oh ******', 'oh ****** ****']);
  });

  test('steady: a clear takes the words that are shown, held or waiting', async () => {
    const show = await start('steady');
    await say(show, ['the code is'], 2500);
    await say(show, ['a code is secret']);
    await show.clear();
    expect(show.screen()).toEqual([]);
    await wait(5000);
    expect(changes(show)).toEqual(['the code is']);
  });

  test('none: only finals show', async () => {
    const show = await start('none');
    await say(show, ['we sold', 'we sold hives'], 3000);
    await finish(show, 'We sold hives.');
    expect(changes(show)).toEqual(['We sold hives.']);
  });

  test.each(['steady', 'none'])('%s: a short silence swallows nothing that was held back', async (drafts) => {
    const show = await start(drafts, { clearAfter: 1 });
    await say(show, ['We sold hives.'], drafts === 'none' ? 5000 : 1500);
    await finish(show, 'We sold hives.');
    await wait(5000);
    expect(changes(show)).toEqual(['We sold hives.']);
    expect(show.screen()).toEqual([]);
  });

  test.each(['steady', 'none'])('%s: a writer with no history has each line shown, once', async (drafts) => {
    const show = await start(drafts, { history: false });
    const lines = ['Good evening.', 'Nobody keeps a history.', 'So it goes.'];
    await say(show, [...lines, ''], 1500);
    await wait(10_000);
    expect(changes(show)).toEqual(lines);
    expect(show.screen()).toEqual([]);
  });

  test('steady: before its first final, a recogniser’s drafts are not taken for lines', async () => {
    const show = await start('steady', { history: false });
    await say(show, [
      'So we have...',
      'Then there is one.',
      'Then there is one.\nShe is a P...',
      'Then there is one.\nIt was wood.',
    ]);
    await wait(5000);
    expect(changes(show)).toEqual(['Then there is one.', 'Then there is one.|It was wood.']);
  });

  test('steady: a history line that extends the one before takes its place', async () => {
    const show = await start('steady');
    for (const line of [
      'And so my',
      'And so my fellow',
      'And so, my fellow Americans.',
      'Oui.',
      'Oui, je vote pour.',
    ])
      await finish(show, line);
    expect(show.screen().slice(1)).toEqual(['And so, my fellow Americans.', 'Oui.', 'Oui, je vote pour.']);
    const ids = show.frames.flatMap(({ ids, lines }) => ids.filter((_, at) => lines[at].startsWith('And')));
    expect(new Set(ids).size).toBe(1);

    await finish(show, 'The code is 47');
    await show.clear();
    await finish(show, 'The code is 47 as you know.');
    expect(show.screen()).toEqual(['as you know.']);
  });

  test('live: extensions and loops show as they are written', async () => {
    const show = await start('live');
    const lines = ['And so my', 'And so my fellow', 'Danke.', 'Danke.', 'Danke.'];
    for (const line of lines) await finish(show, line);
    expect(show.screen().slice(1)).toEqual(lines);
  });

  test.each([
    [Array(8).fill('Vielen Dank.').join('\n'), ['Vielen Dank.', 'Vielen Dank.']],
    [Array(8).fill('Vielen Dank.').join(' '), ['Vielen Dank. Vielen Dank.']],
    [
      `So, ${'thank you for watching, '.repeat(8)}goodbye.`,
      ['So, thank you for watching, thank you for watching, goodbye.'],
    ],
    [`Top-${'Ober-'.repeat(16)}Regal`, ['Top-Ober-Ober-Regal']],
    ['No no no no, we will not.', ['No no no no, we will not.']],
    [`Call ${'00 '.repeat(14)}now.`, [`Call ${'00 '.repeat(14)}now.`]],
  ])('steady: the loop in %j is cut short', async (text, lines) => {
    const show = await start('steady');
    await finish(show, `${text}\nNext.`);
    await wait(3000);
    expect(show.screen().slice(1)).toEqual([...lines, 'Next.']);
  });

  test('steady: after a silence, the same words are said anew', async () => {
    const show = await start('steady', { clearAfter: 3 });
    for (let voter = 0; voter < 4; voter++) {
      await wait(5000);
      await finish(show, 'Oui.');
      expect(show.screen()).toEqual(['Oui.']);
    }
  });
});
