// From timed lines to a file, a batch at a time, so that a long one neither fills the memory nor delays the overlays.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Corrector, correctRows } from '../../../shared/show/glossary/glossary';
import type { Clock } from './clocks';
import type { TimedLine } from './cues';
import type { Format } from './formats';

/** A masked phrase or a glossary entry may be spread over this many lines. */
const CONTEXT_LINES = 4;
/** A cue that was on air for less than this was only stepped over, and is left out. */
const GLIMPSE_MS = 150;

export const BATCH_LINES = 50;

export type Batches = AsyncIterable<TimedLine[]>;

/** Applies the glossary and the masks. Each batch waits for the start of the next. */
export async function* correctBatches(batches: Batches, corrector: Corrector): Batches {
  let previous: TimedLine[] = [];
  let current: TimedLine[] = [];
  /** Corrects the current batch between its neighbours, and moves on to the next. */
  function advance(next: TimedLine[]): TimedLine[] {
    const rows = [...previous, ...current, ...next.slice(0, CONTEXT_LINES)].map(({ text }) => text.trim());
    const texts = correctRows(rows, corrector);
    const corrected = current.map((line, index) => ({ ...line, text: texts[previous.length + index] ?? '' }));
    previous = current.slice(-CONTEXT_LINES);
    current = next;
    return corrected.filter(({ text }) => text);
  }
  for await (const batch of batches) yield advance(batch);
  yield advance([]);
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
