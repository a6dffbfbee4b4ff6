// Puts a script's cues in the place of the live words that came meanwhile. Those stay in the journal.
import { wordsBetween, wordsOf } from '../../shared/lines/words';
import type { TimedLine } from './cues';
import type { Entry } from './journal';

/** A cue that left sooner was only stepped over. */
const GLIMPSE_MS = 150;
/** The recogniser is late: a line that ends this soon under a cue was said before it. */
const LAG_MS = 2000;
/** A live line is only noted once it is final, so it may come after this many later cues. */
const HELD_LINES = 200;
const BATCH_LINES = 50;

export function createMerger() {
  /** When a script stood for the live text. */
  const spans: { from: number; to: number }[] = [];
  const noted = new Set<string | undefined>();
  /** The number of spans that have begun by then; -1 during one. */
  function partAt(time: number): number {
    const index = spans.findLastIndex(({ from }) => from <= time);
    return time < (spans[index]?.to ?? 0) ? -1 : index + 1;
  }

  /** After a restart, a cue may have been noted twice. */
  function isText({ cue, time, id, replaces }: Entry): boolean {
    const last = spans.at(-1);
    const isOpen = last?.to === Number.POSITIVE_INFINITY;
    if (cue === 'begin' && !isOpen) spans.push({ from: time, to: Number.POSITIVE_INFINITY });
    if (cue === 'cease' && isOpen) last.to = time;
    if (cue !== 'text' || replaces) return !cue || cue === 'text';
    return noted.size < noted.add(id).size;
  }

  /** What is left of a live line, in as many parts as there were spans in it. */
  function partsOf(line: TimedLine): TimedLine[] {
    if (partAt(line.time) === spans.length) return [line];
    const { times: all = [line.time] } = line;
    // An edit may have changed the number of words.
    const times = wordsOf(line.text).map(
      (_, at, { length }) => all[Math.floor((at * all.length) / length)] ?? line.time,
    );
    const next = spans[partAt(line.time)]?.from ?? Number.NEGATIVE_INFINITY;
    if ((times.at(-1) ?? 0) < next + LAG_MS)
      return [{ ...line, times: line.times?.map((time) => Math.min(time, next - 1)) }];
    const parts = times.map(partAt);
    return [...new Set(parts)].flatMap((part) => {
      const [start, end] = [parts.indexOf(part), parts.lastIndexOf(part) + 1];
      const own = times.slice(start, end);
      return part < 0
        ? []
        : { time: own[0] ?? line.time, text: wordsBetween(line.text, start, end), times: own };
    });
  }

  function add(held: TimedLine[], line: TimedLine) {
    if (!line.isCue)
      for (const part of partsOf(line))
        held.splice(held.findLastIndex(({ isCue, time }) => !isCue || time <= part.time) + 1, 0, part);
    else if (line.end === undefined || line.end - line.time >= GLIMPSE_MS) held.push(line);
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
