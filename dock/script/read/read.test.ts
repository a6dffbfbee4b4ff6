import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { subRip } from '../../../tests/support/script.js';
import { firstChoices, scriptOf, withChoice } from './languages';
import { readScript, readScriptFile } from './read';

const OFFERED = ['fr', 'en', 'es', 'de', 'it'];
const toScript = (reading) => scriptOf(reading, firstChoices(reading, OFFERED), 'id');
const load = (text) => toScript(readScript(text, OFFERED));
const textsOf = (text) => load(text).cues.map(({ texts }) => texts.join('|'));

test.each([
  ['lines', '\r\nUn.\r\n  Deux.  \r\n\r\n', ['Un.', 'Deux.']],
  ['paragraphs', 'Un,\ndeux.\n \n\nTrois.', ['Un,\ndeux.', 'Trois.']],
  ['prose with a comma in each line', 'Oui, merci.\nNon, merci.', ['Oui, merci.', 'Non, merci.']],
  ['prose with semicolons', 'Oui ; non.\nIci ; là.', ['Oui ; non.', 'Ici ; là.']],
  ['an opening that names a people', 'Français, Françaises\nBonsoir.', ['Français, Françaises', 'Bonsoir.']],
  ['indented lines', '\tUn.\n\tDeux.', ['Un.', 'Deux.']],
  ['one stray tab', 'Un\tdeux.\nTrois.\nQuatre.', ['Un deux.', 'Trois.', 'Quatre.']],
  ['dots, marks and tags', 'Alors...\n[Rires]\n<b>1</b>', ['Alors...', '[Rires]', '<b>1</b>']],
  ['bullets', 'Trois :\n•\tun\n•\tdeux\nMerci.', ['Trois :', '• un', '• deux', 'Merci.']],
  ['decimal commas', 'Il y a 3,5 kg.\nPuis 2,1 kg.', ['Il y a 3,5 kg.', 'Puis 2,1 kg.']],
  ['a countdown', '3\n2\n1', ['3', '2', '1']],
  ['a timetable', '10:30 - Pause\n11:00:00 - Reprise', ['10:30 - Pause', '11:00:00 - Reprise']],
  ['a first word that is a code', 'Ja\nNein', ['Ja', 'Nein']],
])('%s', (_, text, expected) => {
  expect([load(text).languages, textsOf(text)]).toEqual([[''], expected]);
});

describe('a table', () => {
  const ROWS = 'Bonsoir.\tGood evening.\nMerci, Léa.\tThanks, Léa.\n';
  test.each([
    '',
    'fr\ten\n',
    'FR\tEN\n',
    'FRA\tENG\n',
    'Français\tEnglish\n',
    'French\tAnglais\n',
    'Texte en français\tTraduction (EN)\n',
    'Français (FR)\tEnglish (UK)\n',
    'Texte français\tTraduction anglaise\n',
    'Original\tTraduction\n',
    'Discours du maire\n',
    'Discours du maire\t\n\t\n',
    'Gala\t12 mai\n\nFrançais\tAnglais\n',
  ])('under %j', (top) => {
    expect(load(top + ROWS)).toMatchObject({
      languages: ['fr', 'en'],
      cues: [{ texts: ['Bonsoir.', 'Good evening.'] }, { texts: ['Merci, Léa.', 'Thanks, Léa.'] }],
    });
  });

  test.each([
    ['semicolons', 'sep=;\nen;fr\n"Yes; no";Oui, non\n', ['Yes; no|Oui, non']],
    ['commas', 'English,Français\n"Yes, ""no""",Oui\n', ['Yes, "no"|Oui']],
    ['semicolons and no header', 'Un;One\nDeux, trois;Two, three', ['Un|One', 'Deux, trois|Two, three']],
    ['a tab in a cell', 'fr\ten\n"Un\tdeux"\tOne\nTrois\tThree', ['Un deux|One', 'Trois|Three']],
    ['a code fence and colours', '```tsv\nfr\ten\n\x1b[32mUn\x1b[0m\tOne\n```', ['Un|One']],
    ['bars', 'Voici :\n\n| **Français** | English |\n|---|:--|\n| Un | One |', ['Un|One']],
    ['a cell of two lines', 'fr\ten\n"Un,\ndeux"\tOne', ['Un,\ndeux|One']],
    [
      'quotation marks',
      '"Un\t"One\ndeux."\ttwo."\n"Oui"\t"Yes", he said',
      ['"Un|"One', 'deux."|two."', '"Oui"|"Yes", he said'],
    ],
    ['numbers and remarks', 'Nº\tPersonnage\tfr\ten\tLumière\n1\tLéa\tUn\tOne\tNoir', ['Un|One']],
    ['speakers and no header', 'HAMLET\tÊtre.\tTo be.\nHORATIO\tOui.\tYes.', ['Être.|To be.', 'Oui.|Yes.']],
    ['numbers and no header', '1\tUn\tOne\n2\tDeux\tTwo', ['Un|One', 'Deux|Two']],
    ['empty cells, rows and columns', '\tfr\ten\n\tUn\t\n\t\t\n\t\tTwo', ['Un|', '|Two']],
    ['a first row that looks like codes', 'Non\tNo\nSi\tSo', ['Non|No', 'Si|So']],
    ['a first row about a language', 'Français\tFrench\nUn\tOne', ['Français|French', 'Un|One']],
  ])('with %s', (_, text, expected) => expect(textsOf(text)).toEqual(expected));

  test.each([
    ['Deutsch\tEspañol\tالعربية\tnl\tpt-BR\na\tb\tc\td\te', ['de', 'es', 'ar', 'nl', 'pt-BR']],
    ['Espagnol\nHola.', ['es']],
    ['Nº\tAnglais\n1\tHello.', ['en']],
  ])('%j names its languages', (text, languages) => expect(load(text).languages).toEqual(languages));

  test('two columns that are given one language exchange theirs', () => {
    expect(withChoice(['fr', 'en', null], 0, 'en')).toEqual(['en', 'fr', null]);
    expect(withChoice(['fr', 'en', null], 0, null)).toEqual([null, 'en', null]);
  });
});

