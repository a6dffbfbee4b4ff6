// The show's rules beyond the cases of cases.test.ts, on a fake clock.
import { describe, expect, test, vi } from 'vitest';
import { FAKE_SETUPS, onFakeClock, startShow, wait } from '../../../tests/support/fake-show.js';
import { withSteps } from '../../../tests/support/line-cases.js';
import { selectSentencePair } from './sentence-pair';

onFakeClock();

async function started(settings = {}, setup = FAKE_SETUPS.server, options = {}) {
  const show = startShow(setup, options);
  await show.store(settings);
  show.open();
  await wait(500);
  return withSteps(show);
}

/** `history|lines>current|lines`. */
function writeBoth(show, written) {
  const [history, current = ''] = written.split('>').map((part) => part.replaceAll('|', '\n'));
  show.write('history', history && `${history}\n`);
  show.write('current', current);
}

describe.each([
  ['a page that saw it', false],
  ['a page with only its mark', true],
])('after a clear, for %s', (_, forget) => {
  test.each([
    ['nothing changes', 'A|B>Bonjour à', 'A|B>Bonjour à', []],
    ['the line grows', 'A|B>Bonjour à', 'A|B>Bonjour à tous', ['tous']],
    ['a cut word is finished', '>Bonjour tout le mon', '>Bonjour tout le monde. Ça va', ['Ça va']],
    ['the line joins the history', 'A>Bonjour à', 'A|Bonjour à tous.>Suite', ['tous.', 'Suite']],
    ['it is punctuated as it joins', 'A>bonjour à tous', 'A|Bonjour, à tous !', []],
    [
      'it is corrected as it grows',
      'A>le chat mange la sourit',
      'A>le chat mange la souris grise. Il dort',
      ['Il dort'],
    ],
    ['it is corrected as it joins', 'A>le chat mange la sourit', 'A|Le chat mange la souris.', []],
    ['its last word becomes two', 'A>le code est 47', 'A|Le code est quarante sept.', []],
    ['a word moves to its end', 'A>wir haben gesehen das Haus', 'A|Wir haben das Haus gesehen.', []],
    ['its halves change places', 'A>john smith is a thief i think', 'A|I think John Smith is a thief.', []],
    [
      'it is reordered in place',
      'A>Also haben wir die Frage getrennt',
      'A>Die Frage getrennt haben wir also',
      [],
    ],
    ['it is corrected in place', 'A>le chien mange la souris grise', 'A>le chat mange la souris grise', []],
    ['it is split in two', 'A>Il ment. Elle vole', 'A|Il ment.|Elle vole aussi.', ['aussi.']],
    ['it grows while the history is away', 'A|B>Mots faux', '>Mots faux et vrais', ['et vrais']],
    ['a sign closes it', 'A>up 20%', 'A>up 20% this year', ['this year']],
    ['a quote closes it', 'A>he said "yes"', 'A>he said "yes" and left', ['and left']],
    ['the next line only starts like it', 'Pour.', 'Pourquoi ?', ['Pourquoi ?']],
    ['it shrinks', 'A>un deux trois', 'A>un deux', []],
    ['another line replaces it', 'A|B>Faux', 'A|B>Autre chose', ['Autre chose']],
    ['a similar line replaces it', '>Voici la question 1', '>Voici la question 2', ['Voici la question 2']],
    ['a longer number replaces it', '>Ligne 1', '>Ligne 12', ['Ligne 12']],
    ['the line is dropped', 'A|B>Faux', 'A|B', []],
    ['the same words are said again', 'Merci.|Merci.', 'Merci.|Merci.|Merci.', ['Merci.']],
    ['the history is replaced', 'A|B|C', 'X|Y|Z|T', ['X', 'Y', 'Z', 'T']],
    ['its last lines are deleted', 'A|B|C|D', 'A|B', []],
    ['a line is typed in among them', 'A|B|C', 'A|B|X|C|D', ['D']],
    ['the writer drops old lines', 'A|B|C|D|E', 'D|E|F|G', ['F', 'G']],
    ['nothing was on screen', '', 'A', ['A']],
    ['the line is Chinese', '>你好', '>你好世界', ['世界']],
    ['the line has no letters', '>♪ ♪', '>♪ ♪', []],
  ])('when %s', async (_, before, after, expected) => {
    const show = await started({}, FAKE_SETUPS.disk);
    await show.reload({ forget: true, during: () => writeBoth(show, before) });
    await wait(500);
    await show.clear();
    await wait(700);
    if (forget) await show.reload({ forget, during: () => writeBoth(show, after) });
    else writeBoth(show, after);
    await wait(1500);
    expect(show.screen()).toEqual(expected);
  });
});

test('a cleared line stays cleared while it slides past the length limit', async () => {
  const show = await started();
  const spoken = Array.from({ length: 900 }, (_, index) => `mot${index}`).join(' ');
  await show.draft(spoken, [spoken.slice(-4000)]);
  await show.clear();
  await show.draft(`${spoken} et la suite`, ['et la suite']);
  expect((await show.transcript()).join(' ')).toBe(`${spoken.slice(-4000)} et la suite`);
});

