import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ansi, TEXT_INPUTS, utf16 } from '../../../tests/support/text-inputs.js';
import { createExcerptParser, parseRowsAt, readExcerpt, toExcerpt } from './read';

const read = (content) => readExcerpt(toExcerpt(Buffer.from(content)));
const linesOf = (content) => read(content).rows.map(({ text }) => text);

test.each(TEXT_INPUTS)('%s', (_, content, lines) => {
  expect(linesOf(content)).toEqual(lines);
});

test.each([
  ['<!DOCTYPE html><p>Hi', 'webpage'],
  ['\ufeff\n  <html lang="fr">', 'webpage'],
  ['<?xml version="1.0"?>\n<!DOCTYPE html>', 'webpage'],
  ['<br />\n<b>Warning</b>: PHP', 'webpage'],
  [Buffer.from('89504e470d0a1a0a', 'hex'), 'junk'],
  [Buffer.from(Array.from({ length: 300 }, (_, index) => (index * 89) % 256)), 'junk'],
  ['<html>\r\n<head><title>502</title>', 'webpage'],
  ['<!-- cache -->\n<body>Not found</body>\n', 'webpage'],
  ['<head of state> a dit', 'found'],
  ['<html>', 'found'],
  ['<html> abre y </html> cierra', 'found'],
])('%j is %s', (content, state) => {
  expect(read(content).state).toBe(state);
});

describe('only the tail of a large file is read', () => {
  const big = (line, end) => `${line.repeat(20_000)}${end}`;
  test.each([
    ['UTF-8', Buffer.from(big('été à l’eau\n', 'Fin'))],
    ['UTF-16', utf16(big('été à l’eau\r\n', 'Fin'))],
    ['ANSI', ansi(big('été à l’eau\n', 'Fin'))],
    [
      'SubRip',
      big('1\n00:00:01,000 --> 00:00:02,000\nété à l’eau\n\n', '2\n00:00:03,000 --> 00:00:04,000\nFin'),
    ],
    [
      'WebVTT',
      `WEBVTT\n\n${big('NOTE x\ny\n\n00:01.000 --> 00:02.000\nété à l’eau\n\n', '00:03.000 --> 00:04.000\nFin')}`,
    ],
  ])('%s', (_, content) => {
    const lines = linesOf(content);
    expect(lines.length).toBeLessThan(6000);
    expect([...new Set(lines)]).toEqual(['été à l’eau', 'Fin']);
  });

  test('60 MiB, a 10 MB line, a million dots or NULs', () => {
    expect(linesOf(Buffer.concat([Buffer.alloc(60 * 2 ** 20, 'x\n'), Buffer.from('Fin')])).at(-1)).toBe(
      'Fin',
    );
    expect(linesOf(`${'é'.repeat(5_000_000)} fin`)).toEqual([`${'é'.repeat(3996)} fin`]);
    expect(linesOf(`Avant\nBonjour${'.'.repeat(1e6)}\n`)).toEqual(['Avant', 'Bonjour']);
    expect(linesOf(`${'.'.repeat(1e6)}x`)).toEqual([`${'.'.repeat(3999)}x`]);
    expect(linesOf(`Bonjour\n${'\0'.repeat(1e6)}`)).toEqual(['Bonjour']);
  });
});

test('a polled file is decoded again only when its bytes change', () => {
  const reader = createExcerptParser();
  const [first, same, other] = ['abc', 'abc', 'abd'].map((text) => reader(toExcerpt(Buffer.from(text))));
  expect(same).toBe(first);
  expect(other.rows).toEqual([{ text: 'abd', at: 0, unfinished: true }]);
});

test.each([
  ['Un\nDeux', [{}, { unfinished: true }]],
  ['Un\nDeux\r\n', [{}, {}]],
  ['Un\n[BLANK_AUDIO]', [{}]],
  [`Un${' '.repeat(40)}\n`, [{}]],
  ['Un\0\0\0', [{ unfinished: true }]],
  ['Un...\nDeux..\nTrois…\nEt ... ', [{ trailsOff: true }, {}, {}, { trailsOff: true, unfinished: true }]],
  ['1\n00:00:01,000 --> 00:00:02,000\n<i>Un...</i>\nDeux', [{ trailsOff: true }, { unfinished: true }]],
  ['1\n00:00:01,000 --> 00:00:02,000\nUn\n\n2', [{}]],
])('the rows of %j say how they end', (content, flags) => {
  expect(read(content).rows.map(({ text, at, ...rest }) => rest)).toStrictEqual(flags);
});

test.each([
  ['plain', 'Un\nDeux étés\nTrois\n', Buffer.from],
  ['UTF-16', '\ufeffUn\nDeux étés\nTrois\n', utf16],
  [
    'WebVTT',
    'WEBVTT\n\n00:01.000 --> 00:02.000\nDeux étés\n\nb\n00:03.000 --> 00:04.000\nTrois\n',
    Buffer.from,
  ],
])('a stretch of a %s file keeps its first row', (_, text, encode) => {
  const bytes = encode(text);
  const placeOf = (word) => encode(text.slice(0, text.indexOf(word))).length;
  const from = (word) => parseRowsAt(bytes, bytes.subarray(placeOf(word)), placeOf(word));
  const last = { text: 'Trois', at: placeOf('Trois') };
  expect(from('Deux')).toEqual([{ text: 'Deux étés', at: placeOf('Deux') }, last]);
  expect(from('étés')).toEqual([{ text: 'étés', at: placeOf('étés') }, last]);
});

const corpus = process.env.SURTITRE_CORPUS;

test.skipIf(!corpus).each(['srt', 'webvtt'])('every public %s file gives its cues’ lines', (folder) => {
  const expected = JSON.parse(readFileSync(join(corpus, folder, 'cues.json'), 'utf8'));
  expect(Object.keys(expected).length).toBeGreaterThan(5);
  for (const [name, cues] of Object.entries(expected)) {
    const bytes = readFileSync(join(corpus, folder, name));
    const lines = cues.flat().map((line) => line.trim());
    expect(linesOf(bytes), name).toEqual(lines);
    if (name === 'example-out.srt') expect(linesOf(bytes.toString().replaceAll('\n', '\r\n'))).toEqual(lines);
    // Still growing: each cut past the first line gives the start of the same text.
    for (let end = bytes.findIndex((byte) => byte === 10 || byte === 13) + 2; end < bytes.length; end++) {
      const start = linesOf(bytes.subarray(0, end)).join('\n');
      expect(lines.join('\n').slice(0, start.length), `${name} cut at ${end}`).toBe(start);
    }
  }
});
