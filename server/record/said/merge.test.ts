import { expect, test } from 'vitest';
import { cuesOf } from '../../../tests/support/subrip.js';
import { createSessionClock } from '../files/clocks';
import { FORMATS } from '../files/formats';
import { writeSubtitles } from '../files/write';
import { readSaid } from './lines';

const CUE = [
  { time: 10_000, text: '', cue: 'begin' },
  { time: 10_000, text: 'Cue.', cue: 'text', id: 'cue:1:1' },
  { time: 10_000, text: 'Cue.', cue: 'text', id: 'cue:1:1', replaces: true, end: 20_000 },
  { time: 20_000, text: '', cue: 'cease' },
];

test.each([
  ['runs through a cue', 'One. Under it. Two.', 8000, [0, 5000, 1000, 8000], ['One. Under it. Two.', 'Cue.']],
  [
    'ends just after a cue began',
    'Here is the mayor.',
    8000,
    [0, 500, 500, 2000],
    ['Here is the mayor.', 'Cue.'],
  ],
  ['began under a cue', 'Under it. Two.', 15_000, [0, 1000, 6000], ['Cue.', 'Under it. Two.']],
  ['began and ended under a cue', 'Under it.', 15_000, [0, 1000], ['Cue.']],
  ['came whole under a cue', 'Under it.', 15_000, undefined, ['Cue.']],
])('a live line that %s', async (_, text, time, gaps, texts) => {
  let file = '';
  const entries = [[...CUE, { time, text, gaps, id: 'a:1' }]];
  for await (const part of writeSubtitles(readSaid(entries), createSessionClock(0), FORMATS.get('srt')))
    file += part;
  expect(cuesOf(file).map((cue) => cue.text)).toEqual(texts);
  expect(cuesOf(file)).toContainEqual(expect.objectContaining({ text: 'Cue.', start: 10_000, end: 20_000 }));
});
