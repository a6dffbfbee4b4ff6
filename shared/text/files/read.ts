// The one parser of subtitle files, in the browser and on the server. It looks at a file's first and
// last bytes only, so a huge file costs what its tail does.
import { lastOf } from '../../base/lists';
import { cleanRow, dropCutMark, TEXT_ESCAPE } from './clean';
import { detectFormat, extractCueRows } from './cues';
import { decodeLines, detectEncoding, type Encoding } from './decode';
import { createEmptyReading, type Reading, type Row } from './reading';

export const HEAD_BYTES = 1024;
export const TAIL_BYTES = 64 * 1024;
/** How much padding is looked through to find the text before it. */
export const PADDING_BYTES = 8 * 1024 * 1024;

/** A file's first bytes, its last ones, and its size. */
export interface Excerpt {
  head: Uint8Array;
  tail: Uint8Array;
  size: number;
}

const DOT = 0x2e;
const WEB_PAGE_PROLOG = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?/;
/** One bare tag is not enough: `<html> es una etiqueta` is speech. */
const WEB_PAGE_STARTS = [
  /^<!doctype\s+html/i,
  // `<html lang="fr">`, `<html><head>`, `<body>Not found</body>`
  /^<(?:html|head|body)(?:\s[^<>]*=|\s*>\s*<|>.*<\/(?:html|body)>\s*$)/i,
  // A warning from PHP.
  /^<br \/>\s*<b>/i,
];
/** The first bytes of PNG, JPEG, gzip, zip (and so Word), PDF, RTF. */
const SIGNATURES = ['89504e47', 'ffd8ff', '1f8b08', '504b0304', '255044462d', '7b5c727466'];

/** How many of the last bytes are NULs, blanks or dots, none of which would show. */
export function measurePadding(bytes: Uint8Array): number {
  const floor = Math.max(0, bytes.length - PADDING_BYTES);
  let end = bytes.length;
  for (; end > floor; end--) {
    const byte = bytes[end - 1];
    if (byte !== 0 && byte !== DOT && byte !== 0x20 && byte !== 0x0a && byte !== 0x0d) break;
  }
  return bytes.length - end;
}

