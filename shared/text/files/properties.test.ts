import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ansi, utf16 } from '../../../tests/support/text-inputs.js';
import { splitSentences } from '../language/sentences';
import { cleanLine } from './clean';
import { extractCueRows } from './cues';
import { decodeText } from './decode';
import { readExcerpt, toExcerpt } from './read';

fc.configureGlobal({ seed: 4580, numRuns: 400 });

const linesOf = (bytes) => readExcerpt(toExcerpt(bytes)).rows.map(({ text }) => text);
const sequence = (pieces, separator, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(separator));

const LATIN = ['été', 'cœur', 'à', 'où', 'l’eau', '5 €', 'groß', 'año', 'Oui !', 'città', 'ÇA', 'mot'];
const WORLD = [...LATIN, '字幕', 'Привет', 'مرحبا', 'שלום', '🎬', 'こんにちは'];
const talk = (words) =>
  fc.array(sequence(words, ' ', 5), { minLength: 1, maxLength: 4 }).map((lines) => ['Début', ...lines]);
const awkward = sequence(
  [
    '.',
    '...',
    ' ',
    '\0',
    '\x1b',
    '[',
    '31m',
    '[BLANK_AUDIO]',
    '[00:01.000 --> 00:02.000]',
    'e',
    '\u0301',
    '\ud83c',
    '\u00a0',
    '<',
    '>',
    '&#',
    '99999999;',
    '\n',
    '\r',
    '1',
    '00:00:01,0 -->',
    '»',
    '!',
  ],
  '',
  25,
);

const time = (index, comma) => `00:00:0${index}${comma}000 --> 00:00:0${index}${comma}900`;
const FORMATS = [
  (lines, end) => lines.join(end),
  (lines, end) => lines.map((line, index) => `[${time(index, '.')}]  ${line}${end}`).join(''),
  (lines, end) =>
    lines
      .map((line, index) =>
        [index + 1, time(index, ','), `<i>${line.replaceAll('é', '&eacute;')}</i>`, end].join(end),
      )
      .join(''),
  (lines, end) =>
    [
      'WEBVTT',
      ...lines.flatMap((line, index) => ['', 'NOTE rien', '', `c${index}`, time(index, '.'), `<v A>${line}`]),
    ].join(end),
];
const ENCODINGS = [
  [WORLD, (text) => Buffer.from(text)],
  [WORLD, (text) => Buffer.from(`\ufeff${text}`)],
  [WORLD, (text) => utf16(`\ufeff${text}`)],
  [WORLD, (text) => utf16(`\ufeff${text}`).swap16()],
  [WORLD, utf16],
  [LATIN, ansi],
];

test('a valid file gives its lines and, cut anywhere past its first line, only their start', () => {
  const files = fc.constantFrom(...ENCODINGS).chain(([words, encode]) =>
    fc.record({
      lines: talk(words),
      encode: fc.constant(encode),
      format: fc.constantFrom(...FORMATS),
      end: fc.constantFrom('\n', '\r\n', '\r'),
    }),
  );
  fc.assert(
    fc.property(files, ({ lines, encode, format, end }) => {
      const text = format(lines, end);
      const bytes = encode(text);
      expect(linesOf(bytes)).toEqual(lines);
      for (let size = encode(text.slice(0, text.indexOf(end) + 1)).length; size < bytes.length; size++) {
        const start = linesOf(bytes.subarray(0, size)).join('\n');
        if (!lines.join('\n').startsWith(start)) expect(start).toBe(lines.join('\n'));
      }
    }),
  );
});

test('any bytes give clean lines, and decoding them twice changes nothing', () => {
  const anyBytes = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    awkward.map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(anyBytes, (bytes) => {
      for (const line of linesOf(bytes)) expect(line).not.toMatch(/^$|^\s|\s$|\.{3}$|[\p{Cc}\p{Cs}\ufffd]/u);
      const text = `\ufeff${decodeText(bytes)}`;
      expect(decodeText(utf16(text))).toBe(text.slice(1));
    }),
  );
});

test('valid UTF-8 is always UTF-8', () => {
  const letter = fc.integer({ min: 0xa0, max: 0xd7ff }).map((code) => String.fromCharCode(code));
  const twoBytes = fc.integer({ min: 0xa0, max: 0x2ff }).map((code) => String.fromCharCode(code));
  const unit = fc.oneof(letter, twoBytes, fc.constantFrom('K', 'a', ' ', '\n'));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(decodeText(Buffer.from(text))).toBe(text);
    }),
    { numRuns: 5000 },
  );
});

test('cleaning twice changes nothing', () => {
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (line) => {
      expect(cleanLine(cleanLine(line))).toBe(cleanLine(line));
    }),
    { numRuns: 5000 },
  );
});

test('the cue reader takes any lines, and keeps them in order', () => {
  fc.assert(
    fc.property(fc.array(awkward), fc.constantFrom('srt', 'vtt'), (texts, format) => {
      const places = extractCueRows(
        texts.map((text, at) => ({ text, at })),
        format,
      ).map(({ at }) => at);
      expect(places).toEqual([...new Set(places)].sort((a, b) => a - b));
    }),
  );
});

test('splitting into sentences loses nothing', () => {
  fc.assert(
    fc.property(awkward, fc.constantFrom('fr', 'de', 'xx'), (text, lang) => {
      expect(splitSentences(text, lang).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }),
  );
});

test.each([
  '.',
  '. ',
  '... ',
  ' ',
  '\r',
  '\x1b[',
  '<',
  '<i ',
  '&',
  '[',
  '[0',
  '1:',
  '\u0301',
  '{\\',
  '<!-- -->',
  '!»',
  'a.',
  '\b',
  'a\b',
  '\x1b[2K\r',
  '\x1b[0m',
  'Sous-titres par ',
  'le sous-titrage MFP a ',
  'Copyright WDR 2021 Oui. ',
  'Copyright WDR Copyright WDR a ',
  '<u>a</u>',
  '1.0 ',
])('no pattern backtracks on %j a million times over', (unit) => {
  const run = `x${unit.repeat(1_000_000 / unit.length)}y`;
  expect(cleanLine(run).length).toBeLessThanOrEqual(4000);
  expect(linesOf(Buffer.from(`1\n${time(1, ',')}\n${run}`)).length).toBeLessThanOrEqual(1);
  expect(splitSentences(run, 'fr').at(-1)).toMatch(/y$/);
});
