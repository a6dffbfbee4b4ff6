// Further spellings of the kinds in tests/support/text-inputs.js. The expected lines are model-labelled.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ansi, utf16 } from '../../../tests/support/text-inputs.js';
import { CREDIT_PHRASES } from './credit-phrases';
import { readExcerpt, toExcerpt } from './read';

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const linesOf = (...parts) => readExcerpt(toExcerpt(joined(...parts))).rows.map(({ text }) => text);

describe('times and marks', () => {
  test.each([
    '[00:01.000 --> 00:03.000]',
    '[1:00:01,5 --> 1:00:03,25]',
    '[0.00s -> 2.00s]',
    '[120s -> 125.5s]',
    '[0.000 - 2.000]',
    '[19:02:11]',
    '[7:02:11 PM]',
    '[02:11.5]',
    '00:00:01,200-00:00:03,400',
    '00:01.20 - 00:03.40',
    '01:00:01-01:00:03',
    '2810.5120 400 1500',
    '2810.0000 0 1500',
  ])('%s goes, whole or cut', (times) => {
    const first = `${times}  12 mots\n`;
    expect(linesOf(first)).toEqual(['12 mots']);
    for (let end = 1; end <= times.length; end++) {
      expect(linesOf(first, times.slice(0, end)), times.slice(0, end)).toEqual(['12 mots']);
    }
  });

  test.each([
    '[SPEAKER_TURN]',
    '[Start speaking]',
    '### Transcription 12 START | t0 = 0 ms | t1 = 900 ms',
    '### Transcription 12 END',
    '[Léa Martin (Host)] 09:02:11',
  ])('%s goes, whole or cut', (mark) => {
    for (let end = 2; end <= mark.length; end++) {
      expect(linesOf(`${mark}\nOui\n\n`, mark.slice(0, end)), mark.slice(0, end)).toEqual(['Oui']);
    }
  });

  test.each(['1234.5 12 500 euros', '2810.51 0 1500', '100.250 3 400 fois', '3.1416 12 500'])(
    '%s is speech, whole or cut',
    (line) => {
      for (let end = 1; end <= line.length; end++) {
        expect(linesOf(line.slice(0, end))).toEqual([line.slice(0, end).trim()]);
      }
    },
  );

  test.each(['00:00:0', '00:00:01,200-00:0', '2810.5120 40', '[0.00s -', '[Host] 19:02:'])(
    'a file that stops at %s shows nothing',
    (start) => expect(linesOf(start)).toEqual([]),
  );
});

describe('invented credits', () => {
  test.each([
    'Sous-titres réalisés par la communauté d’Amara.org',
    "SOUS-TITRES RÉALISÉS PAR LA COMMUNAUTÉ D'AMARA.ORG",
    "sous-titres faits par la communauté de l'amara.org",
    'Sous-titres fait par Sous-titres par Amara.org',
    'Subtitles by the Amara.org community',
    'Untertitelung aufgrund der Amara.org-Community',
    'Subtítulos realizados por la comunidad de Amara.org',
    'Sottotitoli e revisione a cura di QTSS',
    'Legendas pela comunidade Amara.org',
    'Ondertitels ingediend door de Amara.org gemeenschap',
    'Napisy stworzone przez społeczność Amara.org',
    'Субтитры сделал DimaTorzok',
    '字幕由Amara.org社区提供',
    'Sous-titrage ST’501',
    'Sous-titrage Société Radio-Canada',
    'Untertitel im Auftrag des ZDF für funk, 2017',
    'Untertitelung des ZDF, 2020',
    'Untertitel im Auftrag des WDR',
    'Copyright WDR 2021',
  ])('%s goes, and the speech beside it stays', (credit) => {
    expect(linesOf(`${credit}\n${credit}.\n— ${credit} —\n${credit.normalize('NFD')}...`)).toEqual([]);
    expect(linesOf(`Merci. ${credit}`)).toEqual(['Merci.']);
    expect(linesOf(`${credit}. Bonsoir !`)).toEqual(['Bonsoir !']);
    expect(linesOf(`Oui. ${credit} Non. (${credit})`)).toEqual(['Oui. Non.']);
    expect(linesOf(`Merci ${`${credit} `.repeat(500)}${credit.slice(0, 6)}`)).toEqual(['Merci']);
  });

  test('every listed phrase goes', () => {
    expect(linesOf(CREDIT_PHRASES.join('\n'))).toEqual([]);
  });

  test('speech with no punctuation stays too', () => {
    expect(linesOf("merci à tous Sous-titrage ST' 501 et bonsoir")).toEqual(['merci à tous et bonsoir']);
    expect(linesOf('danke Untertitel im Auftrag des ZDF, 2021')).toEqual(['danke']);
  });
});