function isBinary(head: Uint8Array, encoding: Encoding): boolean {
  const start = Array.from(head.subarray(0, 5), (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (SIGNATURES.some((signature) => start.startsWith(signature))) return true;
  if (encoding !== 'bytes') return false;
  const asUtf8 = new TextDecoder().decode(head);
  // Chinese in UTF-16 looks binary, but for its line ends.
  if (asUtf8.includes('\r\0\n\0')) return false;
  // Stray controls occur in text. Among bytes that are not UTF-8 either, they mean a binary file.
  const controls = head.filter((byte) => (byte > 0 && byte < 7) || (byte > 13 && byte < 27)).length;
  const invalid = asUtf8.split('\ufffd').length - 1;
  return controls > 0 && controls >= head.length / 50 && invalid >= Math.max(2, head.length / 6);
}

/** Where the decoding of `tail` stops. */
function findWindowEnd(tail: Uint8Array): number {
  // A little of the padding stays: it may hold the line's end, or the dots that the cleaner counts.
  let end = Math.min(tail.length, tail.length - measurePadding(tail) + 16);
  // Cut short, the last dots of `... ... ...` would be too few to be removed.
  if (tail[end - 1] === DOT || tail[end - 2] === DOT) {
    const limit = end + 6;
    while (end < limit && (tail[end] === DOT || tail[end] === 0)) end++;
  }
  return end;
}

const isUtf8Continuation = (byte = 0) => (byte & 0xc0) === 0x80;

/** The bytes worth decoding, where they start in the file, and the padding left out after them. */
function selectWindow({ tail, size }: Excerpt, encoding: Encoding) {
  const tailOffset = size - tail.length;
  const end = findWindowEnd(tail);
  let start = Math.max(0, end - TAIL_BYTES);
  // The window must start on a whole character.
  if (encoding !== 'bytes') start += (tailOffset + start) % 2;
  else if (tailOffset + start > 0) {
    const limit = start + 3;
    while (start < limit && isUtf8Continuation(tail[start])) start++;
  }
  return { bytes: tail.subarray(start, end), offset: tailOffset + start, padding: tail.subarray(end) };
}

function startsWebPage(lines: Row[]): boolean {
  const head = lines.map(({ text }) => text).join(' ');
  const [unescaped = ''] = head.split(TEXT_ESCAPE);
  const start = unescaped.replace(WEB_PAGE_PROLOG, '');
  return WEB_PAGE_STARTS.some((pattern) => pattern.test(start));
}

/** How a file is written, going by its first bytes. */
export function sniffHead(head: Uint8Array) {
  const encoding = detectEncoding(head);
  const lines = decodeLines(head, encoding);
  return { encoding, format: detectFormat(lines), isWebPage: startsWebPage(lines) };
}

/** Whether a file that starts with these bytes is read as plain lines. */
export function isPlainText(start: Uint8Array): boolean {
  const head = start.subarray(0, HEAD_BYTES);
  const { encoding, format, isWebPage } = sniffHead(head);
  return format === 'plain' && !isWebPage && !isBinary(head, encoding);
}

/**
 * The rows in `bytes`, which lie at `offset` in the file that begins with `head`. They start with a row
 * or between two words, unless `isCut` says that they may start anywhere.
 */
export function parseRowsAt(head: Uint8Array, bytes: Uint8Array, offset: number, isCut = false): Row[] {
  const { encoding, format } = sniffHead(head);
  const lines = decodeLines(bytes, encoding, offset);
  // After a cut, the first line has lost its start. It is only kept if it is a large share of the bytes.
  if (isCut && (lines[1]?.at ?? Number.POSITIVE_INFINITY) - offset < TAIL_BYTES / 4) lines.shift();

  const spoken = format === 'plain' ? lines : extractCueRows(lines, format, offset > 0 && !isCut);
  const unfinishedAt = lastOf(lines)?.at;
  if (lastOf(spoken)?.at === unfinishedAt) dropCutMark(spoken);
  const rows = spoken.map(cleanRow).filter(({ text }) => text !== '');
  const lastRow = lastOf(rows);
  if (lastRow && lastRow.at === unfinishedAt) lastRow.unfinished = true;
  return rows;
}

export function readExcerpt(excerpt: Excerpt): Reading {
  const { encoding, isWebPage } = sniffHead(excerpt.head);
  if (isWebPage) return createEmptyReading('webpage');
  if (isBinary(excerpt.head, encoding)) return createEmptyReading('junk');

  const { bytes, offset, padding } = selectWindow(excerpt, encoding);
  const rows = parseRowsAt(excerpt.head, bytes, offset, offset > 0);
  // The line's end may lie further on, after a long run of blanks or dots.
  if (padding.includes(0x0a) || padding.includes(0x0d)) delete lastOf(rows)?.unfinished;
  // Padding is left out of the size, which then says where the next line will start.
  return { state: 'found', rows, from: offset, size: offset + bytes.length };
}

export function toExcerpt(bytes: Uint8Array): Excerpt {
  return { head: bytes.subarray(0, HEAD_BYTES), tail: bytes, size: bytes.length };
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  // Four bytes at a time: this runs at every poll.
  const viewA = new DataView(a.buffer, a.byteOffset);
  const viewB = new DataView(b.buffer, b.byteOffset);
  let end = a.length;
  for (; end >= 4; end -= 4) if (viewA.getInt32(end - 4) !== viewB.getInt32(end - 4)) return false;
  for (; end > 0; end--) if (a[end - 1] !== b[end - 1]) return false;
  return true;
}

/** A parser for one file that is polled: unchanged bytes are not decoded again. */
export function createExcerptParser(): (excerpt: Excerpt) => Reading {
  let last: { size: number; bytes: Uint8Array; reading: Reading } | undefined;
  return (excerpt) => {
    const { bytes } = selectWindow(excerpt, 'bytes');
    if (last?.size !== excerpt.size || !sameBytes(last.bytes, bytes)) {
      // The bytes are copied, so as not to keep the whole file in memory.
      last = { size: excerpt.size, bytes: new Uint8Array(bytes), reading: readExcerpt(excerpt) };
    }
    return last.reading;
  };
}
