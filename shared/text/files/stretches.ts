// Where a file changes between UTF-16 LE ("wide") and UTF-8 or ANSI ("narrow"). Windows PowerShell's
// `>>` appends wide text to any file, and other tools append narrow text to the files it made.
// Everything here reads "byte strings": one character per byte.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: UTF-16 shows by such bytes

export interface Stretch {
  start: number;
  end: number;
  wide: boolean;
}

/** What came before. `blank` is a UTF-16 BOM and line ends, which say little of what follows. */
type Before = 'narrow' | 'wide' | 'blank';

const BOM = '\xff\xfe';
const SAMPLE_BYTES = 256;
/** The high byte of a wide letter, from Latin to Arabic. */
const ALPHABET_BYTE = /[\0-\x06]/;
const WIDE_LETTERS = /[^\0-\x06]([\0-\x06])(?:[^\0-\x06]\1){2}/;
const NARROW_END = new RegExp(`${WIDE_LETTERS.source}|\\0\\0`);
const WIDE_ENDING = /(?:[^\0]\0|[^\0]([\x01-\x06])[^\0]\1)\n\0$/;
const SHORT_WORD = /^(?:[A-Z][a-z]|[A-Za-z][a-z]{2}[a-z .,!?])$/;
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const CUT_SEQUENCE = /[\xc2-\xf4][\x80-\xbf]{0,2}$/;
const RARE_BYTE =
  /[\0-\x08\v\f\x0e-\x1f#$&*+/<=>@\\^_`{|}~\x7f\x81-\x84\x86-\x91\x95-\x9b\x9d-\x9f\xa2-\xaa\xac-\xba\xbc-\xbe\xc1-\xc6\xcb-\xd3\xd5-\xdb\xdd\xde\xf0\xf7\xfd-\xff]/;
const RARE_PAIR =
  /[a-z\xe0-\xff](?=[A-Z\xc0-\xde])|[A-Za-z](?=[\d"([%])|[)\],;!?%](?=[A-Za-z\x80-\xff])|\d(?=[A-Z])|[A-Z](?=[A-Z][a-z])/;
/** In India's scripts, every other byte is a tab or a line end. */
const SPACED_OUT = /([\t\n\r])(?=[^\t\n\r]\1)/;
const ODDITY = new RegExp(`${RARE_BYTE.source}|${RARE_PAIR.source}|${SPACED_OUT.source}`, 'g');

const withoutUtf8 = (raw: string) => raw.slice(0, SAMPLE_BYTES).replace(UTF8_SEQUENCE, '\u0100');
const isUtf8 = (raw: string) => !/[\x80-\xff]/.test(withoutUtf8(raw).replace(CUT_SEQUENCE, ''));

const holdsWord = (raw: string) =>
  /[a-z]{3}|[\w.,:\u0100] |\u0100{4}/.test(withoutUtf8(raw)) || /(?:[\xe0-\xef][\x80-\xbf]{2}){2}/.test(raw);

/** Wide Chinese has no telling byte, but read as narrow it is gibberish: `字幕` is `W[U^`. */
function readsAsWords(raw: string): boolean {
  const oddities = withoutUtf8(raw).match(ODDITY)?.length ?? 0;
  return oddities <= Math.max(0, (Math.min(raw.length, SAMPLE_BYTES) - 3) / 5);
}

/** A change of encoding needs more proof than its absence: `晚上` reads as `Zf`, a line end and `N`. */
function turnsNarrow(raw: string, before: Before): boolean {
  if (raw.length < 2) return false;
  const endsLine = raw.endsWith('\n') && !ALPHABET_BYTE.test(raw.slice(0, SAMPLE_BYTES));
  if (endsLine && raw[1] !== '\n' && isUtf8(raw)) return true;
  if (!readsAsWords(raw) || /[\v\f\x0e-\x1a]/.test(raw.slice(0, 24))) return false;
  return before === 'blank' || (holdsWord(raw) && raw.length >= (isUtf8(raw) ? 6 : 24));
}

/** Where the wide text starts in a piece whose last line has a wide character at `unit`. */
function wideStart(piece: string, unit: number, before: Before): number {
  // The 0x0A in `上` is no line end: what follows it would be out of step with `unit`.
  let line = unit;
  while (line > 1 && piece[line - 1] !== '\n') line -= 2;
  const above = piece.slice(0, line);
  if (before === 'wide' && line > 1 && unit % 2 === 0 && !readsAsWords(above) && !turnsNarrow(above, before))
    return 0;

  // The narrow text may have had no line end. It then goes on to the first wide letter, quote or dash.
  let first = line;
  while (first < unit && !/^(?:[\s\S][\0-\x06]|[\x13-\x1e] |\xff\xfe)/.test(piece.slice(first, first + 2))) {
    first += 2;
  }
  const lead = piece.slice(line, first);
  const isLineStart = line === 0 || piece[line - 1] === '\n';
  if (!isLineStart) return readsAsWords(lead) ? first : line;
  if (before === 'wide' && line === 0) return lead.includes(' ') && turnsNarrow(lead, before) ? first : 0;
  // `Zf` is also `晚`: so short a word counts only if more than the line end follows.
  return (SHORT_WORD.test(lead) && first < unit - 2) || turnsNarrow(lead, 'wide') ? first : line;
}

/** A narrow line end and then a wide `一` (00 4E) or `开` (00 5F) only look like a wide line end. */
function endsNarrow(piece: string, following: string): boolean {
  if (WIDE_ENDING.test(piece.slice(-6)) || !isUtf8(piece) || !readsAsWords(piece.slice(0, -1))) return false;
  // Wide text has an even length: if what follows is a byte short, the NUL is its own.
  const nextEnd = following.indexOf('\r\0\n\0');
  const isShort = nextEnd % 2 === 1 && !following.slice(0, nextEnd).includes('\n');
  return isShort || piece.length % 2 === 1 || (piece.length > 8 && holdsWord(piece));
}

/** For a piece that ends with 0x0A and a NUL: a wide line end, or a narrow one and then padding. */
function splitEnded(piece: string, before: Before): number {
  const unit = piece.length - 2;
  if (before === 'narrow' && !WIDE_ENDING.test(piece.slice(-6))) {
    const line = piece.slice(piece.lastIndexOf('\n', unit - 1) + 1, unit);
    if (!WIDE_LETTERS.test(line) && (isUtf8(line) || readsAsWords(line))) return piece.length;
  }
  const start = wideStart(piece, unit, before);
  return start === unit && start > 1 ? piece.length : start;
}

/** For what follows the last wide line end, which in most files is everything. */
function splitRest(piece: string, before: Before): number {
  if (before !== 'narrow') {
    const sample = piece.slice(0, SAMPLE_BYTES);
    const end = sample.search(NARROW_END);
    if (!turnsNarrow(end < 0 ? sample : sample.slice(0, end), before)) return 0;
  }
  // A wide line that is still being written, unless narrow text follows these few letters.
  const from = Math.max(0, piece.length - SAMPLE_BYTES);
  const found = piece.slice(from).search(WIDE_LETTERS);
  if (found < 0 || /[ a-z]{4}|\n[\s\S]/.test(piece.slice(from + found))) return piece.length;
  return wideStart(piece, from + found, 'narrow');
}

/** Cuts `raw` where its encoding changes. `wide` is how it is thought to start. */
export function stretchesOf(raw: string, wide: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  function add(start: number, end: number, wide: boolean) {
    const last = stretches[stretches.length - 1];
    if (last?.wide === wide) last.end = end;
    else if (end > start) stretches.push({ start, end, wide });
  }

  let start = raw.startsWith(BOM) ? BOM.length : 0;
  let before: Before = wide || start > 0 ? 'wide' : 'narrow';
  let blank = start > 0;
  add(0, start, true);
  while (start < raw.length) {
    const lineEnd = raw.indexOf('\n\0', start);
    const end = lineEnd < 0 ? raw.length : lineEnd + 2;
    const piece = raw.slice(start, end);
    const staysWide: boolean = before !== 'narrow' && piece.length % 2 === 0 && piece[1] === '\0';
    if (!staysWide && lineEnd >= 0 && endsNarrow(piece, raw.slice(end, end + SAMPLE_BYTES)))
      before = 'narrow';
    const split: number = staysWide ? 0 : (lineEnd < 0 ? splitRest : splitEnded)(piece, before);
    // The NUL after a narrow line end belongs to what follows.
    const next = split === piece.length && lineEnd >= 0 ? end - 1 : end;
    if (split > 0) add(start, Math.min(start + split, next), false);
    if (split < piece.length) add(start + split, end, true);
    blank = blank && /^(?:\r\0)?\n\0$/.test(piece);
    if (blank) before = 'blank';
    else before = split < piece.length ? 'wide' : 'narrow';
    start = next;
  }
  return stretches;
}
