// Reads what a history gained unseen: while the server was down, or more at once than its end shows.
// It goes a stretch at a time, beside the air, which only ever needs the file's end.
import { type FileHandle, open } from 'node:fs/promises';
import { HEAD_BYTES, readExcerpt, rowsIn, sniff, TAIL_BYTES } from '../../../shared/text/files/read';
import type { Row } from '../../../shared/text/files/reading';
import { readRange } from '../../texts/disk-file';

const STRETCH_BYTES = 16 * 1024;
/** Short enough for the reader to keep all of it. */
const LONGEST_ROW_BYTES = 3000;
const [NEWLINE, SPACE] = [0x0a, 0x20];

/** A row, or more of the one before. In that case its text starts with the space between them, if any. */
export type Part = Row & { continues?: true };

/** The history as it was last known: its last rows and, unless they come from a journal, its size. */
export interface Known {
  rows: Row[];
  size?: number;
}

/** How many of these bytes to read together: whole rows, or the first words of a very long one. */
function stretchLength(bytes: Uint8Array, isLast: boolean): number {
  for (let start = 0; ; ) {
    const end = bytes.indexOf(NEWLINE, start);
    if ((end < 0 ? bytes.length : end) - start > LONGEST_ROW_BYTES) {
      if (start > 0) return start;
      let cut = bytes.lastIndexOf(SPACE, LONGEST_ROW_BYTES) + 1 || LONGEST_ROW_BYTES;
      while (((bytes[cut] ?? 0) & 0xc0) === 0x80) cut++;
      return cut;
    }
    if (end < 0) return isLast || start === 0 ? bytes.length : start;
    start = end + 1;
  }
}

async function* partsOf(
  file: FileHandle,
  head: Uint8Array,
  from: number,
  end: number,
  inRow: boolean,
): AsyncGenerator<Part[]> {
  const { encoding, format } = sniff(head);
  const unit = encoding === 'bytes' ? 1 : 2;
  let continues = inRow;
  for (let at = from; at < end; ) {
    const lead = Math.min(at, unit);
    const read = await readRange(file, at - lead, Math.min(end, at + STRETCH_BYTES));
    const bytes = Buffer.from(read.buffer, read.byteOffset + lead, Math.max(0, read.length - lead));
    if (bytes.length === 0) return;
    const isLast = at + bytes.length === end;
    let length = stretchLength(bytes, isLast);
    // A cue's number or name only makes sense with its times.
    if (format !== 'plain' && !isLast)
      length = Math.max(bytes.lastIndexOf('\n\n', length), bytes.lastIndexOf('\n\r\n', length)) + 1 || length;
    length += length % unit;

    const parts: Part[] = rowsIn(head, bytes.subarray(0, length), at);
    const [first] = parts;
    if (continues && first?.at === at) {
      const space = read.subarray(0, lead + unit).includes(SPACE) ? ' ' : '';
      parts[0] = { ...first, text: space + first.text, continues: true };
    }
    continues = parts.at(-1)?.unfinished === true;
    at += length;
    yield parts;
  }
}

async function endsAsKnown(file: FileHandle, head: Uint8Array, { rows, size }: Known, end: number) {
  if (size === undefined || size > end) return false;
  const tail = await readRange(file, Math.max(0, size - 2 * TAIL_BYTES), size);
  return readExcerpt({ head, tail, size }).rows.at(-1)?.text === rows.at(-1)?.text;
}

/** Where the last known row is now, in a file that was edited or that only a journal remembers. */
async function findKnown(
  parts: AsyncGenerator<Part[]>,
  known: Row[],
): Promise<{ at: number; text: string } | undefined> {
  let best: { rank: number; at: number; text: string } | undefined;
  let previous: Row | undefined;
  for await (const stretch of parts) {
    for (const row of stretch) {
      for (const [index, { text, at }] of known.entries()) {
        const inPlace = row.at === at && row.text.startsWith(text);
        const inOrder = row.text === text && previous?.text === known[index - 1]?.text;
        const rank = 2 * index + (inPlace ? 1 : 0);
        if ((inPlace || inOrder) && rank >= (best?.rank ?? 0)) best = { rank, at: row.at, text };
      }
      previous = row;
    }
  }
  return best;
}

/** What the file holds past what is known of it, up to `end`. If it has none of that, it is all new. */
export async function* readBacklog(path: string, known: Known, end: number): AsyncGenerator<Part[]> {
  const file = await open(path);
  try {
    const head = await readRange(file, 0, HEAD_BYTES);
    const last = known.rows.at(-1);
    if (last && (await endsAsKnown(file, head, known, end)))
      return yield* partsOf(file, head, known.size ?? 0, end, last.unfinished === true);
    const found = last && (await findKnown(partsOf(file, head, 0, end, false), known.rows));
    for await (const parts of partsOf(file, head, found?.at ?? 0, end, false)) {
      yield parts.flatMap((part): Part[] => {
        if (part.at !== found?.at) return [part];
        return part.text === found.text
          ? []
          : [{ ...part, text: part.text.slice(found.text.length), continues: true }];
      });
    }
  } finally {
    await file.close();
  }
}
