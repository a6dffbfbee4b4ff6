// Puts a script's cues in the place of the lines that were begun and finished under them. Those stay in the journal.
import type { TimedLine } from '../files/cues';
import type { Entry } from './journal';

/** A live line is only noted once it is final, so it may come after this many later cues. */
const HELD_LINES = 200;
const BATCH_LINES = 50;

export function createMerger() {
  /** When a script stood for the live text. */
  const spans: { from: number; to: number }[] = [];
  const noted = new Set<string | undefined>();

  function isUnderCue({ time, times }: TimedLine): boolean {
    const span = spans.findLast(({ from }) => from <= time);
    return span !== undefined && (times?.at(-1) ?? time) < span.to;
  }

  /** After a restart, a cue may have been noted twice. */
  function isText({ cue, time, id, replaces }: Entry): boolean {
    const last = spans.at(-1);
    const isOpen = last?.to === Number.POSITIVE_INFINITY;
    if (cue === 'begin' && !isOpen) spans.push({ from: time, to: Number.POSITIVE_INFINITY });
    if (cue === 'cease' && isOpen) last.to = time;
    if (cue !== 'text' || replaces) return !cue || cue === 'text';
    if (noted.has(id)) return false;
    noted.add(id);
    return true;
  }

  function add(held: TimedLine[], line: TimedLine) {
    if (line.isCue) held.push(line);
    else if (!isUnderCue(line))
      held.splice(held.findLastIndex(({ isCue, time }) => !isCue || time <= line.time) + 1, 0, line);
  }

  return {
    /** The first stage: it takes the spans out of the entries. */
    async *texts(batches: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
      for await (const batch of batches) yield batch.filter(isText);
    },

    async *merged(batches: AsyncIterable<TimedLine[]>): AsyncGenerator<TimedLine[]> {
      const held: TimedLine[] = [];
      for await (const batch of batches) {
        for (const line of batch) add(held, line);
        while (held.length >= HELD_LINES + BATCH_LINES) yield held.splice(0, BATCH_LINES);
      }
      yield held;
    },
  };
}