test('a cleared draft that vanishes stays off when it comes back, and so does its dropped end', async () => {
  const show = await started();
  await show.keepHistory();
  await show.draft('first of all\nthe secret is out\nand then some more');
  await show.clear();
  await show.showsNothing(async () => {
    for (const text of ['first of all\nand then', 'first of all\nthe secret is out\nand then some more']) {
      show.write('current', text);
      await wait(2000);
    }
  });
});

test('once its history is emptied, a writer may keep none', async () => {
  const show = await started();
  await show.keepHistory();
  show.write('history', '');
  show.above = [];
  await show.shows([]);
  const states = await show.record();
  for (const text of ['First of all.', 'Then this.']) await show.draft(text);
  expect(await states()).toEqual(['', 'First of all.', 'Then this.']);
  await show.expectTranscript(['Hello.', 'First of all.', 'Then this.']);
});

test('one line in the history of a current-only writer costs it neither its transcript nor the air', async () => {
  const show = await started();
  const said = [];
  async function say(...lines) {
    for (const line of lines) {
      said.push(line);
      show.write('current', line);
      await wait(1500);
    }
  }
  await say('Good evening.', 'Nobody keeps a history.', 'We open at nine.', 'Lunch is at noon.');
  show.write('current', '');
  await wait(1000);
  said.push('Pause de dix minutes.');
  show.append('Pause de dix minutes.\n');
  await wait(1000);
  await say('The second half starts.');
  await show.clear();
  await say('First of all, thanks.', 'Then came this.', 'So it goes.', 'And all is well.');
  expect(show.screen()).toEqual(['And all is well.']);
  await show.expectTranscript(said);
});

test('of a line that repeats a cleared one and goes on, the new words show', async () => {
  const show = await started();
  show.append('Je vote pour.\n');
  await show.shows(['Je vote pour.']);
  await show.clear();
  show.append('Je vote pour la motion.\n');
  await show.shows(['la motion.']);
});

test('a number that grows as it is written stays in its line', async () => {
  const show = await started();
  for (const text of ['we sold 2', 'we sold 25']) await show.draft(text);
  await show.expectTranscript(['we sold 25']);
});

test('a short window over repeated words loses none', async () => {
  const show = await started();
  const words = 'It is good to see you all. No no no no no we will not go.'.split(' ');
  for (let end = 1; end <= words.length; end++) {
    show.write('current', words.slice(Math.max(0, end - 5), end).join(' '));
    await wait(250);
  }
  expect((await show.transcript()).join(' ').toLowerCase()).toBe(words.join(' ').toLowerCase());
});

test('a word put into a line after its silence brings the whole line back', async () => {
  const show = await started();
  await show.keepHistory();
  await show.draft('he is guilty');
  await show.silence();
  show.final('He is not guilty.');
  await show.shows(['He is not guilty.']);
});

test('a clear that comes seconds late spares the lines begun since', async () => {
  const show = await started({}, FAKE_SETUPS.website);
  await show.draft('Wrong.');
  const cleared = await show.press();
  await show.draft('Something else');
  const states = await show.record();
  await show.store({ show: { cleared } });
  await wait(2000);
  expect(await states()).toEqual(['Something else']);
});

test('a clear with no mark, or the mark of another text, clears what the page has', async () => {
  const show = await started({}, FAKE_SETUPS.disk);
  for (const [id, marks] of Object.entries({
    a: {},
    b: { en: { at: 0, before: [], last: '', source: 'other' } },
  })) {
    await show.draft(`Line ${id}${id === 'a' ? 1 : 2}`);
    await show.store({ show: { cleared: { id, marks } } });
    await show.shows([]);
    await wait(1200);
  }
  await show.draft('New');
});

test('settings that lose their clear bring nothing back', async () => {
  const show = await started({}, FAKE_SETUPS.disk);
  await show.draft('Wrong.');
  await show.clear();
  await show.showsNothing(() => show.store({ show: { cleared: null } }));
});

describe.each(Object.entries(FAKE_SETUPS))('%s', (_, setup) => {
  test('the delay holds each change back by the same time, whatever the calendar does', async () => {
    const show = await started({ show: { delay: 3 } }, setup);
    const written = performance.now();
    show.write('current', 'a');
    await wait(1100);
    vi.setSystemTime(Date.now() - 3_600_000);
    show.write('current', 'a b');
    await show.shows(['a b']);
    const shownAt = (text) => show.frames.find(({ lines }) => lines[0] === text).ms - written;
    for (const late of [shownAt('a') - 3000, shownAt('a b') - 4100]) {
      expect(late).toBeGreaterThanOrEqual(0);
      expect(late).toBeLessThan(setup.pace + 100);
    }
  });

  test('a longer delay takes nothing off the screen, and a clear drops what waits', async () => {
    const show = await started({}, setup);
    await show.draft('One.');
    await show.store({ show: { delay: 20 } });
    await show.reload();
    await show.shows(['One.']);
    const states = await show.record();
    show.write('current', 'One.\nTwo.');
    await show.settle();
    await show.clear();
    await wait(30_000);
    expect(await states()).toEqual(['One.', '']);
  });
});

