// Turns a paste or a file into cues. What cannot be parsed is refused with an error whose message is in French.
import { detectAll } from 'jschardet';
import { LIMITS } from '../../../shared/base/limits';
import { SCRIPT_TOO_LARGE } from '../../../shared/settings/script';
import { readExcerpt, toExcerpt } from '../../../shared/text/files/read';
import { isSingleColumn, splitCells } from './cells';
import { classifyHeader } from './headers';
import { type ParsedScript, tidyText } from './parsed';
import { isSubtitles, parseSubtitles } from './subtitles';
import { parseTable } from './table';

/** The encodings that are accepted: jschardet's name for each, and `TextDecoder`'s. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'UTF-8-SIG': 'utf-8',
  'UTF-16': 'utf-16le',
  'Windows-1252': 'windows-1252',
  'Windows-1251': 'windows-1251',
  MacRoman: 'macintosh',
};
/** A few accents fit any encoding, and a lone `à` passes for a Russian word, so the usual one wins a close call. */
const ENCODING_WEIGHTS: Record<string, number> = { 'Windows-1252': 1.4, 'Windows-1251': 0.2 };
/** How a line starts in formats that are not supported: LRC, MicroDVD, TTML and lists of times. */
const OTHER_FORMAT_LINE = /^\s*(?:\[\d+:\d\d|\{\d+\}\{|\d+:\d\d:\d\d[.,:]\d|<(?!\/?i>)\/?[a-z])/i;
/** How a file starts in formats that are not supported: ASS, JSON, XML and SBV. */
const OTHER_FORMAT_FILE = /^\s*(?:\[Script Info\]|\{\s*"\w+":|<\?xml|\d+:\d\d:\d\d\.\d+,[\d:.]+\n)/;

function refuseUnlessText(bytes: Uint8Array) {
  const { state } = readExcerpt(toExcerpt(bytes.subarray(0, 1024)));
  if (state === 'webpage') throw new Error('c’est le code d’une page web : copiez plutôt son texte');
  if (state === 'junk')
    throw new Error(
      'ce n’est pas du texte. Depuis Word, Excel ou un PDF, copiez le contenu et collez-le ici',
    );
}

/** A single column may start with the name of its language, such as `Anglais`. */
function findHeaderLanguage(cell: string, offered: string[]): string | undefined {
  const header = classifyHeader(cell, offered);
  return header.kind === 'language' && header.isSure ? header.lang : undefined;
}

/** Each paragraph is a cue if the text has empty lines. Otherwise each line is. */
function parsePlainText(lines: string[], offered: string[]): ParsedScript {
  const whole = lines.map(tidyText).join('\n').trim();
  const [first = ''] = whole.split('\n', 1);
  const lang = first === whole ? undefined : findHeaderLanguage(first, offered);
  const text = whole.slice(lang ? first.length : 0).trim();
  const kind = text.includes('\n\n') ? 'paragraphs' : 'lines';
  const cues = text
    .split(kind === 'lines' ? '\n' : /\n\n+/)
    .flatMap((each) => (each ? { texts: [each] } : []));
  return { kind, columns: [{ lang }], cues, skipped: lang ? [first] : [], warnings: [] };
}

/** Each cell is a cue and keeps its line breaks. An empty cell is a blank cue. */
function parseSingleColumn(text: string, offered: string[]): ParsedScript {
  const cells = splitCells(text.replace(/^\n+|\n+$/g, ''), '\t').map(([cell = '']) => tidyText(cell));
  const lang = findHeaderLanguage(cells[0] ?? '', offered);
  const skipped = cells.slice(0, lang ? 1 : 0);
  const cues = cells.slice(skipped.length).map((cell) => ({ texts: [cell] }));
  return { kind: 'table', columns: [{ lang }], cues, skipped, warnings: [] };
}

/** Removes the code fence and the table bars that chat programs add. Line numbers do not change. */
function withoutMarkdown(text: string): string {
  const bare = text.replace(/^```\w* *$/gm, '');
  const rule = /^\|[-:| ]{3,}$/m;
  if (!rule.test(bare)) return bare;
  return bare
    .replace(rule, '')
    .replace(/^\|(.*)\| *$/gm, (_, row: string) => row.replaceAll('|', '\t').replaceAll('**', ''));
}

function isMostlyOtherFormat(lines: string[]): boolean {
  const filled = lines.filter((line) => line.trim());
  return filled.filter((line) => OTHER_FORMAT_LINE.test(line)).length > filled.length / 2;
}

/** `offered` lists the languages that the page knows. */
export function parseScript(pasted: string, offered: string[]): ParsedScript {
  const bytes = new TextEncoder().encode(pasted);
  if (bytes.length > LIMITS.scriptBytes) throw new Error(SCRIPT_TOO_LARGE);
  refuseUnlessText(bytes);
  const text = withoutMarkdown(pasted.replace(/^\ufeff+/, '').replace(/\r{0,2}\n|\r/g, '\n'));
  const lines = text.split('\n');
  if (isSubtitles(lines)) return parseSubtitles(lines);
  const table = parseTable(text, offered);
  // The rows of a table may start with a time too.
  const isTimedTable = table?.cues[0]?.start !== undefined;
  if (OTHER_FORMAT_FILE.test(text) || (isMostlyOtherFormat(lines) && !isTimedTable))
    throw new Error('ce format n’est pas lu : donnez des lignes, un tableau, du SubRip ou du WebVTT');
  return table ?? (isSingleColumn(text) ? parseSingleColumn(text, offered) : parsePlainText(lines, offered));
}

function detectEncoding(bytes: Uint8Array): string | undefined {
  const rate = ({ encoding, confidence }: { encoding: string | null; confidence: number }) =>
    confidence * (ENCODING_WEIGHTS[encoding ?? ''] ?? 1);
  const guesses = detectAll(bytes, { detectEncodings: Object.keys(ENCODINGS), minimumThreshold: 0 });
  const [best] = guesses.sort((a, b) => rate(b) - rate(a));
  const encoding = ENCODINGS[best?.encoding ?? ''];
  return encoding === 'utf-16le' && bytes[0] === 0xfe ? 'utf-16be' : encoding;
}

export function parseScriptFile(bytes: Uint8Array, offered: string[]): ParsedScript {
  refuseUnlessText(bytes);
  const encoding = detectEncoding(bytes);
  if (!encoding) throw new Error('son encodage n’est pas reconnu : enregistrez-le en UTF-8');
  return parseScript(new TextDecoder(encoding).decode(bytes), offered);
}
