// Decodes bytes into lines. Files carry no charset, may mix two, and may be read in mid-write.
import { lastOf } from '../../base/lists';
import { splitEncodingRuns } from './encoding-runs';
import type { Row } from './reading';
import { REDRAW } from './terminal';

/** `bytes` is UTF-8 or ANSI, which are told apart line by line. */
export type Encoding = 'bytes' | 'utf-16le' | 'utf-16be';

interface Part {
  start: number;
  end: number;
  encoding: Encoding;
  /** The part as a byte string, or `''` if it is UTF-16. */
  raw: string;
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const utf16 = new TextDecoder('utf-16le', { ignoreBOM: true });

/** What PowerShell's `"" >` writes: a UTF-16 BOM and CRLF. */
const BLANK_FILE_BYTES = 6;

/** Windows-1252 from 0x80 to 0x9F. Node 20's own decoder reads these as Latin-1 controls. */
const ANSI_SIGNS = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

// The patterns below read "byte strings": one character per byte.
const HIGH_BYTE = /[\x80-\xff]/;
/** UTF-8 for Latin accents and punctuation: as ANSI (`Ã©`, `â€™`), nobody writes these. */
const LATIN_UTF8 = /[\xc2\xc3\xc5][\x80-\xbf]|\xe2[\x80\x82][\x80-\xbf]|\xef\xbb\xbf/g;
const CUT_CHARACTER = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;
/** How a French, Spanish, German or Italian line may end in ANSI: `café`, `Allô`, `groß`, `à`, `ÉTÉ`, `été…`. */
const ANSI_ENDING =
  /(?:[A-Za-z][àáãäçèéêëìíîñòóôß]|[aou]ï|[A-Z][ÀÁÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜ]|(?:^|[ '\x92])[àèéôÀÈÉÔ])[\x85\x92\x94\xa0\xbb]?$/;
/** CR CR LF is what a text-mode write makes of CRLF. A terminal's redraw is captured, to be skipped. */
const LINE_END = new RegExp(`(${REDRAW.source})|(?:\\r\\0?){0,2}\\n|\\r`, 'g');
const OTHER_SCRIPT = /[\u0370-\u1dff\u2e80-\ud7ff]/;

/** UTF-16 shows by its BOM, or by the near-empty high bytes of an alphabet's letters. */
function guessFirstEncoding(head: Uint8Array): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  let units = 0;
  let alphabetUnits = 0;
  let hasLineEnd = false;
  for (let index = 0; index + 1 < Math.min(head.length, 256); index += 2) {
    const low = head[index] ?? 0;
    const high = head[index + 1] ?? 0;
    if (low === 0 && high === 0) break;
    units++;
    if (high <= 6) alphabetUnits++;
    // A script without an alphabet (Chinese) only shows by a line end, which more text follows.
    if (high === 0 && (low === 0x0a || low === 0x0d) && head[index + 2]) hasLineEnd = true;
  }
  return units > 0 && (alphabetUnits / units > 0.6 || hasLineEnd) ? 'utf-16le' : 'bytes';
}

function fromAnsi(raw: string): string {
  return raw.replace(/[\x80-\x9f]/g, (sign) => ANSI_SIGNS.charAt(sign.charCodeAt(0) - 0x80));
}

function fromUtf8(raw: string): string | null {
  const bytes = new Uint8Array(raw.length);
  for (let index = 0; index < raw.length; index++) bytes[index] = raw.charCodeAt(index);
  try {
    return utf8.decode(bytes);
  } catch {
    return null;
  }
}

function decodeLine(raw: string): string {
  if (!HIGH_BYTE.test(raw)) return raw;
  const whole = fromUtf8(raw);
  if (whole !== null) return whole;
  // ANSI, perhaps appended to the end of a UTF-8 line.
  return fromAnsi(raw.replace(LATIN_UTF8, (sequence) => fromUtf8(sequence) ?? sequence));
}

/** The last line of a file may stop inside a UTF-8 character, or on an ANSI accent. */
function decodeLastLine(raw: string, textAbove: string): string {
  const cut = CUT_CHARACTER.exec(raw.slice(-3))?.[0];
  const start = cut ? fromUtf8(raw.slice(0, -cut.length)) : null;
  if (start === null) return decodeLine(raw);
  const isAscii = !/[^\0-\x7f]/.test(start);
  const isAnsi = isAscii && !OTHER_SCRIPT.test(textAbove) && ANSI_ENDING.test(raw.slice(-3));
  return isAnsi ? fromAnsi(raw) : start;
}

/** With `stream`, a character that is cut short is left out rather than replaced. */
const decodeWide = (bytes: Uint8Array, encoding: Encoding) =>
  new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: true });

const joinLastLines = (lines: Row[]) =>
  lines
    .slice(-4)
    .map(({ text }) => text)
    .join('');

const toByteString = (bytes: Uint8Array) => utf16.decode(new Uint16Array(bytes));

/** The parts of `bytes` that each have one encoding. `encoding` is the likeliest for the first. */
function splitParts(bytes: Uint8Array, encoding: Encoding): Part[] {
  if (encoding === 'utf-16be') return [{ start: 0, end: bytes.length, encoding, raw: '' }];
  const raw = toByteString(bytes);
  return splitEncodingRuns(raw, encoding === 'utf-16le').map(({ start, end, isWide }) => ({
    start,
    end,
    encoding: isWide ? 'utf-16le' : 'bytes',
    raw: isWide ? '' : raw.slice(start, end),
  }));
}

/** How a file's first words are written. A UTF-16 BOM and a line end may have UTF-8 after them. */
export function detectEncoding(head: Uint8Array): Encoding {
  const first = guessFirstEncoding(head);
  if (first !== 'utf-16le') return first;
  const parts = splitParts(head.subarray(0, 1024), first);
  return parts.find((part) => part.encoding === 'bytes' || part.end > BLANK_FILE_BYTES)?.encoding ?? first;
}

/** The encoding in which `bytes` stop: in a mixed file, that of the last writer. */
export function detectLastEncoding(bytes: Uint8Array, encoding: Encoding): Encoding {
  return lastOf(splitParts(bytes, encoding))?.encoding ?? encoding;
}

/**
 * The lines of `bytes`, which start at `offset` in their file. The last one is what follows the last
 * line end, so it is empty unless the file stops in mid-line.
 */
export function decodeLines(bytes: Uint8Array, encoding: Encoding, offset = 0): Row[] {
  let line: Row = { text: '', at: offset };
  const lines = [line];
  for (const part of splitParts(bytes, encoding)) {
    const isNarrow = part.encoding === 'bytes';
    const units = isNarrow ? part.raw : decodeWide(bytes.subarray(part.start, part.end), part.encoding);
    let start = 0;

    function extendLine(end: number, endsFile: boolean) {
      let text = units.slice(start, end).replaceAll('\0', '');
      if (isNarrow) text = endsFile ? decodeLastLine(text, joinLastLines(lines)) : decodeLine(text);
      line.text += text.replaceAll('\ufeff', '');
    }

    for (const { 0: lineEnd = '', 1: redraw, index = 0 } of units.matchAll(LINE_END)) {
      if (redraw) continue;
      extendLine(index, false);
      start = index + lineEnd.length;
      line = { text: '', at: offset + part.start + start * (isNarrow ? 1 : 2) };
      lines.push(line);
    }
    extendLine(units.length, part.end === bytes.length);
  }
  return lines;
}

/** A whole small file or body as text, in whatever encoding it came. */
export function decodeText(bytes: Uint8Array): string {
  return decodeLines(bytes, detectEncoding(bytes))
    .map(({ text }) => text)
    .join('\n');
}