test('only a first load with no memory shows text of unknown age at once', async () => {
  const show = await started({ show: { delay: 10 } }, FAKE_SETUPS.disk);
  await show.reload({ forget: true, during: () => show.write('current', 'Old.') });
  await wait(100);
  expect(show.screen()).toEqual(['Old.']);
  await show.reload({ during: () => show.write('current', 'Old.\nUnseen.') });
  await wait(9000);
  expect(show.screen()).toEqual(['Old.']);
  await show.shows(['Old.', 'Unseen.']);
});

test('a silence counts from the last change, and a line joining the history is none', async () => {
  const show = await started({ extras: { clearAfter: 3 } });
  await show.draft('b');
  await wait(2000);
  show.final('b');
  await wait(900);
  expect(show.screen()).toEqual(['b']);
  await wait(150);
  expect(show.screen()).toEqual([]);
});

test('a page that knows nothing of a silence finds it in the server’s times', async () => {
  const show = await started({ extras: { clearAfter: 3 } });
  show.append('Old.\n');
  await wait(5000);
  await show.reload({ forget: true, during: () => show.append('New.\n') });
  await wait(100);
  expect(show.screen()).toEqual(['New.']);
});

test('`Non.`, a short silence, `Non coupable` shows whole', async () => {
  const show = await started({ extras: { clearAfter: 1 } });
  await show.draft('Non.');
  await show.shows([]);
  await show.draft('Non coupable.');
});

describe('masks', () => {
  const masked = ['merde', 'bloody hell'];
  async function screensOf(show, writes, everyMs) {
    const states = await show.record();
    for (const text of writes) {
      show.write('current', text);
      await wait(everyMs);
    }
    await wait(6000);
    return (await states()).slice(1);
  }

  test('under a delay, the start of a masked word or phrase never shows', async () => {
    const show = await started({ show: { masked, delay: 4 } });
    expect(
      await screensOf(show, ['Oh me', 'Oh merde', 'Oh merde bloody', 'Oh merde bloody\nhell'], 1500),
    ).toEqual(['Oh **', 'Oh *****', 'Oh ***** ******', 'Oh ***** ******|****']);
  });

  test('under a delay, the start of a glossary entry waits for its end', async () => {
    const show = await started({ show: { glossary: [{ from: 'nouille orque', to: 'New York' }], delay: 4 } });
    expect(await screensOf(show, ['À nouille', 'À nouille orque'], 500)).toEqual(['À', 'À New York']);
  });

  test('with no delay, what may be the start of a masked word waits for the next write', async () => {
    const show = await started({ show: { masked } });
    expect(await screensOf(show, ['Oh mer', 'Oh merde', 'Oh merde, mer', 'Oh merde, merci'], 400)).toEqual([
      'Oh',
      'Oh *****',
      'Oh *****,',
      'Oh *****, merci',
    ]);
  });

  test('it waits 1 s at most, and not at all in a finished line', async () => {
    const show = await started({ show: { masked } });
    show.append('La mer\n');
    await wait(20);
    show.write('current', 'Une autre mer');
    await wait(980);
    expect(show.screen()).toEqual(['La mer', 'Une autre']);
    await wait(40);
    expect(show.screen()).toEqual(['La mer', 'Une autre mer']);
  });

  test('a phrase is masked when its start has been cleared, replaced or scrolled away', async () => {
    const show = await started({ show: { masked }, lineClamp: 1 });
    await show.draft('Oh bloody');
    await show.clear();
    await show.draft('Oh bloody hell no', ['**** no']);
    await wait(1200);
    await show.draft('What a bloody');
    await wait(1200);
    await show.draft('hell of a day', ['**** of a day']);
    await wait(1200);
    await show.draft('Such a bloody\nhell it is', ['**** it is']);
  });
});

describe('the test overlay', () => {
  const pair = (settings) => started(settings, FAKE_SETUPS.server, { select: selectSentencePair });

  test('the pair that stays on screen obeys a new mask, and a silence', async () => {
    const show = await pair();
    await show.draft('Oh merda. Scusate tutti.', ['Oh merda.', 'Scusate tutti.']);
    show.write('current', 'Una frase sola.');
    await show.settle();
    await show.store({ show: { masked: ['merda'] } });
    expect(show.screen()).toEqual(['Oh *****.', 'Scusate tutti.']);
    await show.silence();
  });

  test('a line that trails off ends its sentence, unless the next goes on in lower case', async () => {
    const show = await pair();
    await show.draft('Well, I wonder...\nNobody knows.', ['Well, I wonder', 'Nobody knows.']);
    await show.draft('Yes.\nI wonder...\nif he knows.', ['Yes.', 'I wonder if he knows.']);
  });

  test('a sentence keeps its id as it grows and joins the history', async () => {
    const show = await pair();
    await show.draft('One. Two', ['One.', 'Two']);
    const { ids } = show.frames.at(-1);
    show.final('One. Two more.');
    await show.shows(['One.', 'Two more.']);
    expect(show.frames.at(-1).ids).toEqual(ids);
  });
});