test.each([
  '[Musique] 12:30',
  '[Silence]',
  '[2024] fut une bonne année',
  '[14:00-15:30] atelier',
  '00:30',
  '19:02:11',
  '19:02:11 précises',
  '1:23.45-1:24.10 au tour',
  '3.1416',
  '1.5 20 30 fois',
  '1.000 200 300 Euro',
  '### Transcription du jour',
  "Les sous-titres réalisés par la communauté d'Amara.org sont gratuits.",
  "J’aime les sous-titres réalisés par la communauté d'Amara.org",
  'Sous-titres et doublages sont sur Amara.org',
  'Il écrit « Sous-titrage Société Radio-Canada » dans les silences.',
  'We use subtitles by the Amara.org community.',
  'Subtitles by the Amara.org community help everyone.',
  'Wir nutzen Untertitel der Amara.org-Community.',
  'Die Untertitel im Auftrag des ZDF sind gut.',
  'Ich kam zum SWR 2021',
  'SWR 2021 war ein gutes Jahr.',
  'SWR 2020',
  'Le Sous-titrage Société Radio-Canada est bon.',
  'Sous-titrage français',
  'Oktober 2021',
  'Richard 2021',
])('%s is speech', (line) => {
  expect(linesOf(`${line}\n${line}`)).toEqual([line, line]);
});

test.each([
  ['Un\r\x1b[KDeux\r\x1b[2KTrois\nQuatre', ['Trois', 'Quatre']],
  ['\rUn\x1b[K\rUn deux\x1b[K\r\nTrois', ['Un deux', 'Trois']],
  [`Un\x1b[2K\r${' '.repeat(100)}\x1b[2K\r\x1b[32mDeux`, ['Deux']],
  ['Un\x1b[2K\x1b[1GDeux', ['Deux']],
  ['Un\nDeux\x1b[2K\r', ['Un']],
  ['\x1b[32mUn\x1b[0m\rDeux', ['Un', 'Deux']],
  ['\b\bOui🎬\b\ncafe\u0301\b \bé', ['Oui', 'café']],
])('a terminal shows %j as %j', (content, lines) => {
  expect(linesOf(content)).toEqual(lines);
});

test('a row of dots never shows, however long', () => {
  for (let spaces = 0; spaces < 20; spaces++) {
    const text = `\ufeffOui${' '.repeat(spaces)}\n${'... '.repeat(9)}\n`;
    for (const bytes of [text, utf16(text), utf16(text).swap16()]) expect(linesOf(bytes)).toEqual(['Oui']);
  }
});

