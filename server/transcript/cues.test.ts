import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCues } from './cues';
import { FORMATS } from './formats';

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
      const letters = (texts) => texts.join('').replaceAll(' ', '');
      expect(letters(cues.flatMap(({ rows }) => rows))).toBe(letters(lines.map((line) => line.text)));
    }),
    { seed: 4580 },
  );
});

const write = (name, lines) => FORMATS.get(name).header + FORMATS.get(name).writer()(lines);

test('the three formats', () => {
  const lines = [
    { time: 500, text: 'a < b' },
    { time: 1000, text: 'Deux' },
    { time: 90_061_001, text: 'Tard' },
  ];
  expect(write('srt', lines)).toBe(
    '1\n00:00:00,500 --> 00:00:01,000\na < b\n\n2\n00:00:01,000 --> 00:00:02,500\nDeux\n\n3\n25:01:01,001 --> 25:01:02,501\nTard\n\n',
  );
  expect(write('vtt', lines.slice(0, 1))).toBe('WEBVTT\n\n1\n00:00:00.500 --> 00:00:02.000\na &lt; b\n\n');
  expect(write('txt', lines)).toBe('a < b\nDeux\nTard\n');
});
