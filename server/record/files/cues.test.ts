import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markItalics } from '../../../shared/text/language/italics';
import { createCueMaker } from './cues';
import { FORMATS } from './formats';

const toCues = (lines) => createCueMaker()(lines);
const timesOf = (lines) => toCues(lines).map(({ start, end }) => [start, end]);

test('cues are short, never overlap, never start early and lose no letter', () => {
  const text = fc.array(fc.constantFrom('a', 'mot', 'été ?', '🎬', 'x'.repeat(90)), {
    minLength: 1,
    maxLength: 60,
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9000), text), { minLength: 1 }), (steps) => {
      let time = 0;
      const lines = steps.map(([gap, words]) => {
        time += gap;
        return { time, text: words.join(' ') };
      });
      const cues = toCues(lines);
      for (const [index, { start, end, rows }] of cues.entries()) {
        expect(start).toBeGreaterThanOrEqual(cues[index - 1]?.end ?? lines[0].time);
        expect(end - start > 0 && end - start <= 7000 && rows.length <= 2).toBe(true);
        for (const row of rows) expect([...row].length).toBeLessThanOrEqual(42);
      }
      const inBatches = createCueMaker();
      expect([...lines.flatMap((line) => inBatches([line], true)), ...inBatches([])]).toEqual(cues);
      const letters = (texts) => texts.join('').replaceAll(' ', '');
      expect(letters(cues.flatMap(({ rows }) => rows))).toBe(letters(lines.map((line) => line.text)));
    }),
    { seed: 4580 },
  );
});

test('a sentence spoken from 2 s to 8 s shows from 2 s until just after its last word', () => {
  const text = 'Nous allons parler des abeilles ce soir.';
  const times = [2000, 3000, 4000, 5000, 6000, 7000, 8000];
  expect(timesOf([{ time: 2000, text, times }])).toEqual([[2000, 9000]]);
});

test('each cue of a long line starts with its own first word', () => {
  const words = Array.from({ length: 36 }, (_, index) => `mot${index + 100}`);
  const times = words.map((_, index) => 1000 + index * 500);
  const cues = toCues([{ time: 1000, text: words.join(' '), times }]);
  expect(cues.map(({ start, rows }) => [start, rows[0].slice(0, 6)])).toEqual([
    [1000, 'mot100'],
    [7000, 'mot112'],
    [13_000, 'mot124'],
  ]);
});

test('a burst is spread over the silence that follows, at reading speed, and delays nothing after it', () => {
  const burst = [0, 200, 400].map((time) => ({ time, text: 'Une phrase de trente lettres !' }));
  expect(timesOf([...burst, { time: 10_000, text: 'Suite.' }])).toEqual([
    [0, 2100],
    [2100, 4200],
    [4200, 6300],
    [10_000, 11_500],
  ]);
  expect(timesOf([...burst, { time: 4500, text: 'Suite.' }])).toEqual([
    [0, 1500],
    [1500, 3000],
    [3000, 4500],
    [4500, 6000],
  ]);
});

const write = (name, lines) => FORMATS.get(name).header + FORMATS.get(name).writer()(lines);

test('the three formats', () => {
  const lines = [
    { time: 500, text: 'a < b' },
    { time: 1500, text: 'Deux' },
    { time: 90_061_001, text: 'Tard' },
  ];
  expect(write('srt', lines)).toBe(
    '1\n00:00:00,500 --> 00:00:01,500\na < b\n\n2\n00:00:01,500 --> 00:00:03,000\nDeux\n\n3\n25:01:01,001 --> 25:01:02,501\nTard\n\n',
  );
  expect(write('vtt', lines.slice(0, 1))).toBe('WEBVTT\n\n1\n00:00:00.500 --> 00:00:02.000\na &lt; b\n\n');
  expect(write('txt', lines)).toBe('a < b\nDeux\nTard\n');
});

test('a would-be tag stays text where a row ends inside it', () => {
  const text = 'Il a écrit dans sa page web ceci : <font color="red"> et rien de plus';
  expect(write('srt', [{ time: 0, text }])).toContain('<\u2060font\ncolor="red">');
});

test('a prepared cue keeps its rows, and only a paragraph is cut', () => {
  const rows = ['- Tu viens avec nous ce soir, ou tu restes ici ?', '- Oui.', '- Bien.'];
  expect(toCues([{ time: 0, end: 900, text: rows.join('\n') }])).toEqual([{ start: 0, end: 900, rows }]);
  const row = 'x'.repeat(42);
  expect(timesOf([{ time: 0, end: 9000, text: `${row} ${row} ${row}` }])).toEqual([
    [0, 6000],
    [6000, 9000],
  ]);
});

test('a cue’s italics are tags in each row, and a tag in live text is not', () => {
  const lines = [
    { time: 0, end: 900, text: markItalics('<i>Prends garde à toi, si je t’aime, prends bien garde</i> !') },
    { time: 1000, text: '<i>dit</i>' },
  ];
  expect(write('srt', lines)).toContain(
    '<i>Prends garde à toi, si je t’aime, prends</i>\n<i>bien garde</i> !',
  );
  expect(write('vtt', lines)).toMatch(/<i>bien garde<\/i>.*&lt;i&gt;dit/s);
  expect(write('txt', lines)).toBe('Prends garde à toi, si je t’aime, prends bien garde !\n<i>dit</i>\n');
});
