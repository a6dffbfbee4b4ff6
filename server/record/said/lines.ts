// From a journal's entries to the lines that were said, a batch at a time.
import { splitWords } from '../../../shared/lines/words';
import { findSentenceEnds } from '../../../shared/text/language/sentences';
import type { TimedLine } from '../files/cues';
import { BATCH_LINES, type Batches } from '../files/write';
import { createEditApplier } from './edits';
import type { Entry } from './journal';
import { createCueMerger } from './merge';

/** This many entries wait for a correction or an edit, which can only come while a tracker holds their line. */
const WAITING_ENTRIES = 1000;
/** A line that goes on for ever is broken after a sentence, once it is this long or has paused this long. */
const ENDLESS = { length: 200, pauseMs: 1000 };

/** The first entry with this id gets the new text, and the others go. An empty text takes them all back. */
function applyReplacement(entries: Entry[], { id, text, places, end }: Entry): Entry[] {
  const target = id === undefined ? entries.at(-1) : entries.find((each) => each.id === id);
  return entries.flatMap((each) => {
    if (each === target) return text ? [{ ...each, text, places, end }] : [];
    return id !== undefined && each.id === id ? [] : [each];
  });
}

const applyRename = (entries: Entry[], { renames, time, id, places }: Entry) =>
  entries.map((each) => (each.text === renames && each.time === time ? { ...each, id, places } : each));

/** Gives each entry in its last form: after the writer's corrections, then the operator's edits. */
async function* applyCorrections(batches: AsyncIterable<Entry[]>): AsyncGenerator<Entry[]> {
  const edits = createEditApplier();
  let waiting: Entry[] = [];
  for await (const batch of batches) {
    for (const entry of batch) {
      if (entry.edit) edits.add(entry, entry.edit);
      else if (entry.replaces) waiting = applyReplacement(waiting, entry);
      else if (entry.renames) waiting = applyRename(waiting, entry);
      else waiting.push(entry);
    }
    yield edits.apply(waiting.splice(0, Math.max(0, waiting.length - WAITING_ENTRIES)));
  }
  yield edits.apply(waiting);
}

/** The offset at which to break a line before its next part is added; 0 for no break. */
function findBreak({ text }: TimedLine, part: Entry, pauseMs: number): number {
  const isLong = text.length > ENDLESS.length;
  // With no space between them, `It costs 3.` and `50 euros` are one sentence.
  const hasSpaceBetween = /\s$/.test(text) || /^\s/.test(part.text);
  const ends = findSentenceEnds(text).map((end) => text.slice(0, end).trimEnd().length);
  const sentenceEnd = ends.findLast((end) => end < text.length || hasSpaceBetween) ?? 0;
  const endsWithSentence = sentenceEnd === text.trimEnd().length;
  if (endsWithSentence && pauseMs > ENDLESS.pauseMs) return sentenceEnd;
  if (!isLong) return 0;
  if (endsWithSentence || sentenceEnd > 0) return sentenceEnd;
  return hasSpaceBetween ? text.length : 0;
}

function toTimedLine({ time, text, gaps, end, cue }: Entry): TimedLine {
  let wordTime = time;
  const times = gaps?.map((delay) => {
    wordTime += delay;
    return wordTime;
  });
  return { time, text, times, end, isCue: cue !== undefined };
}

const listWordTimes = ({ time, text, times }: TimedLine) => times ?? splitWords(text).map(() => time);

/** Adds a part to a line. That gives one line, or two if the line is broken at `breakAt`. */
function appendPart(line: TimedLine, part: TimedLine, breakAt: number): TimedLine[] {
  function joinPart(text: string, ownTimes: number[]): TimedLine {
    const times = [...ownTimes, ...listWordTimes(part)];
    return { time: times[0] ?? part.time, text: text + part.text, times };
  }
  const times = listWordTimes(line);
  if (breakAt === 0) return [joinPart(line.text, times)];
  const head = line.text.slice(0, breakAt);
  const rest = line.text.slice(breakAt);
  const headWords = rest.trim() ? splitWords(head).length : times.length;
  return [
    { time: line.time, text: head, times: times.slice(0, headWords) },
    joinPart(rest, times.slice(headWords)),
  ];
}

function continuesLine(entry: Entry, previous: Entry | undefined): boolean {
  if (previous?.cue) return false;
  return entry.continues || (entry.id !== undefined && entry.id === previous?.id);
}

/** Joins entries into whole lines: a sliding window of words, or a line with no end, is recorded in many parts. */
async function* joinIntoLines(batches: AsyncIterable<Entry[]>): Batches {
  const lines: TimedLine[] = [];
  let previous: Entry | undefined;
  for await (const batch of batches) {
    for (const entry of batch) {
      if (entry.before) continue;
      const line = continuesLine(entry, previous) ? lines.pop() : undefined;
      if (line) {
        const pauseMs = entry.time - (line.times?.at(-1) ?? previous?.time ?? 0);
        lines.push(...appendPart(line, toTimedLine(entry), findBreak(line, entry, pauseMs)));
      } else lines.push(toTimedLine(entry));
      previous = entry;
      if (lines.length > BATCH_LINES) yield lines.splice(0, BATCH_LINES);
    }
  }
  yield lines;
}

export function readSaid(entries: AsyncIterable<Entry[]>): Batches {
  const { extractSpans, mergeCues } = createCueMerger();
  return mergeCues(joinIntoLines(applyCorrections(extractSpans(entries))));
}
