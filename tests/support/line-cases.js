// What writers and operators do, and what must show. Each case runs on a fake clock in
// shared/show/picture/cases.test.ts, and a few on the built pages in tests/browser/lines.test.js.
import { expect } from 'vitest';

/** The steps that the cases are written in, on top of a set-up's own. */
export function withSteps(show) {
  const settle = () => show.wait(show.setup.settleMs);
  const steps = {
    ...show,
    settle,
    async draft(text, shown = [...steps.above, ...text.split('\n')]) {
      show.write('current', text);
      await show.shows(shown);
    },
    final(text) {
      show.append(`${text}\n`);
      show.write('current', '');
    },
    async empty() {
      show.write('current', '');
      await show.wait(show.setup.settleMs + 600);
    },
    /** The lines on screen above the drafts. */
    above: [],
    /** Lets the writer be seen to keep a history. */
    async keepHistory() {
      await steps.draft('hello');
      steps.final('Hello.');
      steps.above = ['Hello.'];
      await show.shows(steps.above);
      await settle();
    },
    async clear() {
      await show.clear();
      steps.above = [];
      await show.shows([]);
    },
    async silence() {
      await show.store({ extras: { clearAfter: 2.5 } });
      steps.above = [];
      await show.shows([]);
    },
    /** Does something, then checks that the screen stayed empty until a line written after it. */
    async showsNothing(action) {
      const states = await show.record();
      await action();
      await settle();
      show.write('current', `${(await show.read('current')) ?? ''}\nThe end.`);
      await show.shows(['The end.']);
      expect(await states()).toEqual(['', 'The end.']);
    },
    async expectTranscript(lines) {
      if (show.transcript) expect(await show.transcript()).toEqual(lines);
    },
  };
  return steps;
}

const numbered = (count, make, from = 1) => Array.from({ length: count }, (_, index) => make(from + index));
const WORDS = 'one two three four five six seven eight nine ten eleven twelve alpha beta gamma delta'.split(
  ' ',
);
const windowAt = (start) => WORDS.slice(start, start + 12).join(' ');

const finalised = (draft, final) => async (s) => {
  await s.keepHistory();
  await s.draft(draft);
  const states = await s.record();
  s.final(final);
  await s.shows(['Hello.', final]);
  await s.settle();
  expect(await states()).toEqual([`Hello.|${draft}`, `Hello.|${final}`]);
  await s.expectTranscript(['Hello.', final]);
};

const leftInItsFile = (draft, final) => async (s) => {
  await s.keepHistory();
  await s.draft(draft);
  const states = await s.record();
  s.append(`${final}\n`);
  await s.shows(['Hello.', final]);
  await s.settle();
  await s.reload({ forget: true });
  await s.shows(['Hello.', final]);
  s.append('All of them.\n');
  await s.shows(['Hello.', final, 'All of them.']);
  await s.reload();
  await s.shows(['Hello.', final, 'All of them.']);
  expect((await states()).filter((state) => state.includes(draft))).toEqual([`Hello.|${draft}`]);
  await s.expectTranscript(['Hello.', final, 'All of them.']);
};

const afterRehearsal = (act) => async (s) => {
  await s.keepHistory();
  await s.draft('okay that works for me thanks a lot');
  await s[act]();
  await s.shows([]);
  await s.wait(4000);
  const words = 'good evening and welcome to the gala'.split(' ');
  for (let count = 1; count <= words.length; count += 2) {
    const text = words.slice(0, count).join(' ');
    await s.draft(text, [text]);
  }
  s.final('Good evening, and welcome to the gala.');
  await s.shows(['Good evening, and welcome to the gala.']);
  if (act === 'newSession') await s.expectTranscript(['Good evening, and welcome to the gala.']);
};

const lateFinal = (takeBack) => async (s) => {
  const desk = s.openDesk();
  await s.keepHistory();
  await s.draft('the pin is four seven one one');
  await s.settle();
  const { transcript } = await takeBack(s, desk);
  const before = s.screen();
  const states = await s.record();
  s.write('current', '');
  await s.wait(300);
  s.write('current', 'so anyway');
  await s.wait(1000);
  s.append('The PIN is 4711.\n');
  await s.settle();
  expect(await states()).toEqual([before.join('|'), [...before, 'so anyway'].join('|')]);
  await s.reload({ forget: true });
  await s.shows([...before, 'so anyway']);
  await s.expectTranscript(transcript);
};

const afterEdit = (edit) => async (s) => {
  const lines = numbered(300, (number) => `This is what was said at minute ${number}.`);
  s.write('history', `${lines.join('\n')}\n`);
  await s.shows(lines.slice(-6));
  await s.clear();
  await s.showsNothing(() => s.write('history', edit(lines)));
};