describe('rolling cues', () => {
  const cue = (start, end, rows) => `00:00:0${start} --> 00:00:0${end}\n${rows}\n\n`;
  const rolling = [
    cue('0.000', '2.000', ' \nmerci<00:00:01.000><c> bien</c>'),
    cue('2.000', '2.010', 'merci bien\n '),
    cue('2.010', '4.000', 'merci bien\nmerci<00:00:03.000><c> bien</c>'),
    cue('4.000', '4.010', 'merci bien\n '),
    cue('4.010', '6.000', 'merci bien\nau revoir'),
  ].join('');

  test.each([
    ['WebVTT', `WEBVTT\n\n${rolling}`],
    ['SubRip', rolling.replace(/<[^>]+>/g, '')],
  ])('in %s, each row shows once at every stage of the write', (_, file) => {
    const lines = ['merci bien', 'merci bien', 'au revoir'];
    expect(linesOf(file)).toEqual(lines);
    let shown = '';
    for (let end = file.indexOf('\n'); end < file.length; end++) {
      const now = linesOf(file.slice(0, end)).join('\n');
      expect(lines.join('\n').slice(0, now.length)).toBe(now);
      expect(now.length).toBeGreaterThanOrEqual(shown.length);
      shown = now;
    }
  });

  test('three rows roll too', () => {
    const cues = cue('0.000', '1.000', 'a\nb\nc') + cue('1.000', '2.000', 'b\nc\nd');
    expect(linesOf('WEBVTT\n\n', cues)).toEqual(['a', 'b', 'c', 'd']);
  });

  test('a line said again after a pause, or in plain SubRip, shows twice', () => {
    const first = cue('0.000', '1.000', 'Non.');
    expect(linesOf('WEBVTT\n\n', first, cue('1.500', '2.000', 'Non.'))).toEqual(['Non.', 'Non.']);
    expect(linesOf(first, cue('1.000', '2.000', 'Non.'))).toEqual(['Non.', 'Non.']);
  });
});

describe('word-timed cues', () => {
  const time = (seconds) => `00:00:${String(seconds).padStart(2, '0')},000`;
  /** Each cue lasts a second, and starts `step` seconds after the one before. */
  const subRip = (texts, step = 1) =>
    texts
      .map((text, index) => `${index + 1}\n${time(index * step)} --> ${time(index * step + 1)}\n${text}\n\n`)
      .join('');
  const WORDS = ['<u>Il</u> va bien ?', 'Il <u>va</u> bien ?', 'Il va <u>bien</u> ?', 'Il va bien <u>?</u>'];
  const PLAIN = 'Il va bien ?';
  const PAUSED = [WORDS[0], PLAIN, WORDS[1], PLAIN, ...WORDS.slice(2)];
  const coloured = (text) => text.replace('<u>', '<font color="#00ff00">').replace('</u>', '</font>');

  test.each([
    ['underlined', subRip([...WORDS, '<u>Il</u> dort', 'Il <u>dort</u>']), [PLAIN, 'Il dort']],
    ['coloured', subRip(PAUSED.map(coloured)), [PLAIN]],
    ['with gaps', subRip(WORDS, 2), [PLAIN]],
    ['with unmarked copies', subRip([PLAIN, ...PAUSED]), [PLAIN]],
    ['on two rows', subRip(PAUSED.map((text) => text.replace(' ', '\n'))), ['Il', 'va bien ?']],
    ['said twice', subRip([...PAUSED, ...PAUSED]), [PLAIN, PLAIN]],
    ['one word said twice', subRip(['<u>Non.</u>', '<u>Non.</u>']), ['Non.', 'Non.']],
    ['plain repeats', subRip([...WORDS, PLAIN, PLAIN]), [PLAIN, PLAIN, PLAIN]],
    ['a speaker’s colour', subRip(['Non.', coloured('<u>Non.</u>'), 'Non.']), ['Non.', 'Non.', 'Non.']],
    ['a stressed word, then a later repeat', subRip([WORDS[1], PLAIN], 5), [PLAIN, PLAIN]],
    ['in WebVTT', `WEBVTT\n\n${subRip([...PAUSED, ...PAUSED]).replaceAll(',', '.')}`, [PLAIN, PLAIN]],
  ])('%s, at every stage of the write', (_, file, lines) => {
    expect(linesOf(file)).toEqual(lines);
    let shown = '';
    for (let end = file.indexOf('\n') + 1; end < file.length; end++) {
      const now = linesOf(file.slice(0, end)).join('\n');
      expect(lines.join('\n').slice(0, now.length)).toBe(now);
      expect(now.length, file.slice(0, end)).toBeGreaterThanOrEqual(shown.length);
      shown = now;
    }
  });
});

