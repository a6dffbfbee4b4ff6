// Cuts a transcript's lines into the cues of a subtitle file, and times them.
import { balanceItalics } from '../../../shared/text/language/italics';
import { wrap } from '../../../shared/text/language/wrap';

/** A line of a transcript. Times are in milliseconds. */
export interface TimedLine {
  /** When its first word arrived. */
  time: number;
  /** The text of a script's cue may have several rows. */
  text: string;
  /** When each word arrived, unless they all came at once. The glossary may since have changed their number. */
  times?: number[];
  /** Whether it is a script's cue. */
  isCue?: boolean;
  /** When a script's cue left the screen. */
  end?: number;
}

export interface Cue {
  start: number;
  end: number;
  rows: string[];
}

/** A cue before it is timed: when its first and last words arrived, and how long it takes to read. */
interface Part {
  rows: string[];
  time: number;
  lastWordTime: number;
  readingMs: number;
}

/** What video editors and broadcasters expect: two rows of 42 characters, for 7 s at most. */
const ROW_LENGTH = 42;
const ROWS = 2;
const LONGEST_MS = 7000;
const READABLE_MS = 1500;
const MS_PER_CHARACTER = 70;
/** How long a cue stays after its last word. */
const LINGER_MS = 1000;
/** A cue is cut short for the next one, down to this share of its reading time. Under that, they are a burst. */
const SQUEEZE = 0.6;
/** A burst ends after this long, so that it delays nothing later, or at this many parts, which no speech reaches. */
const BURST = { ms: 15_000, parts: 500 };
const SHORTEST_MS = 200;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const countWords = (rows: string[]) => sum(rows.map((row) => row.split(' ').length));

/** Gives the rows of each cue. The rows that an author has chosen stay as they are, unless one is a whole paragraph. */
function groupRows(text: string): string[][] {
  const givenRows = text.split('\n');
  if (givenRows.length > 1 && givenRows.every(({ length }) => length <= ROWS * ROW_LENGTH))
    return [givenRows];
  const rows = balanceItalics(givenRows.flatMap((row) => wrap(row, ROW_LENGTH)).join('\n'))
    .split('\n')
    .filter(Boolean);
  return Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, at) =>
    rows.slice(at * ROWS, (at + 1) * ROWS),
  );
}

function splitIntoParts({ time, text, times = [] }: TimedLine): Part[] {
  const groups = groupRows(text);
  const allRows = groups.flat();
  const wordCount = times.length > 0 ? countWords(allRows) : 1;
  /** When a row's first word arrived. It goes by proportion, since the glossary may have changed the number of words. */
  function findRowTime(row: number): number | undefined {
    const share = countWords(allRows.slice(0, row)) / wordCount;
    return times[Math.floor(share * times.length)];
  }
  return groups.map((rows, index) => ({
    rows,
    time: index === 0 ? time : (findRowTime(index * ROWS) ?? time),
    lastWordTime: findRowTime((index + 1) * ROWS) ?? times.at(-1) ?? time,
    readingMs: Math.min(LONGEST_MS, Math.max(READABLE_MS, rows.join(' ').length * MS_PER_CHARACTER)),
  }));
}

/**
 * Gives a function that turns lines into cues, batch by batch; `hasMore` says that another batch follows.
 * A cue starts with its first word. Those of a burst follow one another, at reading speed if there is time.
 */
export function createCueMaker(): (lines: TimedLine[], hasMore?: boolean) => Cue[] {
  /** The parts that are not timed yet, because each came too soon after the one before. */
  let burst: Part[] = [];
  let burstReadingMs = 0;
  let lastEnd = 0;
  const measureRoom = (until: number) => until - Math.max(lastEnd, burst[0]?.time ?? 0);

  /** Spreads the burst's parts over the time that there is before `until`. */
  function endBurst(until: number): Cue[] {
    const squeeze = Math.min(1, measureRoom(until) / burstReadingMs);
    const cues = burst.map(({ rows, time, lastWordTime, readingMs }, index) => {
      const start = Math.max(time, lastEnd);
      const spokenMs = Math.min(lastWordTime + LINGER_MS, burst[index + 1]?.time ?? until) - start;
      lastEnd =
        start + Math.min(LONGEST_MS, Math.max(SHORTEST_MS, Math.floor(readingMs * squeeze), spokenMs));
      return { start, end: lastEnd, rows };
    });
    burst = [];
    burstReadingMs = 0;
    return cues;
  }

  function addLivePart(part: Part): Cue[] {
    const hasTimeToRead = measureRoom(part.time) >= SQUEEZE * burstReadingMs;
    const isBurstTooLong = part.time - (burst[0]?.time ?? 0) > BURST.ms || burst.length >= BURST.parts;
    const cues = hasTimeToRead || isBurstTooLong ? endBurst(part.time) : [];
    burst.push(part);
    burstReadingMs += part.readingMs;
    return cues;
  }

  /** A script's cue keeps the time that it had on air, even where another overlaps it. Its parts share that time. */
  function addScriptCue(line: TimedLine, end: number): Cue[] {
    const earlierCues = endBurst(line.time);
    const parts = splitIntoParts(line);
    const lengths = parts.map(({ rows }) => rows.join('').length);
    const shownMs = end > line.time ? end - line.time : SHORTEST_MS;
    const findStart = (index: number) =>
      line.time + Math.round((shownMs * sum(lengths.slice(0, index))) / sum(lengths));
    const cues = parts.map(({ rows }, index) => ({
      start: findStart(index),
      end: findStart(index + 1),
      rows,
    }));
    lastEnd = Math.max(lastEnd, line.time + shownMs);
    return [...earlierCues, ...cues];
  }

  return (lines, hasMore = false) => {
    const cues = lines.flatMap((line) =>
      line.end === undefined ? splitIntoParts(line).flatMap(addLivePart) : addScriptCue(line, line.end),
    );
    return hasMore ? cues : [...cues, ...endBurst(Number.POSITIVE_INFINITY)];
  };
}
