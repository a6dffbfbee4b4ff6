import { expect, test } from 'vitest';
import { feedLines } from '../text/feed';
import { excerptOf, readExcerpt } from '../text/read';
import { linesAfter, locate, markOf } from './mark';
import { advance, memoryOf, NEW_TRACK, nextChange, visibleLines } from './track';

/** `history|lines>current`. */
function text(written) {
  const [history, current = ''] = written.split('>').map((part) => part.replaceAll('|', '\n'));
  const read = (content) => readExcerpt(excerptOf(Buffer.from(content)));
  return feedLines({ history: read(history && `${history}\n`), current: read(current) });
}

test.each([
  ['nothing changes', 'A|B>Bonjour à', 'A|B>Bonjour à', []],
  ['the line grows', 'A|B>Bonjour à', 'A|B>Bonjour à tous', ['tous']],
  ['a cut word is finished', '>Bonjour tout le mon', '>Bonjour tout le monde, ça va', ['ça va']],
  ['the line joins the history', 'A>Bonjour à', 'A|Bonjour à tous.>Suite', ['tous.', 'Suite']],
  ['it is punctuated as it joins', 'A>bonjour à tous', 'A|Bonjour, à tous !', []],
  ['it is corrected as it grows', 'A>le chat mange la sourit', 'A>le chat mange la souris grise', ['grise']],
  ['it is corrected as it joins', 'A>le chat mange la sourit', 'A|Le chat mange la souris.', []],
  ['it is corrected in place', 'A>le chien mange la souris grise', 'A>le chat mange la souris grise', []],
  ['it is split in two', 'A>Il ment. Elle vole', 'A|Il ment.|Elle vole aussi.', ['aussi.']],
  ['it grows while the history is away', 'A|B>Mots faux', '>Mots faux et vrais', ['et vrais']],
  ['it shrinks', 'A>un deux trois', 'A>un deux', []],
  ['another line replaces it', 'A|B>Faux', 'A|B>Autre chose', ['Autre chose']],
  ['a similar line replaces it', '>Voici la question 1', '>Voici la question 2', ['Voici la question 2']],
  ['a longer number replaces it', '>Ligne 1', '>Ligne 12', ['Ligne 12']],
  ['the line is dropped', 'A|B>Faux', 'A|B', []],
  ['the same words are said again', 'Merci.|Merci.', 'Merci.|Merci.|Merci.', ['Merci.']],
  ['the history is replaced', 'A|B|C', 'X|Y|Z|T', ['X', 'Y', 'Z', 'T']],
  ['the history is replaced by a shorter one', 'A|B|C', 'A', ['A']],
  ['the writer drops old lines', 'A|B|C|D|E', 'D|E|F|G', ['F', 'G']],
  ['nothing was on screen', '', 'A', ['A']],
  ['the line is Chinese', '>你好', '>你好世界', ['世界']],
])('after a clear, when %s', (_, before, after, expected) => {
  const lines = text(after);
  expect(linesAfter(lines, [locate(lines, markOf(text(before)))])).toEqual(expected);
});

test('a cleared line stays cleared while it slides past the length limit', () => {
  const spoken = Array.from({ length: 900 }, (_, index) => `mot${index}`).join(' ');
  const lines = text(`>${spoken} et la suite`);
  expect(linesAfter(lines, [locate(lines, markOf(text(`>${spoken}`)))])).toEqual(['et la suite']);
});

function play(initial, memory) {
  const rules = { delayMs: 0, silenceMs: 0, clear: undefined, ...initial };
  let [track, lines, hasHistory] = [NEW_TRACK, null, true];
  return {
    rules,
    track: () => track,
    at(now, written) {
      // A leading `?` stands for a history that is away.
      if (written !== undefined) [lines, hasHistory] = [text(written.replace('?', '')), written[0] !== '?'];
      track = advance(track, { lines, hasHistory, memory }, rules, now);
      return visibleLines(track).join('|');
    },
  };
}

