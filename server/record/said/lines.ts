// From a journal's entries to the lines that were said, a batch at a time.
import { wordsOf } from '../../../shared/lines/words';
import { sentenceEnds } from '../../../shared/text/language/sentences';
import type { TimedLine } from '../files/cues';
import { createEditor } from './edited';
import type { Entry } from './journal';
import { createMerger } from './merge';

/** A line can only be corrected or taken back while a tracker still holds it. */
const OPEN_ENTRIES = 1000;
const BATCH_LINES = 50;
/** A line that goes on for ever is broken after a sentence, once it is this long or has paused this long. */
const ENDLESS = { length: 200, pauseMs: 1000 };

/** The entries once one of them has been corrected or taken back. */
function replaced(entries: Entry[], { id, text, places, end }: Entry): Entry[] {
  const former = id === undefined ? entries.at(-1) : entries.find((each) => each.id === id);
  return entries.flatMap((each) => {
    if (each === former) return text ? [{ ...each, text, places, end }] : [];
    return id !== undefined && each.id === id ? [] : [each];
  });
}

const renamed = (entries: Entry[], { renames, time, id, places }: Entry) =>
  entries.map((each) => (each.text === renames && each.time === time ? { ...each, id, places } : each));

/** Each entry in its last form: the writer's, then the operator's. */
async function* corrected(batches: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  const editor = createEditor();
  let open: Entry[] = [];
  for await (const batch of batches) {
    for (const entry of batch) {
      if (entry.edit) editor.note(entry, entry.edit);
      else if (entry.replaces) open = replaced(open, entry);
      else if (entry.renames) open = renamed(open, entry);
      else open.push(entry);
    }
    yield editor.apply(open.splice(0, Math.max(0, open.length - OPEN_ENTRIES)));
  }
  yield editor.apply(open);
}

/** Where to break a line before `more` of it; 0 for nowhere. */
function breakBefore(line: TimedLine, more: Entry, pauseMs: number): number {
  const long = line.text.length > ENDLESS.length;
  const spaced = /\s$/.test(line.text) || /^\s/.test(more.text);
  const ends = sentenceEnds(line.text).map((end) => line.text.slice(0, end).trimEnd().length);
  const end = ends.findLast((at) => at < line.text.length || spaced) ?? 0;
  if (end === line.text.trimEnd().length) return long || pauseMs > ENDLESS.pauseMs ? end : 0;
  return long ? end || (spaced ? line.text.length : 0) : 0;
}

function timed({ time, text, gaps, end, cue }: Entry): TimedLine {
  let last = time;
  const times = gaps?.map((gap) => {
    last += gap;
    return last;
  });
  return { time, text, times, end, isCue: cue !== undefined };
}

const wordTimes = ({ time, text, times }: TimedLine) => times ?? wordsOf(text).map(() => time);

/** A line and more of it: as one, or as two if the first is broken at `end`. */
function joined(line: TimedLine, more: TimedLine, end: number): TimedLine[] {
  const [head, rest] = [line.text.slice(0, end), line.text.slice(end)];
  const own = wordTimes(line);
  const count = end === 0 ? 0 : rest.trim() ? wordsOf(head).length : own.length;
  const times = [...own.slice(count), ...wordTimes(more)];
  const next = { time: times[0] ?? more.time, text: rest + more.text, times };
  return end > 0 ? [{ time: line.time, text: head, times: own.slice(0, count) }, next] : [next];
}

/** Whole lines, in batches. A window, or a line with no end, comes in many parts. */
async function* linesOf(batches: AsyncIterable<Entry[]>): AsyncGenerator<TimedLine[]> {
  const lines: TimedLine[] = [];
  let last: Entry | undefined;
  for await (const batch of batches) {
    for (const entry of batch) {
      if (entry.before) continue;
      const goesOn = !last?.cue && (entry.continues || (entry.id !== undefined && entry.id === last?.id));
      const line = goesOn ? lines.pop() : undefined;
      const pauseMs = entry.time - (line?.times?.at(-1) ?? last?.time ?? 0);
      lines.push(...(line ? joined(line, timed(entry), breakBefore(line, entry, pauseMs)) : [timed(entry)]));
      last = entry;
      if (lines.length > BATCH_LINES) yield lines.splice(0, BATCH_LINES);
    }
  }
  yield lines;
}

export function readSaid(entries: AsyncIterable<Entry[]>): AsyncIterable<TimedLine[]> {
  const { texts, merged } = createMerger();
  return merged(linesOf(corrected(texts(entries))));
}
