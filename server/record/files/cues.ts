import { balanceItalics } from '../../../shared/text/language/italics';
import { wrap } from '../../../shared/text/language/wrap';

/** A line of a transcript. Times are in milliseconds. */
export interface TimedLine {
  /** When its first word arrived. */
  time: number;
  /** A script's cue may have several rows. */
  text: string;
  /** When each word did, unless they all came at once. The glossary may since have changed their number. */
  times?: number[];
  /** Whether it is a script's and, if so, when it left the screen. */
  isCue?: boolean;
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
  last: number;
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
/** A burst delays nothing that arrives this long after it. So many cues in that time are no speech. */
const BURST = { ms: 15_000, parts: 500 };
const SHORTEST_MS = 200;

/** The rows that an author has chosen stay as they are, unless one is a whole paragraph. */
function groupRows(text: string): string[][] {
  const own = text.split('\n');
  if (own.length > 1 && own.every(({ length }) => length <= ROWS * ROW_LENGTH)) return [own];
  const rows = balanceItalics(own.flatMap((row) => wrap(row, ROW_LENGTH)).join('\n'))
    .split('\n')
    .filter(Boolean);
  return Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, at) =>
    rows.slice(at * ROWS, (at + 1) * ROWS),
  );
}

function partsOf({ time, text, times = [] }: TimedLine): Part[] {
  const groups = groupRows(text);
  const rows = groups.flat();
  const wordsIn = (some: string[]) => some.reduce((sum, row) => sum + row.split(' ').length, 0);
  const total = times.length > 0 ? wordsIn(rows) : 1;
  const timeAt = (row: number) => times[Math.floor((wordsIn(rows.slice(0, row)) / total) * times.length)];
  return groups.map((own, index) => {
    return {
      rows: own,
      time: (index > 0 ? timeAt(index * ROWS) : time) ?? time,
      last: timeAt((index + 1) * ROWS) ?? times.at(-1) ?? time,
      readingMs: Math.min(LONGEST_MS, Math.max(READABLE_MS, own.join(' ').length * MS_PER_CHARACTER)),
    };
  });
}

/**
 * Gives a function that turns lines into cues, batch by batch; `more` says that another batch follows.
 * A cue starts with its first word. Those of a burst follow one another, at reading speed if there is time.
 */
export function createCueMaker(): (lines: TimedLine[], more?: boolean) => Cue[] {
  let burst: Part[] = [];
  let [readingMs, end] = [0, 0];
  const roomUntil = (time: number) => time - Math.max(end, burst[0]?.time ?? 0);

  function spread(until: number): Cue[] {
    const squeeze = Math.min(1, roomUntil(until) / readingMs);
    const cues = burst.map(({ rows, time, last, ...part }, index, all) => {
      const start = Math.max(time, end);
      const spoken = Math.min(last + LINGER_MS, all[index + 1]?.time ?? until) - start;
      end = start + Math.min(LONGEST_MS, Math.max(SHORTEST_MS, Math.floor(part.readingMs * squeeze), spoken));
      return { start, end, rows };
    });
    [burst, readingMs] = [[], 0];
    return cues;
  }

  function add(part: Part): Cue[] {
    const isApart =
      roomUntil(part.time) >= SQUEEZE * readingMs ||
      part.time - (burst[0]?.time ?? 0) > BURST.ms ||
      burst.length >= BURST.parts;
    const cues = isApart ? spread(part.time) : [];
    burst.push(part);
    readingMs += part.readingMs;
    return cues;
  }

  /** A script's cue keeps the time that it had on air, even where another overlaps it. Its parts share that. */
  function addShown(line: TimedLine, until: number): Cue[] {
    const before = spread(line.time);
    const parts = partsOf(line);
    const lengths = parts.map(({ rows }) => rows.join('').length);
    const sum = (some: number[]) => some.reduce((total, length) => total + length, 0);
    const ms = until > line.time ? until - line.time : SHORTEST_MS;
    const startAt = (index: number) =>
      line.time + Math.round((ms * sum(lengths.slice(0, index))) / sum(lengths));
    const own = parts.map(({ rows }, index) => ({ start: startAt(index), end: startAt(index + 1), rows }));
    end = Math.max(end, line.time + ms);
    return [...before, ...own];
  }

  return (lines, more = false) => [
    ...lines.flatMap((line) =>
      line.end === undefined ? partsOf(line).flatMap(add) : addShown(line, line.end),
    ),
    ...(more ? [] : spread(Number.POSITIVE_INFINITY)),
  ];
}