const replacedAfterSilence = (first, second) => async (s) => {
  await s.draft(first);
  await s.silence();
  await s.draft(second);
  await s.expectTranscript([first, second]);
};

const windowAfter = (act) => async (s) => {
  await s.draft(windowAt(0));
  await s[act]();
  await s.draft(windowAt(4), ['alpha beta gamma delta']);
  await s.expectTranscript([WORDS.join(' ')]);
};

const saidAgainAfter = (act) => async (s) => {
  await s.draft('Merci.');
  await s[act]();
  await s.empty();
  await s.draft('Merci.');
  await s.expectTranscript(['Merci.', 'Merci.']);
};

const rehearsal = (content, reload) => async (s) => {
  const play = async () => {
    await s.draft('good evening');
    s.final('Good evening.');
    await s.shows(['Good evening.']);
    await s.draft('welcome', ['Good evening.', 'welcome']);
  };
  await play();
  await (s.newSession ?? s.clear)();
  await s.shows([]);
  for (const kind of ['current', 'history']) s.write(kind, content);
  await s.wait(s.setup.settleMs + 600);
  if (reload) await s.reload();
  await play();
  if (s.newSession) await s.expectTranscript(['Good evening.', 'welcome']);
};

/** These need no history, so they hold for an OBS text source too. */
export const CURRENT_ONLY_CASES = {
  'a window shows only its new words after a clear': windowAfter('clear'),
  'a window shows only its new words after a silence': windowAfter('silence'),
  '`No.`, a silence, `Nobody was hurt.`': replacedAfterSilence('No.', 'Nobody was hurt.'),
  '`Non.`, a silence, `Non coupable`': replacedAfterSilence('Non.', 'Non coupable, dit le juge.'),
  'another name after a silence': replacedAfterSilence(
    'Please welcome on stage John',
    'Please welcome on stage Mary Smith',
  ),
  'the same words after a clear and an emptying': saidAgainAfter('clear'),
  'the same words after a silence and an emptying': saidAgainAfter('silence'),

  async 'two finished sentences that are alike are two lines'(s) {
    await s.draft('Who votes for?');
    await s.wait(1800);
    await s.draft('Who votes against?');
    await s.expectTranscript(['Who votes for?', 'Who votes against?']);
  },

  async 'a cleared line stays off when it is finished, seconds later'(s) {
    await s.draft('it costs two hundred and fifty');
    await s.wait(2500);
    await s.clear();
    await s.showsNothing(() => s.write('current', 'It costs 250.'));
  },

  async 'cleared words stay off after a reload, and the line goes on'(s) {
    await s.draft('the secret word is');
    await s.clear();
    await s.reload();
    await s.draft('the secret word is not for now', ['not for now']);
  },

  async 'text left by a silence stays off when `clearAfter` is set back to 0, and after a reload'(s) {
    await s.draft('Long gone.');
    await s.silence();
    await s.showsNothing(() => s.store({ extras: { clearAfter: 0 } }));
    await s.reload();
    await s.shows(['The end.']);
  },

  async 'a masked phrase is masked across a line break'(s) {
    await s.store({ show: { masked: ['bloody hell'] } });
    await s.draft('Oh bloody\nhell again', ['Oh ******', '**** again']);
    await s.expectTranscript(['Oh ******', '**** again']);
  },
};

