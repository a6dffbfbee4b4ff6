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

const ROW = new RegExp(`.{1,${ROW_LENGTH}}`, 'gsu');

/** In characters, of which an emoji is one. */
const lengthOf = (text: string) => (/[\ud800-\udfff]/.test(text) ? [...text].length : text.length);

function wrap(text: string): string[] {
  const rows: string[] = [];
  for (const word of text.replace(/ +/g, ' ').split(BREAK)) {
    const row = rows.at(-1);
    if (row !== undefined && lengthOf(row) + 1 + lengthOf(word) <= ROW_LENGTH)
      rows[rows.length - 1] = `${row} ${word}`;
    else rows.push(...(word.match(ROW) ?? []));
  }
  return rows.map((row) => row.trim()).filter(Boolean);
}

/**
 * Each line starts when it arrived and lasts as long as it takes to read, or until the next one. For a
 * part of a transcript, `from` is the end of the cue before, and `until` the time of the line after.
 */
export function toCues(lines: TimedLine[], from = 0, until = Number.POSITIVE_INFINITY): Cue[] {
  const cues: Cue[] = [];
  for (const [index, { time, text }] of lines.entries()) {
    const rows = wrap(text);
    const parts = Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, at) =>
      rows.slice(at * ROWS, (at + 1) * ROWS),
    );
    const reading = (part: string[]) =>
      Math.min(LONGEST_MS, Math.max(READABLE_MS, part.join(' ').length * MS_PER_CHARACTER));
    let start = Math.max(time, cues.at(-1)?.end ?? from);
    const room = (lines[index + 1]?.time ?? until) - start;
    const squeeze = Math.min(1, room / parts.reduce((sum, part) => sum + reading(part), 0));
    for (const part of parts) {
      const end = start + Math.max(SHORTEST_MS, Math.floor(reading(part) * squeeze));
      cues.push({ start, end, rows: part });
      start = end;
    }
  }
  return cues;
}
