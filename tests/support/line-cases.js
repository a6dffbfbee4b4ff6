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

  async 'a draft that stays in its file never shows again'(s) {
    await s.keepHistory();
    await s.draft('the queen lays the eggs');
    const states = await s.record();
    s.append('The queen lays the eggs.\n');
    await s.shows(['Hello.', 'The queen lays the eggs.']);
    await s.settle();
    s.append('All of them.\n');
    await s.shows(['Hello.', 'The queen lays the eggs.', 'All of them.']);
    expect(await states()).toHaveLength(3);
    await s.reload();
    await s.shows(['Hello.', 'The queen lays the eggs.', 'All of them.']);
  },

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
    const states = await s.record();
    s.final('I don’t like the mayor at all.');
    await s.shows(['at all.']);
    expect(await states()).toEqual(['', 'at all.']);
    await s.reload({ forget: true });
    await s.shows(['at all.']);
  },

  async 'a cleared draft stays off as it is corrected'(s) {
    await s.keepHistory();
    await s.draft('Mister Dupond is');
    await s.clear();
    await s.draft('Mister Dupont is a liar', ['a liar']);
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
    if (!s.newSession || !s.transcript) return;
    expect((await s.transcript()).flatMap((line) => line.split(/(?<=\.) /))).toEqual([...sentences, ...more]);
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
