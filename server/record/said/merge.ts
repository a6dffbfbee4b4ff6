// Puts a script's cues in the place of the lines that were begun and finished under them. Those stay in the journal.
import type { TimedLine } from '../files/cues';
import { BATCH_LINES, type Batches } from '../files/write';
import type { Entry } from './journal';

/** A live line is only recorded once it is final, so it may come after this many later cues. */
const WAITING_LINES = 200;

/** The two stages of one reading of a journal. The first finds the spans that the second goes by. */
export function createCueMerger() {
  /** The spans of time during which a script covered the live text. */
  const spans: { from: number; to: number }[] = [];
  const seenCueIds = new Set<string | undefined>();

  function isUnderCue({ time, times }: TimedLine): boolean {
    const span = spans.findLast(({ from }) => from <= time);
    return span !== undefined && (times?.at(-1) ?? time) < span.to;
  }

  function noteSpanEdge({ cue, time }: Entry) {
    const lastSpan = spans.at(-1);
    const isOpen = lastSpan?.to === Number.POSITIVE_INFINITY;
    if (cue === 'begin' && !isOpen) spans.push({ from: time, to: Number.POSITIVE_INFINITY });
    if (cue === 'cease' && isOpen) lastSpan.to = time;
  }

  /** After a restart, a cue may have been recorded twice. Only its first entry is kept. */
  function keepOnce({ cue, id, replaces }: Entry): boolean {
    if (!cue || replaces) return true;
    if (seenCueIds.has(id)) return false;
    seenCueIds.add(id);
    return true;
  }

  /** A live line goes before the cues that began after it. */
  function insertLine(lines: TimedLine[], line: TimedLine) {
    if (line.isCue) lines.push(line);
    else if (!isUnderCue(line))
      lines.splice(lines.findLastIndex(({ isCue, time }) => !isCue || time <= line.time) + 1, 0, line);
  }

  return {
    /** Takes out the entries that begin and end a span, and repeated cues. */
    async *extractSpans(batches: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
      for await (const batch of batches) {
        const kept: Entry[] = [];
        for (const entry of batch) {
          if (entry.cue === 'begin' || entry.cue === 'cease') noteSpanEdge(entry);
          else if (keepOnce(entry)) kept.push(entry);
        }
        yield kept;
      }
    },

    async *mergeCues(batches: Batches): Batches {
      const waiting: TimedLine[] = [];
      for await (const batch of batches) {
        for (const line of batch) insertLine(waiting, line);
        while (waiting.length >= WAITING_LINES + BATCH_LINES) yield waiting.splice(0, BATCH_LINES);
      }
      yield waiting;
    },
  };
}
