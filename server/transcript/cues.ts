/** A line of a transcript, and when it arrived, in milliseconds from the transcript's zero. */
export interface TimedLine {
  time: number;
  text: string;
}

export interface Cue {
  start: number;
  end: number;
  rows: string[];
}

/** What video editors and broadcasters expect: two rows of 42 characters, for 7 s at most. */
const ROW_LENGTH = 42;
const ROWS = 2;
const LONGEST_MS = 7000;
const READABLE_MS = 1500;
const MS_PER_CHARACTER = 70;
/** When lines come faster than this, later cues start late rather than overlap. */
const SHORTEST_MS = 200;

/** A space that may end a row: French punctuation stays with its word. */
const BREAK = /(?<!«) (?![?!:;»])/;

function wrap(text: string): string[] {
  const rows: string[][] = [];
  for (const word of text.replace(/ +/g, ' ').split(BREAK)) {
    const letters = [...word];
    const row = rows.at(-1);
    if (row && row.length + 1 + letters.length <= ROW_LENGTH) row.push(' ', ...letters);
    else while (letters.length > 0) rows.push(letters.splice(0, ROW_LENGTH));
  }
  return rows.map((row) => row.join('').trim()).filter(Boolean);
}

/** Each line starts when it arrived and lasts as long as it takes to read, or until the next one. */
export function toCues(lines: TimedLine[]): Cue[] {
  const cues: Cue[] = [];
  for (const [index, { time, text }] of lines.entries()) {
    const rows = wrap(text);
    const parts = Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, at) =>
      rows.slice(at * ROWS, (at + 1) * ROWS),
    );
    const reading = (part: string[]) =>
      Math.min(LONGEST_MS, Math.max(READABLE_MS, part.join(' ').length * MS_PER_CHARACTER));
    let start = Math.max(time, cues.at(-1)?.end ?? 0);
    const room = (lines[index + 1]?.time ?? Number.POSITIVE_INFINITY) - start;
    const squeeze = Math.min(1, room / parts.reduce((sum, part) => sum + reading(part), 0));
    for (const part of parts) {
      const end = start + Math.max(SHORTEST_MS, Math.floor(reading(part) * squeeze));
      cues.push({ start, end, rows: part });
      start = end;
    }
  }
  return cues;
}