describe('mixed encodings', () => {
  const BLANK = utf16('\ufeff\r\n');
  const LINES = [
    ...['Oui', 'OK', 'Été', 'œuf', '€ 5', '’Tis', '… et', '« Le cœur à 5 € l’été »', '[19h] iPhone 15'],
    ...['Да', 'Привет, мир', 'Καλημέρα', 'مرحبا', 'שלום', 'สวัสดี', 'नमस्ते', '😊 bravo', '♪ la ♪'],
    ...[
      '晚上好',
      '不是',
      '一个人',
      '开始',
      '晚',
      'え上、',
      '你好',
      '中',
      '谢谢',
      'はい',
      'こんにちは',
      '안녕하세요',
    ],
  ];

  test('lines from PowerShell and from other tools follow each other in any order', () => {
    const line = fc.record({ text: fc.constantFrom(...LINES), end: fc.constantFrom('\n', '\r\n', 'wide') });
    fc.assert(
      fc.property(fc.constantFrom(BLANK, 'Un\n', 'Une\n'), fc.array(line), (start, lines) => {
        const parts = lines.map(({ text, end }) => (end === 'wide' ? utf16(`${text}\r\n`) : text + end));
        const first = start === BLANK ? [] : [start.trim()];
        expect(linesOf(start, ...parts)).toEqual([...first, ...lines.map(({ text }) => text)]);
      }),
      { seed: 4580, numRuns: 1000 },
    );
  });

  test.each(LINES)('%s is read in the tail of a large file', (line) => {
    const count = Math.ceil(70_000 / (line.length + 1));
    for (const parts of [
      ['Un\n', utf16(`${line}\r\n`.repeat(count))],
      ['Une\n', utf16(`${line}\r\n`.repeat(count))],
      [BLANK, `${line}\n`.repeat(count)],
      [`${line}\n`.repeat(count), utf16(`${line}\r\n`)],
    ]) {
      expect([...new Set(linesOf(...parts))]).toEqual([line]);
    }
  });

  test.each(LINES)('%s is read with no line end, in UTF-16 or after a blank file', (line) => {
    expect(linesOf(utf16(`\ufeffUn\r\n${line}`))).toEqual(['Un', line]);
    expect(linesOf(BLANK, line)).toEqual([line]);
  });

  test.each([
    [['Bonjour ', utf16('à l’œuvre\r\n')], ['Bonjour à l’œuvre']],
    [['Déjà ', utf16('Привет\r\n')], ['Déjà Привет']],
    [
      ['Un\n', utf16('\ufeffcœur\n')],
      ['Un', 'cœur'],
    ],
    [
      ['Oui\n', utf16('Le cœur à 5 €')],
      ['Oui', 'Le cœur à 5 €'],
    ],
    [
      [BLANK, ansi('Allô\r\nl’été')],
      ['Allô', 'l’été'],
    ],
    [[utf16('\ufeffਸਤ ਸ੍ਰੀ\r\nકેમ છો\r\nਸਤ')], ['ਸਤ ਸ੍ਰੀ', 'કેમ છો', 'ਸਤ']],
    [['Voilà un\n\0MP3\n\0a\x01b\x02c\x03\n\0\0\0'], ['Voilà un', 'MP3', 'abc']],
  ])('case %#', (parts, lines) => {
    expect(linesOf(...parts)).toEqual(lines);
  });

  test.each(['Allô', 'ALLÔ', 'Allô…', 'Allô\u00a0?', 'inouï', 'Ô'])('ANSI %s stays whole', (text) => {
    expect(linesOf(ansi(text))).toEqual([text]);
  });
});