export const HISTORY_CASES = {
  'a final line with accents takes its draft’s place': finalised(
    'nous passons a la suite',
    'Nous passons à la suite.',
  ),
  'a final line with figures takes its draft’s place': finalised(
    'we sold twenty five hives',
    'We sold 25 hives.',
  ),
  'a final line with no word of its draft takes its place': finalised('twenty five', '25.'),

  'a draft that stays in its file never shows again': leftInItsFile(
    'the queen lays the eggs',
    'The queen lays the eggs.',
  ),
  'nor does one whose final has a number in figures': leftInItsFile(
    'we had two hundred and fifty visitors last year',
    'We had 250 visitors last year.',
  ),
  'nor one whose final has a price': leftInItsFile('it costs twenty five dollars', 'It costs $25.'),

  async 'a draft stays on screen when the next one is written first'(s) {
    await s.keepHistory();
    await s.draft('one');
    const states = await s.record();
    s.write('current', 'two');
    await s.wait(50);
    s.append('one\n');
    await s.shows(['Hello.', 'one', 'two']);
    await s.settle();
    expect(await states()).toEqual(['Hello.|one', 'Hello.|one|two']);
  },

  async 'a line said twice shows twice, with no blink'(s) {
    await s.keepHistory();
    s.final('Thank you.');
    await s.shows(['Hello.', 'Thank you.']);
    const states = await s.record();
    s.above = ['Hello.', 'Thank you.'];
    await s.draft('Thank');
    await s.draft('Thank you.');
    s.final('Thank you.');
    await s.settle();
    expect(await states()).toEqual([
      'Hello.|Thank you.',
      'Hello.|Thank you.|Thank',
      'Hello.|Thank you.|Thank you.',
    ]);
    await s.expectTranscript(['Hello.', 'Thank you.', 'Thank you.']);
  },

  async 'a cleared draft stays off in its final form'(s) {
    await s.keepHistory();
    await s.draft('i do not like the mayor');
    await s.clear();
    await s.showsNothing(() => s.final('I don’t like the mayor at all.'));
    await s.reload({ forget: true });
    await s.shows(['The end.']);
  },

  async 'a cleared draft stays off as it is corrected, to the end of its sentence'(s) {
    await s.keepHistory();
    await s.draft('Mister Dupond is');
    await s.clear();
    const states = await s.record();
    await s.draft('Mister Dupont is a liar', []);
    await s.settle();
    await s.draft('Mister Dupont is a liar. So they say', ['So they say']);
    expect(await states()).toEqual(['', 'So they say']);
  },

  async 'a cleared name stays off when its draft is written over, and it comes back further on'(s) {
    await s.keepHistory();
    await s.draft('john smith is fired');
    const cleared = await s.press();
    s.write('current', 'we are going to fire');
    await s.store({ show: { cleared } });
    await s.shows([]);
    const states = await s.record();
    s.write('current', 'we are going to fire john smith tomorrow');
    await s.settle();
    s.final('We are going to fire John Smith tomorrow.');
    await s.settle();
    await s.draft('next', ['next']);
    expect(await states()).toEqual(['', 'next']);
  },

  'the first line shows whole over a cleared draft that a rehearsal has left': afterRehearsal('clear'),
  'the first line shows whole over a draft of the session before': afterRehearsal('newSession'),
  'a cleared draft stays off when its final, in figures, comes late': lateFinal(async (s) => {
    await s.clear();
    return { transcript: ['Hello.', 'The PIN is 4711.', 'so anyway'] };
  }),
  'a removed draft stays off when its final, in figures, comes late': lateFinal(async (s, desk) => {
    desk.edit('pin', '');
    await s.shows(['Hello.']);
    return { transcript: ['Hello.', 'so anyway'] };
  }),

  async 'the final of a rehearsal’s last draft stays out of the new session'(s) {
    await s.keepHistory();
    await s.draft('testing one two three');
    await s.wait(3500);
    await s.newSession();
    await s.shows([]);
    await s.showsNothing(() => s.final('Testing 1, 2, 3.'));
    await s.expectTranscript(['The end.']);
  },

  async 'a sentence that follows a cleared draft’s figures shows'(s) {
    await s.keepHistory();
    await s.draft('it was two hundred and fifty');
    await s.clear();
    s.final('It was 250. Now the next topic.');
    await s.shows(['Now the next topic.']);
  },

  async 'a draft waits on screen for a final that comes a second late'(s) {
    await s.keepHistory();
    await s.draft('the doors open at seven');
    const states = await s.record();
    s.write('current', '');
    await s.wait(1000);
    s.append('The doors open at seven.\n');
    await s.shows(['Hello.', 'The doors open at seven.']);
    expect(await states()).toEqual(['Hello.|the doors open at seven', 'Hello.|The doors open at seven.']);
  },

  async 'a short draft that is given up never stands beside the next'(s) {
    await s.keepHistory();
    const states = await s.record();
    await s.draft('Él');
    await s.wait(300);
    await s.draft('Compra');
    expect(await states()).toEqual(['Hello.', 'Hello.|Él', 'Hello.|Compra']);
  },

  async 'steady drafts show none of a recogniser’s first tries'(s) {
    await s.store({ extras: { drafts: 'steady' } });
    s.write('history', '');
    const states = await s.record();
    for (const text of ['El', 'emma Es', 'Química', 'El mr john']) {
      s.write('current', text);
      await s.wait(300);
    }
    await s.shows(['El mr john']);
    expect(await states()).toEqual(['', 'El mr john']);
  },

  async 'a correction replaces only the words that the operator saw'(s) {
    const desk = s.openDesk();
    await s.keepHistory();
    await s.draft('please welcome mister dupond');
    await s.settle();
    const item = desk.items().at(-1);
    s.final('Please welcome Mister Dupond, our new treasurer.');
    await s.settle();
    desk.edit(item, 'please welcome mister dupont');
    const lines = ['Hello.', 'please welcome mister dupont, our new treasurer.'];
    await s.shows(lines);
    await s.expectTranscript(lines);
  },

  async 'the only line of a history stays off when it is corrected after a clear'(s) {
    s.write('history', 'The mayor has taken the money.\n');
    await s.shows(['The mayor has taken the money.']);
    await s.clear();
    await s.showsNothing(() => s.write('history', 'The mayor has stolen the money.\n'));
  },

  async 'masks ignore punctuation, case, accents and soft hyphens, and the glossary leaves its own words'(s) {
    const glossary = [{ from: 'macron', to: 'Emmanuel Macron' }];
    await s.store({ show: { masked: ['bloody hell', 'enculé'], glossary } });
    s.append('bloody, hell\nENCULE\nen\u00adculé\nEmmanuel Macron\n');
    await s.shows(['******* ****', '******', '******', 'Emmanuel Macron']);
  },

  async 'a cleared number stays off as it grows'(s) {
    await s.keepHistory();
    await s.draft('the code is 47');
    await s.clear();
    await s.showsNothing(() => s.write('current', 'the code is 4712'));
  },

  async 'two cleared drafts stay off when the first is punctuated'(s) {
    await s.keepHistory();
    s.append('Second.\nThird.\n');
    s.above = ['Hello.', 'Second.', 'Third.'];
    await s.shows(s.above);
    await s.draft('first draft here\nand another');
    await s.clear();
    await s.showsNothing(() => s.write('current', 'First draft here.\nand another'));
  },

  async 'a history capped at 5 shows only what follows a clear'(s) {
    const lines = numbered(5, (number) => `Ancienne ligne ${number}.`);
    const write = () => s.write('history', `${lines.slice(-5).join('\n')}\n`);
    write();
    s.above = [...lines];
    await s.shows(lines);
    await s.draft('le code est');
    await s.clear();
    const shown = ['secret.'];
    lines.push('Le code est secret.');
    write();
    s.write('current', '');
    await s.shows(shown);
    for (const line of ['Un.', 'Deux.', 'Trois.', 'Quatre.']) {
      lines.push(line);
      shown.push(line);
      write();
      await s.shows(shown);
    }
    await s.expectTranscript(lines);
  },

  'cleared lines stay off when the last is deleted': afterEdit(
    (lines) => `${lines.slice(0, -1).join('\n')}\n`,
  ),
  'cleared lines stay off when one is corrected': afterEdit(
    (lines) => `${lines.with(-2, 'This was corrected by hand, at length.').join('\n')}\n`,
  ),
  'cleared lines stay off when the file is saved with CRLF': afterEdit(
    (lines) => `${lines.join('\r\n')}\r\n`,
  ),

  async 'an endless line shows only the sentences that follow a clear'(s) {
    const sentences = numbered(
      1600,
      (number) => `Voici la phrase numéro ${number} de ce très long discours.`,
    );
    s.write('history', sentences.join(' '));
    await s.shows([sentences.join(' ').slice(-4000).trim()]);
    await s.clear();
    const more = ['Une de plus.', 'Puis une autre.', 'Et la dernière.'];
    for (const [index, sentence] of more.entries()) {
      s.append(` ${sentence}`);
      await s.shows([more.slice(0, index + 1).join(' ')]);
    }
    if (!s.transcript) return;
    // What is past the length limit is read from the disk, which tests/server/transcript.test.js covers.
    const said = (await s.transcript()).flatMap((line) => line.split(/(?<=\.) /));
    expect(said.slice(-70)).toEqual([...sentences, ...more].slice(-70));
  },

  async 'a draft left by a silence stays off in its final form'(s) {
    await s.keepHistory();
    await s.draft('we sold twenty five hives');
    await s.silence();
    await s.showsNothing(() => s.final('We sold 25 hives.'));
  },

  async 'a draft that is reworded after a silence shows whole'(s) {
    await s.keepHistory();
    await s.draft('I can');
    await s.silence();
    await s.draft('I cannot accept this');
  },

  'a rehearsed show is shown again once its files are emptied': rehearsal('', false),
  'a rehearsed show is shown again once its files are deleted and the page reloaded': rehearsal(null, true),

  async 'a language switch or a reload shows no delayed line early'(s) {
    await s.store({ show: { delay: 20 } });
    const states = await s.record();
    const written = performance.now();
    s.append('In English.\n');
    s.append('En français.\n', 'fr');
    for (const currentLang of ['fr', 'en']) {
      await s.settle();
      await s.store({ currentLang });
    }
    expect(await states()).toEqual(['']);
    await s.reload();
    await s.shows(['In English.'], 30_000);
    expect(performance.now() - written).toBeGreaterThanOrEqual(20_000);
  },
};
