import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dsvFormat } from 'd3-dsv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { subRip } from '../../../tests/support/script.js';
import { buildScript, guessChoices, withChoice } from './languages';
import { parseScript, parseScriptFile } from './parse';
import { writeTable } from './write-table';

const OFFERED = ['fr', 'en', 'es', 'de', 'it'];
const toScript = (reading) => buildScript(reading, guessChoices(reading, OFFERED), 'id');
const load = (text) => toScript(parseScript(text, OFFERED));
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
    { texts: ['<i>Un,</i>\ndeux...'], start: 1000, end: 2500 },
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
    'WEBVTT\n\nNOTE rien\n\na\n00:01.000 --> 00:02.500 line:0\n<v Léa><i.fort>Un,</i>\ndeux...\n\n1:00:00.000 --> 1:00:01.000\n1984';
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
    ['[ti:Essai]\n[00:01.00]Le jour\n[00:04.50]La ville', /format n’est pas lu/],
    ['<tt>\n<p begin="1s">Bonsoir.</p>\n</tt>', /format n’est pas lu/],
    ['{0}{25}Un\n{30}{50}Deux', /format n’est pas lu/],
    ['1\n00:00:02,000 --> bientôt\nUn', /ligne 2, elle n’a pas deux temps/],
    [subRip([[2000, 1000, 'Un']]), /ligne 2, elle finit avant/],
  ].map(([text, cause]) => [cause, text]),
)('refused: %s', (cause, text) => expect(() => load(text)).toThrow(cause));

const vtt = (...cues) => `WEBVTT\n\n${subRip(cues).replaceAll(',000', '.000')}`;

test.each([
  ['an empty cue', vtt([1000, 2000, 'Un.'], [2000, 8000, ''], [8000, 9000, 'Deux.']), ['Un.', '', 'Deux.']],
  [
    'a real repeat',
    vtt([0, 1000, '<v Anna>Non.'], [1000, 2000, '<v Ben>Non.\nJamais.']),
    ['Non.', 'Non.\nJamais.'],
  ],
  [
    'rolling rows',
    vtt([0, 1000, 'un<00:00:00.500><c> deux</c>'], [1000, 2000, 'un deux\ntrois']),
    ['un deux', 'trois'],
  ],
  ['ruby text', vtt([0, 1000, '<ruby>漢<rt>kan</rt></ruby> &amp; <b>x</b>']), ['漢 & x']],
  [
    'figures after a blank',
    subRip([
      [0, 1, '\n500'],
      [2, 3, 'En\n\n1984'],
      [4, 5, '42'],
    ]),
    ['500', 'En\n1984', '42'],
  ],
  ['codes', subRip([[0, 1, '{\\an8}{y:i}\\h\\hBonsoir\\Nà tous']]), ['Bonsoir\nà tous']],
  [
    'damaged arrows',
    '1\n00:00:01,000 --&gt; 00:00:02,000\nUn\n\n2\n00:00:02,000 –> 00:00:03,000\nDeux',
    ['Un', 'Deux'],
  ],
  [
    'one column of a spreadsheet',
    '"Un,\ndeux"\n\n"Il dit ""oui""."\nFin\n',
    ['Un,\ndeux', '', 'Il dit "oui".', 'Fin'],
  ],
])('a file with %s', (_, text, expected) => expect(textsOf(text)).toEqual(expected));

test('one bad cue is named, and the others load', () => {
  const text = subRip([
    [1000, 2000, 'Un.'],
    [9000, 4000, 'Deux.'],
    [5000, 6000, 'Trois.'],
  ]);
  expect(textsOf(text)).toEqual(['Un.', 'Trois.']);
  expect(parseScript(text, OFFERED).warnings).toEqual([expect.stringMatching(/réplique 2.*Deux.*ligne 6/)]);
});