test('SubRip and WebVTT keep their times and rows, in the order of time', () => {
  const cues = [
    { texts: ['Un,\ndeux...'], start: 1000, end: 2500 },
    { texts: ['1984'], start: 3_600_000, end: 3_601_000 },
  ];
  expect(
    load(
      subRip([
        [3_600_000, 3_601_000, '1984'],
        [1000, 2500, '<i>Un,</i>\ndeux...'],
      ]),
    ).cues,
  ).toEqual(cues);
  const vtt =
    'WEBVTT\n\nNOTE rien\n\na\n00:01.000 --> 00:02.500 line:0\n<v Léa>Un,\ndeux...\n\n1:00:00.000 --> 1:00:01.000\n1984';
  expect(load(vtt).cues).toEqual(cues);
});

test.each(
  [
    [' \n\n', /aucun texte/],
    ['fr\ten\n', /aucun texte/],
    ['WEBVTT\n', /aucun texte/],
    ['<!DOCTYPE html><p>Un', /page web/],
    ['%PDF-1.4', /pas du texte/],
    ['0:00:01.000,0:00:02.000\nUn', /format n’est pas lu/],
    ['{"format": "surtitre-export"}', /format n’est pas lu/],
    ['a\n'.repeat(5001), /5001 répliques/],
    ['é'.repeat(1024 * 1024 + 1), /2\sMio/],
    [`Un\n${'a '.repeat(2001)}`, /réplique 2 dépasse/],
    ['fr,en\nOui, merci,Yes', /ligne 2 a plus de colonnes/],
    [`${subRip([[0, 1, 'Un']])}\n2\n00:00:02,000 –> 00:00:03,000\nDeux`, /ligne 6 devrait/],
    ['1\n00:00:02,000 --> bientôt\nUn', /ligne 2 devrait/],
    [subRip([[2000, 1000, 'Un']]), /ligne 2, la réplique finit avant/],
  ].map(([text, cause]) => [cause, text]),
)('refused: %s', (cause, text) => expect(() => load(text)).toThrow(cause));

test('5,000 cues are taken', () => expect(load('a\n'.repeat(5000)).cues).toHaveLength(5000));

test('a file is read in Windows’ encodings', () => {
  for (const bytes of [Buffer.from('Été\r\nOù', 'latin1'), Buffer.from('\ufeffÉté\r\nOù', 'utf16le')])
    expect(toScript(readScriptFile(bytes, OFFERED)).cues).toEqual([{ texts: ['Été'] }, { texts: ['Où'] }]);
});

test('any paste gives a script or a plain refusal', () => {
  const pieces = fc.constantFrom(
    'fr',
    'en',
    'Un',
    '1',
    '"',
    '\t',
    ';',
    ',',
    '\n',
    ' ',
    '00:00:01,000',
    ' --> ',
    'WEBVTT',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: 'max' }), (parts) => {
      try {
        expect(load(parts.join('')).cues.length).toBeGreaterThan(0);
      } catch (error) {
        expect(error.message).toMatch(/^(?:La conduite|la ligne \d|à la ligne \d)/);
      }
    }),
    { seed: 14, numRuns: 2000 },
  );
});

const corpus = process.env.SURTITRE_CORPUS;
test.skipIf(!corpus).each(['srt', 'webvtt'])('the public %s files', (folder) => {
  const expected = JSON.parse(readFileSync(join(corpus, folder, 'cues.json'), 'utf8'));
  const plain = (text) => text.replace(/\s+/g, ' ').trim();
  for (const [name, cues] of Object.entries(expected)) {
    const script = toScript(readScriptFile(readFileSync(join(corpus, folder, name)), OFFERED));
    expect(
      script.cues.map(({ texts }) => plain(texts[0])),
      name,
    ).toEqual(cues.map((rows) => plain(rows.join(' '))));
  }
});
