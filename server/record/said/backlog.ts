// Reads the rows that a history file gained unseen: while the server was down, or too many at once for its tail.
// It goes a chunk at a time, and the overlays do not wait for it, since they only need the file's end.
import { type FileHandle, open } from 'node:fs/promises';
import { HEAD_BYTES, parseRowsAt, readExcerpt, sniffHead, TAIL_BYTES } from '../../../shared/text/files/read';
import type { Row } from '../../../shared/text/files/reading';
import { NEWLINE } from '../../storage/journal-file';
import { readRange } from '../../texts/disk-file';

const CHUNK_BYTES = 16 * 1024;
/** A longer row is read in several parts, each short enough for the parser to keep all of it. */
const LONGEST_ROW_BYTES = 3000;
const SPACE = 0x20;

/** A row, or more of the one before. In that case its text starts with the space between them, if any. */
export type Part = Row & { continues?: true };

/** The history as it was last known: its last rows and, unless they come from a journal, its size. */
export interface KnownHistory {
  rows: Row[];
  size?: number;
}

const isInsideUtf8Character = (byte = 0) => (byte & 0xc0) === 0x80;

/** Where to cut a very long row: after a space if it has one, and never inside a character. */
function findRowCut(bytes: Uint8Array): number {
  let cut = bytes.lastIndexOf(SPACE, LONGEST_ROW_BYTES) + 1 || LONGEST_ROW_BYTES;
  while (isInsideUtf8Character(bytes[cut])) cut++;
  return cut;
}

/** How many of these bytes to parse together: whole rows, or the first words of a very long one. */
function measureChunk(bytes: Uint8Array, isLast: boolean): number {
  for (let start = 0; ; ) {
    const end = bytes.indexOf(NEWLINE, start);
    const rowBytes = (end < 0 ? bytes.length : end) - start;
    if (rowBytes > LONGEST_ROW_BYTES) return start > 0 ? start : findRowCut(bytes);
    if (end < 0) return isLast || start === 0 ? bytes.length : start;
    start = end + 1;
  }
}

/** A chunk of a subtitle file ends at a blank row, since a cue's number or name only makes sense with its times. */
function shortenToWholeCues(bytes: Buffer, length: number): number {
  const blankRow = Math.max(bytes.lastIndexOf('\n\n', length), bytes.lastIndexOf('\n\r\n', length));
  return blankRow < 0 ? length : blankRow + 1;
}

/** The rows between two byte offsets, a chunk at a time. `head` is the file's start, which tells its encoding. */
async function* readParts(
  file: FileHandle,
  head: Uint8Array,
  from: number,
  end: number,
  startsInRow: boolean,
): AsyncGenerator<Part[]> {
  const { encoding, format } = sniffHead(head);
  const unitBytes = encoding === 'bytes' ? 1 : 2;
  let continues = startsInRow;
  for (let at = from; at < end; ) {
    // The character before the chunk is read too, to tell whether a row was cut at a space.
    const leadBytes = Math.min(at, unitBytes);
    const withLead = await readRange(file, at - leadBytes, Math.min(end, at + CHUNK_BYTES));
    const bytes = Buffer.from(
      withLead.buffer,
      withLead.byteOffset + leadBytes,
      Math.max(0, withLead.length - leadBytes),
    );
    if (bytes.length === 0) return;
    const isLast = at + bytes.length === end;
    let length = measureChunk(bytes, isLast);
    if (format !== 'plain' && !isLast) length = shortenToWholeCues(bytes, length);
    length += length % unitBytes;

    const parts: Part[] = parseRowsAt(head, bytes.subarray(0, length), at);
    const [first] = parts;
    if (continues && first?.at === at) {
      const space = withLead.subarray(0, leadBytes + unitBytes).includes(SPACE) ? ' ' : '';
      parts[0] = { ...first, text: space + first.text, continues: true };
    }
    continues = parts.at(-1)?.unfinished === true;
    at += length;
    yield parts;
  }
}

/** Whether the last known row still ends at the known size, in which case the file has only been added to. */
async function hasOnlyGrown(file: FileHandle, head: Uint8Array, { rows, size }: KnownHistory, end: number) {
  if (size === undefined || size > end) return false;
  const tail = await readRange(file, Math.max(0, size - 2 * TAIL_BYTES), size);
  return readExcerpt({ head, tail, size }).rows.at(-1)?.text === rows.at(-1)?.text;
}

/** Where the last known row is now, in a file that was edited or that only a journal remembers. */
async function findKnownRow(chunks: AsyncGenerator<Part[]>, known: Row[]): Promise<Row | undefined> {
  let best: { rank: number; at: number; text: string } | undefined;
  let previous: Row | undefined;
  for await (const chunk of chunks) {
    for (const row of chunk) {
      for (const [index, { text, at }] of known.entries()) {
        const isAtOldOffset = row.at === at && row.text.startsWith(text);
        const isInOldOrder = row.text === text && previous?.text === known[index - 1]?.text;
        // A later known row wins. Of two matches for the same row, the one at its old offset wins.
        const rank = 2 * index + (isAtOldOffset ? 1 : 0);
        if ((isAtOldOffset || isInOldOrder) && rank >= (best?.rank ?? 0)) best = { rank, at: row.at, text };
      }
      previous = row;
    }
  }
  return best;
}

/** What a row adds to the known one: nothing if it is the same, its new words if it has grown. */
function withoutKnownText(part: Part, knownRow: Row | undefined): Part[] {
  if (part.at !== knownRow?.at) return [part];
  if (part.text === knownRow.text) return [];
  return [{ ...part, text: part.text.slice(knownRow.text.length), continues: true }];
}

/** What the file holds after its known rows, up to `end`. If it has none of those rows, it is all new. */
export async function* readBacklog(path: string, known: KnownHistory, end: number): AsyncGenerator<Part[]> {
  const file = await open(path);
  try {
    const head = await readRange(file, 0, HEAD_BYTES);
    const lastRow = known.rows.at(-1);
    if (lastRow && (await hasOnlyGrown(file, head, known, end)))
      return yield* readParts(file, head, known.size ?? 0, end, lastRow.unfinished === true);
    const knownRow = lastRow && (await findKnownRow(readParts(file, head, 0, end, false), known.rows));
    for await (const parts of readParts(file, head, knownRow?.at ?? 0, end, false))
      yield parts.flatMap((part) => withoutKnownText(part, knownRow));
  } finally {
    await file.close();
  }
}
