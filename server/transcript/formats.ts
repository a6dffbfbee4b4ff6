import { type TimedLine, toCues } from './cues';

function clock(ms: number, comma: string): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return `${hours}:${new Date(ms).toISOString().slice(14, 23).replace('.', comma)}`;
}

function blocks(lines: TimedLine[], comma: string, asText: (row: string) => string): string {
  return toCues(lines)
    .map(({ start, end, rows }, index) =>
      [index + 1, `${clock(start, comma)} --> ${clock(end, comma)}`, ...rows.map(asText), '\n'].join('\n'),
    )
    .join('');
}

/** SubRip has no escapes. An invisible word joiner keeps a would-be tag or timing as plain text. */
const asSrtText = (row: string) => row.replace(/<(?=\/?[a-z][^<>]*>)|\{(?=\\)|--(?=>)/gi, '$&\u2060');

const asVttText = (row: string) =>
  row.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export const FORMATS = new Map<string, { type: string; write(lines: TimedLine[]): string }>([
  ['srt', { type: 'text/plain', write: (lines) => blocks(lines, ',', asSrtText) }],
  ['vtt', { type: 'text/vtt', write: (lines) => `WEBVTT\n\n${blocks(lines, '.', asVttText)}` }],
  ['txt', { type: 'text/plain', write: (lines) => lines.map(({ text }) => `${text}\n`).join('') }],
]);