test('with no rule, the text passes as it is', () => {
  const { at, track, rules } = play();
  expect([at(0), at(0, 'A>b'), at(1, 'A>c'), at(1e9)]).toEqual(['', 'A|b', 'A|c', 'A|c']);
  expect(nextChange(track(), rules)).toBe(Number.POSITIVE_INFINITY);
});

test('the delay holds each change back by the same time', () => {
  const { at, track, rules } = play({ delayMs: 2000 });
  expect([at(0, 'A'), at(100, 'A>b'), at(600, 'A>b c')]).toEqual(['A', 'A', 'A']);
  expect(nextChange(track(), rules)).toBe(2100);
  expect([at(2099), at(2100), at(2600)]).toEqual(['A', 'A|b', 'A|b c']);
});

test('a clear acts at once, and drops what the delay was holding', () => {
  const { at, rules } = play({ delayMs: 2000 });
  at(0, 'A');
  at(100, 'A|B>c');
  rules.clear = { id: '1', mark: markOf(text('A|B>c')) };
  expect([at(200), at(2500), at(3000, 'A|B|c d'), at(5000)]).toEqual(['', '', '', 'd']);
});

test('a clear without a mark clears what the overlay has', () => {
  const { at, rules } = play();
  at(0, 'A');
  rules.clear = { id: '1', mark: undefined };
  expect([at(1), at(2, 'A|B')]).toEqual(['', 'B']);
});

test('a rehearsed text can be said again once the history is replaced, but not after a mere gap', () => {
  const { at } = play({ clear: { id: '1', mark: markOf(text('A|B')) } });
  expect([at(0, 'A|B'), at(1, '?'), at(2, 'A|B'), at(3, 'A'), at(4, 'A|B')]).toEqual([
    '',
    '',
    '',
    'A',
    'A|B',
  ]);
});

test('a silence clears for good, and a line joining the history is no change', () => {
  const { at, track, rules } = play({ silenceMs: 3000 });
  expect([at(0, 'A>b'), at(2000, 'A|b')]).toEqual(['A|b', 'A|b']);
  expect(nextChange(track(), rules)).toBe(3000);
  expect([at(2999), at(3000), at(4000, 'A|b>c'), at(6999), at(7000)]).toEqual(['A|b', '', 'c', 'c', '']);
});

test('a reload brings back nothing that a silence removed, or would have', () => {
  const first = play({ silenceMs: 3000 });
  first.at(0, 'A');
  const reloaded = (now, written) => play({ silenceMs: 3000 }, memoryOf(first.track())).at(now, written);
  expect([reloaded(1000, 'A'), reloaded(3000, 'A'), reloaded(9000, 'A|B')]).toEqual(['A', '', 'B']);
  first.at(5000, 'A|B');
  expect(reloaded(6000, 'A|B')).toBe('B');
});

test('a history that comes back after the current line brings nothing cleared with it', () => {
  const { at } = play({ clear: { id: '1', mark: markOf(text('A|B')) } });
  expect([at(0, 'A|B>c'), at(1, '?'), at(9000, '?>c'), at(9001, 'A|B>c')]).toEqual(['c', '', 'c', 'c']);
});

test('an emptied history ends a clear, also for a page that loads then', () => {
  const clear = { id: '1', mark: markOf(text('Bonjour')) };
  const [running, loaded] = [play({ clear }), play({ clear })];
  running.at(0, 'Bonjour');
  for (const { at } of [running, loaded])
    expect([at(1, ''), at(2, 'Bonjour à tous')]).toEqual(['', 'Bonjour à tous']);
});

test('a clear that is ahead of the page’s last read does not wait for the delay', () => {
  const { at, rules } = play({ delayMs: 8000 });
  at(0, 'A');
  rules.clear = { id: '1', mark: markOf(text('A|B')) };
  expect([at(100), at(900, 'A|B'), at(1000, 'A|B|C'), at(9000)]).toEqual(['A', '', '', 'C']);
});
