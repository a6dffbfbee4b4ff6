// From timed lines to a file, a batch at a time, so that neither memory nor the air feel its length.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Corrector, correctRows } from '../../../shared/show/glossary/glossary';
import type { Clock } from './clocks';
import type { TimedLine } from './cues';
import type { Format } from './formats';

/** A masked phrase or a glossary entry may be spread over this many lines. */
const CONTEXT_LINES = 4;
/** A cue that left sooner was only stepped over. */
const GLIMPSE_MS = 150;

export type Batches = AsyncIterable<TimedLine[]>;

/** The lines through the glossary and the masks. Each batch waits for the start of the next. */
export async function* throughGlossary(batches: Batches, corrector: Corrector): Batches {
  let before: TimedLine[] = [];
  let lines: TimedLine[] = [];
  function correct(after: TimedLine[]): TimedLine[] {
    const all = [...before, ...lines, ...after.slice(0, CONTEXT_LINES)];
    const texts = correctRows(
      all.map(({ text }) => text.trim()),
      corrector,
    );
    const done = lines.map((line, index) => ({ ...line, text: texts[before.length + index] ?? '' }));
    before = lines.slice(-CONTEXT_LINES);
    lines = after;
    return done.filter(({ text }) => text);
  }
  for await (const batch of batches) yield correct(batch);
  yield correct([]);
}

export async function* writeSubtitles(batches: Batches, clock: Clock, format: Format) {
  const write = format.writer();
  yield format.header;
  for await (const batch of batches) {
    const seen = batch.filter(({ time, end }) => end === undefined || end - time >= GLIMPSE_MS);
    yield write(seen.flatMap(clock), true);
    await nextTurn();
  }
  yield write([]);
}
