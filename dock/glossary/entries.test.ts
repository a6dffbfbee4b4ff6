import { expect, test } from 'vitest';
import { mergeGlossary, parseColumns } from './entries';

const entriesOf = (text) => parseColumns(text).entries;
const pairs = (text) => entriesOf(text).map(({ from, to }) => `${from}>${to}`);

test.each([
  ['tabs and CRLF', 'a\tb\r\n\r\nc d\t\r\n', ['a>b', 'c d>']],
  ['semicolons and a BOM', '\ufeffa;b\n"c;d";e', ['a>b', 'c;d>e']],
  ['quoted cells', '"dit ""oui"""\t"deux\nlignes"', ['dit "oui">deux lignes']],
  ['empty columns around', '\ta\tb\t\n\t\t\t\n\tc\td\t', ['a>b', 'c>d']],
  ['commas', 'a,b\r\n"c, d",e; f\r\ng,', ['a>b', 'c, d>e; f', 'g>']],
  ['semicolons, with commas in the cells', 'a;b, c\nd;3,5', ['a>b, c', 'd>3,5']],
  ['Excel’s hint', 'sep=;\na;b', ['a>b']],
  ['a title', 'Glossaire du colloque\t\n\t\na\tb', ['a>b']],
  ['a title with no separator', 'noms propres\na,b', ['a>b']],
  ['a header', 'Mot reçu\tÀ afficher\na\tb', ['a>b']],
  ['a title and a header', 'colloque 2026,\nFrom,To\na,b', ['a>b']],
  ['a title in two cells', 'Colloque, salle A\nfrom,to\na,b', ['a>b']],
  ['a column of remarks', 'Mot;Correction;Remarque\na;b;vu hier', ['a>b']],
  ['a header of two words each', 'Texte reçu;Texte affiché\na;b', ['a>b']],
  [
    'entries like a header',
    'a\tb\nterme 1\tTerme un\nword\tWord 365',
    ['a>b', 'terme 1>Terme un', 'word>Word 365'],
  ],
  ['a first word to remove', 'euh\t\na\tb', ['euh>', 'a>b']],
  ['only words to remove', 'Euh\t\nBen\t', ['Euh>', 'Ben>']],
  ['a first name like a heading', 'de gaulle\tDe Gaulle\na\tb', ['de gaulle>De Gaulle', 'a>b']],
])('%s', (_, text, expected) => {
  expect(pairs(text)).toEqual(expected);
});

test.each([
  ['one\ntwo', /deux colonnes/],
  ['a\tb\nc\td\te', /ligne 2 a plus de deux/],
  ['from,to', /aucune entrée/],
  ['Correction,Mot\nDupont,dupond', /Mot.* doit venir avant/],
  ['a\tb\n\tc', /ligne 2 n’a rien/],
  ['a\tb\nc\nd\te', /ligne 2 n’a qu’une/],
  ['"a\tb\nc\td', /ligne 1 ouvre un guillemet/],
])('%j is refused', (text, cause) => {
  expect(() => parseColumns(text)).toThrow(cause);
});

test('an entry that is there already is replaced, whatever its case', () => {
  const merged = mergeGlossary(entriesOf('Paris\tA\nLyon\tB'), entriesOf('paris\tC\nNice\tD\nLyon\tB'));
  expect(merged).toEqual({ glossary: entriesOf('paris\tC\nLyon\tB\nNice\tD'), added: 1, replaced: 1 });
});
