import { expect, test } from 'vitest';
import { mergeGlossary, parseColumns } from './entries';

const pairs = (text) => parseColumns(text).map(({ from, to }) => `${from}>${to}`);

test.each([
  ['tabs and CRLF', 'a\tb\r\n\r\nc d\t\r\n', ['a>b', 'c d>']],
  ['semicolons and a BOM', '\ufeffa;b\n"c;d";e', ['a>b', 'c;d>e']],
  ['quoted cells', '"dit ""oui"""\t"deux\nlignes"', ['dit "oui">deux lignes']],
  ['empty columns around', '\ta\tb\t\n\t\t\t\n\tc\td\t', ['a>b', 'c>d']],
])('%s', (_, text, expected) => {
  expect(pairs(text)).toEqual(expected);
});

test.each([
  ['one\ntwo', /deux colonnes/],
  ['a\tb\nc\td\te', /ligne 2 a plus de deux/],
  ['a\tb\n\tc', /ligne 2 n’a rien/],
  ['a\tb\nc\nd\te', /ligne 2 n’a qu’une/],
  ['"a\tb\nc\td', /ligne 1 ouvre un guillemet/],
])('%j is refused', (text, cause) => {
  expect(() => parseColumns(text)).toThrow(cause);
});

test('an entry that is there already is replaced, whatever its case', () => {
  const merged = mergeGlossary(parseColumns('Paris\tA\nLyon\tB'), parseColumns('paris\tC\nNice\tD\nLyon\tB'));
  expect(merged).toEqual({ glossary: parseColumns('paris\tC\nLyon\tB\nNice\tD'), added: 1, replaced: 1 });
});
