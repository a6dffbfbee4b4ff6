// Bytes to lines. Files carry no charset, may mix two, and may be read in mid-write.
import type { Row } from './reading';

export type Encoding = 'bytes' | 'utf-16le' | 'utf-16be';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const utf16 = new TextDecoder('utf-16le', { ignoreBOM: true });

/** Windows-1252 from 0x80 to 0x9F. Node 20's own decoder reads these as Latin-1 controls. */
const ANSI_SIGNS = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

// The patterns below read "byte strings": one character per byte.
const HIGH_BYTE = /[\x80-\xff]/;
/** UTF-8 for Latin accents and punctuation: as ANSI (`Ã©`, `â€™`), nobody writes these. */
const LATIN_UTF8 = /[\xc2\xc3\xc5][\x80-\xbf]|\xe2[\x80\x82][\x80-\xbf]|\xef\xbb\xbf/g;
/** ANSI word ends that happen to be valid UTF-8: `É` or `é`, then no-break spaces and closing marks. */
const ANSI_LOOKALIKE = /[A-Z][\xc8\xc9][\x85\x94\xa0\xbb]|[a-z][\xe0\xe8\xe9][\x85\xa0][\x94\xa0\xbb]/g;
const CUT_CHARACTER = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;
/** How a French, Spanish, German or Italian line may end in ANSI: `café`, `groß`, `à`, `ÉTÉ`, `été…`. */
const ANSI_ENDING =
  /(?:[A-Za-z][àáäçèéêëìíñòóöß]|[A-Z][ÀÁÈÉÌÍÒÓÙÚ]|(?:^|[ '\x92])[àèéÀÈÉ])[\x85\x92\x94\xa0\xbb]?$/;
const OTHER_SCRIPT = /[\u0370-\u1dff\u2e80-\ud7ff]/;

/** UTF-16 shows by its BOM, or by the near-empty high bytes of an alphabet's letters. */
export function detectEncoding(head: Uint8Array): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  let units = 0;
  let narrow = 0;
  let newline = false;
  for (let index = 0; index + 1 < Math.min(head.length, 256); index += 2) {
    const [low = 0, high = 0] = [head[index], head[index + 1]];
    if (low === 0 && high === 0) break;
    units++;
    if (high <= 6) narrow++;
    // A script without an alphabet (Chinese) only shows by a line end, which more text follows.
    if (high === 0 && (low === 10 || low === 13) && head[index + 2]) newline = true;
  }
  return units > 0 && (narrow / units > 0.6 || newline) ? 'utf-16le' : 'bytes';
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
  if (!HIGH_BYTE.test(raw.replace(ANSI_LOOKALIKE, ''))) return fromAnsi(raw);
  const whole = fromUtf8(raw);
  if (whole !== null) return whole;
  // ANSI, perhaps appended to the end of a UTF-8 line.
  return fromAnsi(raw.replace(LATIN_UTF8, (sequence) => fromUtf8(sequence) ?? sequence));
}

/** The last line of a file may stop inside a UTF-8 character, or on an ANSI accent. */
function decodeLastLine(raw: string, before: string): string {
  const cut = CUT_CHARACTER.exec(raw.slice(-3))?.[0];
  const start = cut ? fromUtf8(raw.slice(0, -cut.length)) : null;
  if (start === null) return decodeLine(raw);
  const ansi = !/[^\0-\x7f]/.test(start) && !OTHER_SCRIPT.test(before) && ANSI_ENDING.test(raw.slice(-3));
  return ansi ? fromAnsi(raw) : start;
}

function toUnits(bytes: Uint8Array, encoding: Encoding): string {
  if (encoding === 'bytes') return utf16.decode(new Uint16Array(bytes));
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: true });
}

/**
 * The lines of `bytes`, which start at `offset` in their file. The last one is what follows the last
 * line end, so it is empty unless the file stops in mid-line.
 */
export function decodeLines(bytes: Uint8Array, encoding: Encoding, offset = 0): Row[] {
  const units = toUnits(bytes, encoding);
  const unitBytes = encoding === 'bytes' ? 1 : 2;
  const lines: Row[] = [];
  let start = 0;

  function add(end: number, last: boolean) {
    let text = units.slice(start, end).replaceAll('\0', '');
    if (encoding === 'bytes') {
      const before = () => lines.slice(-3).map((line) => line.text);
      text = last ? decodeLastLine(text, before().join('')) : decodeLine(text);
    }
    lines.push({ text: text.replaceAll('\ufeff', ''), at: offset + start * unitBytes });
  }

  // CR CR LF is what a text-mode write makes of CRLF. NULs come from UTF-16 appended to UTF-8.
  for (const lineEnd of units.matchAll(/(?:\r\0?){0,2}\n|\r/g)) {
    add(lineEnd.index ?? 0, false);
    start = (lineEnd.index ?? 0) + lineEnd[0].length;
  }
  add(units.length, true);
  return lines;
}

/** A whole small file or body as text, in whatever encoding it came. */
export function decodeText(bytes: Uint8Array): string {
  return decodeLines(bytes, detectEncoding(bytes))
    .map(({ text }) => text)
    .join('\n');
}
