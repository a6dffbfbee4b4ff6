// The formats in which a transcript can be downloaded.
import { stripItalics, tagItalics } from '../../../shared/text/language/italics';
import { type Cue, createCueMaker, type TimedLine } from './cues';

/** `01:02:03,456`. The hours go past 24. */
function formatTimestamp(ms: number, decimalMark: string): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return `${hours}:${new Date(ms).toISOString().slice(14, 23).replace('.', decimalMark)}`;
}

/** Writes a transcript part by part. `hasMore` says that another follows. */
type Writer = (lines: TimedLine[], hasMore?: boolean) => string;

function createCueWriter(decimalMark: string, escapeText: (text: string) => string): Writer {
  const toCues = createCueMaker();
  let count = 0;
  function formatCue({ start, end, rows }: Cue): string {
    count++;
    const timing = `${formatTimestamp(start, decimalMark)} --> ${formatTimestamp(end, decimalMark)}`;
    return `${count}\n${timing}\n${tagItalics(escapeText(rows.join('\n')))}\n\n`;
  }
  return (lines, hasMore) => toCues(lines, hasMore).map(formatCue).join('');
}

const writePlainText: Writer = (lines) =>
  lines.map(({ text }) => `${stripItalics(text).replaceAll('\n', ' ')}\n`).join('');

/** SubRip has no escapes. An invisible word joiner keeps a would-be tag or timing as plain text, across rows too. */
const escapeSrt = (text: string) => text.replace(/<(?=\/?[a-z][^<>]*>)|\{(?=\\)|--(?=>)/gi, '$&\u2060');

const escapeVtt = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export interface Format {
  type: string;
  header: string;
  writer(): Writer;
}

export const FORMATS = new Map<string, Format>([
  ['srt', { type: 'text/plain', header: '', writer: () => createCueWriter(',', escapeSrt) }],
  ['vtt', { type: 'text/vtt', header: 'WEBVTT\n\n', writer: () => createCueWriter('.', escapeVtt) }],
  ['txt', { type: 'text/plain', header: '', writer: () => writePlainText }],
]);
