// Finds where a file changes between UTF-16 LE ("wide") and UTF-8 or ANSI ("narrow"). Windows PowerShell's
// `>>` appends wide text to any file, and other tools append narrow text to the files it made.
// Everything here reads "byte strings": one character per byte.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: UTF-16 shows by such bytes
import { lastOf } from '../../base/lists';

interface EncodingRun {
  start: number;
  end: number;
  isWide: boolean;
}

/** The kind of text that precedes a piece. `blank` is a UTF-16 BOM and line ends, which say little of what follows. */
type Preceding = 'narrow' | 'wide' | 'blank';

const BOM = '\xff\xfe';
const SAMPLE_BYTES = 256;
/** The high byte of a wide letter, from Latin to Arabic. */
const ALPHABET_BYTE = /[\0-\x06]/;
const WIDE_LETTERS = /[^\0-\x06]([\0-\x06])(?:[^\0-\x06]\1){2}/;
/** A wide letter, quote, dash or BOM. */
const WIDE_CHARACTER = /^(?:[\s\S][\0-\x06]|[\x13-\x1e] |\xff\xfe)/;
const NARROW_END = new RegExp(`${WIDE_LETTERS.source}|\\0\\0`);
const WIDE_ENDING = /(?:[^\0]\0|[^\0]([\x01-\x06])[^\0]\1)\n\0$/;
const SHORT_WORD = /^(?:[A-Z][a-z]|[A-Za-z][a-z]{2}[a-z .,!?])$/;
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const CUT_SEQUENCE = /[\xc2-\xf4][\x80-\xbf]{0,2}$/;
// An oddity is a byte, or a pair of bytes, that real narrow text seldom has.
const RARE_BYTE =
  /[\0-\x08\v\f\x0e-\x1f#$&*+/<=>@\\^_`{|}~\x7f\x81-\x84\x86-\x91\x95-\x9b\x9d-\x9f\xa2-\xaa\xac-\xba\xbc-\xbe\xc1-\xc6\xcb-\xd3\xd5-\xdb\xdd\xde\xf0\xf7\xfd-\xff]/;
const RARE_PAIR =
  /[a-z\xe0-\xff](?=[A-Z\xc0-\xde])|[A-Za-z](?=[\d"([%])|[)\],;!?%](?=[A-Za-z\x80-\xff])|\d(?=[A-Z])|[A-Z](?=[A-Z][a-z])/;
/** In India's scripts, every other byte is a tab or a line end. */
const SPACED_OUT = /([\t\n\r])(?=[^\t\n\r]\1)/;
const ODDITY = new RegExp(`${RARE_BYTE.source}|${RARE_PAIR.source}|${SPACED_OUT.source}`, 'g');

/** The first bytes, with one stand-in letter for each UTF-8 sequence. */
const maskUtf8 = (raw: string) => raw.slice(0, SAMPLE_BYTES).replace(UTF8_SEQUENCE, '\u0100');
const isUtf8 = (raw: string) => !/[\x80-\xff]/.test(maskUtf8(raw).replace(CUT_SEQUENCE, ''));

const holdsWord = (raw: string) =>
  /[a-z]{3}|[\w.,:\u0100] |\u0100{4}/.test(maskUtf8(raw)) || /(?:[\xe0-\xef][\x80-\xbf]{2}){2}/.test(raw);

/** Wide Chinese has no telling byte, but read as narrow it is gibberish: `字幕` is `W[U^`. */
function readsAsWords(raw: string): boolean {
  const oddities = maskUtf8(raw).match(ODDITY)?.length ?? 0;
  return oddities <= Math.max(0, (Math.min(raw.length, SAMPLE_BYTES) - 3) / 5);
}

/** Whether wide text gives way to narrow here. That takes proof: wide `晚上` reads as `Zf`, a line end and `N`. */
function turnsNarrow(raw: string, preceding: Preceding): boolean {
  if (raw.length < 2) return false;
  const endsLine = raw.endsWith('\n') && !ALPHABET_BYTE.test(raw.slice(0, SAMPLE_BYTES));
  if (endsLine && raw[1] !== '\n' && isUtf8(raw)) return true;
  if (!readsAsWords(raw) || /[\v\f\x0e-\x1a]/.test(raw.slice(0, 24))) return false;
  return preceding === 'blank' || (holdsWord(raw) && raw.length >= (isUtf8(raw) ? 6 : 24));
}

/** Where the wide text starts in a piece whose last line has a wide character at `unit`. */
function findWideStart(piece: string, unit: number, preceding: Preceding): number {
  // The 0x0A in `上` is no line end: what follows it would be out of step with `unit`.
  let lineStart = unit;
  while (lineStart > 1 && piece[lineStart - 1] !== '\n') lineStart -= 2;
  const above = piece.slice(0, lineStart);
  const mayBeWideAbove = preceding === 'wide' && lineStart > 1 && unit % 2 === 0;
  if (mayBeWideAbove && !readsAsWords(above) && !turnsNarrow(above, preceding)) return 0;

  // The narrow text may have had no line end. It then goes on to the first wide letter, quote or dash.
  let firstWide = lineStart;
  while (firstWide < unit && !WIDE_CHARACTER.test(piece.slice(firstWide, firstWide + 2))) firstWide += 2;
  const lead = piece.slice(lineStart, firstWide);
  const isWholeLine = lineStart === 0 || piece[lineStart - 1] === '\n';
  if (!isWholeLine) return readsAsWords(lead) ? firstWide : lineStart;
  if (preceding === 'wide' && lineStart === 0)
    return lead.includes(' ') && turnsNarrow(lead, preceding) ? firstWide : 0;
  // `Zf` is also `晚`: so short a word counts only if more than the line end follows.
  const isShortWord = SHORT_WORD.test(lead) && firstWide < unit - 2;
  return isShortWord || turnsNarrow(lead, 'wide') ? firstWide : lineStart;
}

/** A narrow line end and then a wide `一` (00 4E) or `开` (00 5F) only look like a wide line end. */
function endsNarrow(piece: string, following: string): boolean {
  if (WIDE_ENDING.test(piece.slice(-6)) || !isUtf8(piece) || !readsAsWords(piece.slice(0, -1))) return false;
  // Wide text has an even length: if what follows is a byte short, the NUL is its own.
  const nextEnd = following.indexOf('\r\0\n\0');
  const isShort = nextEnd % 2 === 1 && !following.slice(0, nextEnd).includes('\n');
  return isShort || piece.length % 2 === 1 || (piece.length > 8 && holdsWord(piece));
}

/** How many narrow bytes start a piece that ends with 0x0A and a NUL: a wide line end, or a narrow one and padding. */
function countNarrowInEnded(piece: string, preceding: Preceding): number {
  const unit = piece.length - 2;
  if (preceding === 'narrow' && !WIDE_ENDING.test(piece.slice(-6))) {
    const line = piece.slice(piece.lastIndexOf('\n', unit - 1) + 1, unit);
    if (!WIDE_LETTERS.test(line) && (isUtf8(line) || readsAsWords(line))) return piece.length;
  }
  const start = findWideStart(piece, unit, preceding);
  return start === unit && start > 1 ? piece.length : start;
}

/** How many narrow bytes start the piece after the last wide line end. In most files that piece is everything. */
function countNarrowInRest(piece: string, preceding: Preceding): number {
  if (preceding !== 'narrow') {
    const sample = piece.slice(0, SAMPLE_BYTES);
    const end = sample.search(NARROW_END);
    if (!turnsNarrow(end < 0 ? sample : sample.slice(0, end), preceding)) return 0;
  }
  // Wide letters near the end are a line that is still being written, unless narrow text follows them.
  const from = Math.max(0, piece.length - SAMPLE_BYTES);
  const found = piece.slice(from).search(WIDE_LETTERS);
  if (found < 0 || /[ a-z]{4}|\n[\s\S]/.test(piece.slice(from + found))) return piece.length;
  return findWideStart(piece, from + found, 'narrow');
}

/** Cuts `raw` where its encoding changes. It goes piece by piece, each up to what may be a wide line end. */
export function splitEncodingRuns(raw: string, startsWide: boolean): EncodingRun[] {
  const runs: EncodingRun[] = [];
  function addRun(start: number, end: number, isWide: boolean) {
    const last = lastOf(runs);
    if (last?.isWide === isWide) last.end = end;
    else if (end > start) runs.push({ start, end, isWide });
  }

  let start = raw.startsWith(BOM) ? BOM.length : 0;
  let preceding: Preceding = startsWide || start > 0 ? 'wide' : 'narrow';
  let isBlankSoFar = start > 0;
  addRun(0, start, true);
  while (start < raw.length) {
    const lineEnd = raw.indexOf('\n\0', start);
    const isEnded = lineEnd >= 0;
    const end = isEnded ? lineEnd + 2 : raw.length;
    const piece = raw.slice(start, end);
    const staysWide: boolean = preceding !== 'narrow' && piece.length % 2 === 0 && piece[1] === '\0';
    if (!staysWide && isEnded && endsNarrow(piece, raw.slice(end, end + SAMPLE_BYTES))) preceding = 'narrow';
    const countNarrow = isEnded ? countNarrowInEnded : countNarrowInRest;
    const narrowBytes: number = staysWide ? 0 : countNarrow(piece, preceding);
    const endsWide: boolean = narrowBytes < piece.length;
    // The NUL after a narrow line end belongs to what follows.
    const next = isEnded && !endsWide ? end - 1 : end;
    if (narrowBytes > 0) addRun(start, Math.min(start + narrowBytes, next), false);
    if (endsWide) addRun(start + narrowBytes, end, true);
    isBlankSoFar &&= /^(?:\r\0)?\n\0$/.test(piece);
    if (isBlankSoFar) preceding = 'blank';
    else preceding = endsWide ? 'wide' : 'narrow';
    start = next;
  }
  return runs;
}