describe('a cue sheet', () => {
  const ROWS = [
    ['Nº', 'Personnage', 'Français', 'English', 'Notes'],
    ['ACTE I', '', '', '', ''],
    ['10', 'CARMEN', '<i>Prends garde !</i>', 'Beware, love!', 'à jardin'],
    ['10a', '', '', '', 'NOIR'],
    ['', '', '', '', 'Scène 3'],
    ['11', 'JOSÉ', '- Tu viens ?\n- Oui.', '=1; "yes"', ''],
    ['12', '', '', '', ''],
  ];
  const CUES = [
    {
      number: '10',
      heading: 'ACTE I',
      texts: ['<i>Prends garde !</i>', 'Beware, love!'],
      note: 'CARMEN · à jardin',
    },
    { number: '10a', texts: ['', ''], note: 'NOIR' },
    { number: '11', heading: 'Scène 3', texts: ['- Tu viens ?\n- Oui.', '=1; "yes"'], note: 'JOSÉ' },
    { number: '12', texts: ['', ''] },
  ];

  test.each([
    ['copied', dsvFormat('\t').formatRows(ROWS)],
    ['with semicolons and CRLF', dsvFormat(';').formatRows(ROWS).replaceAll('\n', '\r\n')],
    [
      'with commas, a title and empty rows',
      dsvFormat(',').formatRows([['Carmen', ''], [], ...ROWS, ['', '']]),
    ],
    [
      'all quoted',
      ROWS.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(';')).join('\n'),
    ],
  ])('%s keeps its numbers, blanks, notes and headings', (_, text) => expect(load(text).cues).toEqual(CUES));

  test.each([
    [
      'Start,End,Original text,Translated text\n00:00:01.000,00:00:02.000,Un.,One.\n00:00:03.000,00:00:04.000,Deux.,Two.',
    ],
    ['A;B;C;D\n0:01;0:02;Un.;One.\n0:03;0:04;Deux.;Two.'],
    ['Top départ\tDurée\tfr\ten\n00:00:01,0\t00:00:01\tUn.\tOne.\n00:00:03,0\t00:00:01\tDeux.\tTwo.'],
  ])('times are known by what they are: %j', (text) => {
    expect(load(text).cues).toEqual([
      { texts: ['Un.', 'One.'], start: 1000, end: 2000 },
      { texts: ['Deux.', 'Two.'], start: 3000, end: 4000 },
    ]);
  });

  test('a direction in a language’s column is text, and the dock says so', () => {
    const text = 'Nº\tfr\ten\n\tACTE II\tACT II\n1\tNoir, c’est noir.\tBlack.\n2\tNOIR\t';
    expect(load(text).cues).toHaveLength(3);
    expect(parseScript(text, OFFERED).warnings).toEqual([
      expect.stringMatching(/ligne 2.*ACTE II/),
      expect.stringMatching(/ligne 4.*NOIR/),
    ]);
  });

  test('times that cannot be played are said, and kept as notes', () => {
    const text = 'Temps\tfr\n0:05\tUn.\n0:03\tDeux.';
    expect([parseScript(text, OFFERED).warnings[0], load(text).cues[1].note]).toEqual([
      expect.stringMatching(/ligne 3/),
      '0:03',
    ]);
  });

  test('any list is copied as a table with no formula, which loads unchanged', () => {
    const text = fc.constantFrom(
      '',
      'Oui.',
      '=A1',
      "'=A1",
      '- Toi ?\n- Moi.',
      '"Non"',
      '"a',
      'a;b, c',
      '<i>Ah</i>',
      'Acte II',
      '1984',
      'fr',
    );
    const optional = (...values) => fc.constantFrom(undefined, ...values);
    const cue = (width) =>
      fc.record({
        texts: fc.array(text, { minLength: width, maxLength: width }),
        number: optional('7', '12a', 'I-3'),
        note: optional('NOIR', '+ vite', '12', '0:30', 'Scène 2'),
        heading: optional('ACTE II', 'Acte 3\nScène 1'),
      });
    const scripts = fc.constantFrom([''], ['fr', 'en'], ['nl', 'pt-BR']).chain((languages) =>
      fc.tuple(fc.array(cue(languages.length), { maxLength: 6 }), fc.boolean()).map(([some, isTimed]) => {
        const all = [{ texts: languages.map(() => 'Début.') }, ...some];
        const cues = all.map((each, at) =>
          isTimed ? { ...each, start: at * 1001, end: at * 1001 + 500 } : each,
        );
        return { id: 'id', languages, cues };
      }),
    );
    fc.assert(
      fc.property(scripts, (script) => {
        const table = writeTable(script);
        expect(
          dsvFormat('\t')
            .parseRows(table)
            .flat()
            .filter((cell) => /^[=+\-@]/.test(cell)),
        ).toEqual([]);
        expect(load(table)).toEqual(script);
      }),
      { seed: 22, numRuns: 400 },
    );
  });
});

test('5,000 cues are taken', () => expect(load('a\n'.repeat(5000)).cues).toHaveLength(5000));

test('a file is read in Windows’ encodings', () => {
  for (const bytes of [Buffer.from('Été\r\nOù', 'latin1'), Buffer.from('\ufeffÉté\r\nOù', 'utf16le')])
    expect(toScript(parseScriptFile(bytes, OFFERED)).cues).toEqual([{ texts: ['Été'] }, { texts: ['Où'] }]);
});

test.each([
  ['Windows-1252', 'Où est-il ?', Buffer.from('Où est-il ?', 'latin1')],
  ['Windows-1252, with one accent', 'Bonsoir à tous.', Buffer.from('Bonsoir à tous.', 'latin1')],
  ['UTF-8', 'Voilà, 5 €.', Buffer.from('Voilà, 5 €.')],
  ['Mac Roman', 'Ça a été un bel été.', Buffer.from('\x82a a \x8et\x8e un bel \x8et\x8e.', 'latin1')],
  ['Windows-1251', 'Добрый вечер.', Buffer.from('c4eee1f0fbe920e2e5f7e5f02e', 'hex')],
  ['UTF-16BE', 'Été', Buffer.from('\ufeffÉté', 'utf16le').swap16()],
])('a file in %s has the right letters', (_, text, bytes) => {
  expect(toScript(parseScriptFile(bytes, OFFERED)).cues).toEqual([{ texts: [text] }]);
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
        expect(error.message).toMatch(/^(?:La conduite|la ligne \d|La réplique \d|ce format)/);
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
    const script = toScript(parseScriptFile(readFileSync(join(corpus, folder, name)), OFFERED));
    expect(
      script.cues.map(({ texts }) => plain(texts[0].replace(/<\/?i>/g, ''))),
      name,
    ).toEqual(cues.map((rows) => plain(rows.join(' '))));
  }
});
