import { expect, test } from 'vitest';
import { excerptOf, readExcerpt } from '../../shared/text/read';
import { newLines } from './new-lines';

const file = (text) => readExcerpt(excerptOf(Buffer.from(text.replaceAll('|', '\n')))).rows;

// `~` marks a line that replaces the last one known.
test.each([
  ['lines are appended', 'A|A', 'A|A|A|B', 'A|B'],
  ['the first lines come', '', 'A|B', 'A|B'],
  ['the last line is finished', 'A|Il coûte 1', 'A|Il coûte 15|B', '~Il coûte 15|B'],
  ['the last line is corrected', 'A|B|M. Dupond', 'A|B|M. Dupont', '~M. Dupont'],
  ['an earlier line is corrected', 'A|Dupond|C', 'A|Dupontel|C|D', 'D'],
  ['the last line is removed', 'A|B|C', 'A|B', ''],
  ['old lines are dropped', 'A|B|C', 'B|C|D', 'D'],
  ['the file is replaced', 'A|B|C', 'X|Y', 'X|Y'],
])('when %s', (_, before, after, expected) => {
  const found = newLines(file(after), file(before)).map(({ text, replaces }) =>
    replaces ? `~${text}` : text,
  );
  expect(found.join('|')).toBe(expected);
});
