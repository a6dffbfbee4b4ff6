// From a paste or a file to cues. Every function here throws a French cause.

import { detectAll } from 'jschardet';
import { LIMITS } from '../../../shared/base/limits';
import { TOO_HEAVY } from '../../../shared/settings/script';
import { excerptOf, readExcerpt } from '../../../shared/text/files/read';
import { isColumn, splitCells } from './cells';
import { headingOf } from './headings';
import { type Reading, tidy } from './reading';
import { isSubtitles, readSubtitles } from './subtitles';
import { readTable } from './table';

/** The encodings that files come in, by jschardet's names and then `TextDecoder`'s. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'UTF-8-SIG': 'utf-8',
  'UTF-16': 'utf-16le',
  'Windows-1252': 'windows-1252',
  'Windows-1251': 'windows-1251',
  MacRoman: 'macintosh',
};
/** A few accents fit any of them, and a lone `à` passes for a Russian word: the usual encoding wins a close call. */
const WEIGHTS: Record<string, number> = { 'Windows-1252': 1.4, 'Windows-1251': 0.2 };
/** As LRC, MicroDVD, TTML and lists of times start their lines. */
const CODE_START = /^\s*(?:\[\d+:\d\d|\{\d+\}\{|\d+:\d\d:\d\d[.,:]\d|<(?!\/?i>)\/?[a-z])/i;

function refuseOtherThanText(bytes: Uint8Array) {
  const { state } = readExcerpt(excerptOf(bytes.subarray(0, 1024)));
  if (state === 'webpage') throw new Error('c’est le code d’une page web : copiez plutôt son texte');
  if (state === 'junk')
    throw new Error(
      'ce n’est pas du texte. Depuis Word, Excel ou un PDF, copiez le contenu et collez-le ici',
    );
}

/** One column of a spreadsheet may start with its language. */
function findLanguage(cell: string, offered: string[]): string | undefined {
  const heading = headingOf(cell, offered);
  return heading.is === 'language' && heading.sure ? heading.lang : undefined;
}

function readPlain(lines: string[], offered: string[]): Reading {
  const filled = lines.map(tidy).join('\n').trim();
  const [first = ''] = filled.split('\n', 1);
  const lang = first === filled ? undefined : findLanguage(first, offered);
  const text = filled.slice(lang ? first.length : 0).trim();
  const kind = text.includes('\n\n') ? 'paragraphs' : 'lines';
  const cues = text
    .split(kind === 'lines' ? '\n' : /\n\n+/)
    .flatMap((each) => (each ? { texts: [each] } : []));
  return { kind, columns: [{ lang }], cues, skipped: lang ? [first] : [], warnings: [] };
}

/** Cells keep their line breaks, and an empty one is a blank. */
function readColumn(text: string, offered: string[]): Reading {
  const cells = splitCells(text.replace(/^\n+|\n+$/g, ''), '\t').map(([cell = '']) => tidy(cell));
  const lang = findLanguage(cells[0] ?? '', offered);
  const skipped = cells.slice(0, lang ? 1 : 0);
  const cues = cells.slice(skipped.length).map((cell) => ({ texts: [cell] }));
  return { kind: 'table', columns: [{ lang }], cues, skipped, warnings: [] };
}

/** Chat programs add a code fence, and draw a table with bars. Line numbers stay as they were. */
function withoutMarkdown(text: string): string {
  const bare = text.replace(/^```\w* *$/gm, '');
  const rule = /^\|[-:| ]{3,}$/m;
  if (!rule.test(bare)) return bare;
  return bare
    .replace(rule, '')
    .replace(/^\|(.*)\| *$/gm, (_, row: string) => row.replaceAll('|', '\t').replaceAll('**', ''));
}

/** `offered` are the languages that the page knows. */
export function readScript(pasted: string, offered: string[]): Reading {
  const bytes = new TextEncoder().encode(pasted);
  if (bytes.length > LIMITS.scriptBytes) throw new Error(TOO_HEAVY);
  refuseOtherThanText(bytes);
  const text = withoutMarkdown(pasted.replace(/^\ufeff+/, '').replace(/\r{0,2}\n|\r/g, '\n'));
  const lines = text.split('\n');
  if (isSubtitles(lines)) return readSubtitles(lines);
  const table = readTable(text, offered);
  const filled = lines.filter((line) => line.trim());
  const isCode = 2 * filled.filter((line) => CODE_START.test(line)).length > filled.length;
  if (
    /^\s*(?:\[Script Info\]|\{\s*"\w+":|<\?xml|\d+:\d\d:\d\d\.\d+,[\d:.]+\n)/.test(text) ||
    (isCode && table?.cues[0]?.start === undefined)
  )
    throw new Error('ce format n’est pas lu : donnez des lignes, un tableau, du SubRip ou du WebVTT');
  return table ?? (isColumn(text) ? readColumn(text, offered) : readPlain(lines, offered));
}

function findEncoding(bytes: Uint8Array): string | undefined {
  const rate = ({ encoding, confidence }: { encoding: string | null; confidence: number }) =>
    confidence * (WEIGHTS[encoding ?? ''] ?? 1);
  const found = detectAll(bytes, { detectEncodings: Object.keys(ENCODINGS), minimumThreshold: 0 });
  const encoding = ENCODINGS[found.sort((a, b) => rate(b) - rate(a))[0]?.encoding ?? ''];
  return encoding === 'utf-16le' && bytes[0] === 0xfe ? 'utf-16be' : encoding;
}

export function readScriptFile(bytes: Uint8Array, offered: string[]): Reading {
  refuseOtherThanText(bytes);
  const encoding = findEncoding(bytes);
  if (!encoding) throw new Error('son encodage n’est pas reconnu : enregistrez-le en UTF-8');
  return readScript(new TextDecoder(encoding).decode(bytes), offered);
}
