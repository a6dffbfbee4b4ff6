import { stripItalics, tagItalics } from '../../../shared/text/language/italics';
import { createCueMaker, type TimedLine } from './cues';

function clock(ms: number, comma: string): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return `${hours}:${new Date(ms).toISOString().slice(14, 23).replace('.', comma)}`;
}

/** Writes a transcript part by part. `more` says that another follows. */
type Writer = (lines: TimedLine[], more?: boolean) => string;

function cueWriter(comma: string, asText: (text: string) => string): Writer {
  const toCues = createCueMaker();
  let count = 0;
  return (lines, more) =>
    toCues(lines, more)
      .map(({ start, end, rows }) =>
        [
          ++count,
          `${clock(start, comma)} --> ${clock(end, comma)}`,
          tagItalics(asText(rows.join('\n'))),
          '\n',
        ].join('\n'),
      )
      .join('');
}

/** SubRip has no escapes. An invisible word joiner keeps a would-be tag or timing as plain text, across rows too. */
const asSrtText = (text: string) => text.replace(/<(?=\/?[a-z][^<>]*>)|\{(?=\\)|--(?=>)/gi, '$&\u2060');

const asVttText = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export interface Format {
  type: string;
  header: string;
  writer(): Writer;
}

export const FORMATS = new Map<string, Format>([
  ['srt', { type: 'text/plain', header: '', writer: () => cueWriter(',', asSrtText) }],
  ['vtt', { type: 'text/vtt', header: 'WEBVTT\n\n', writer: () => cueWriter('.', asVttText) }],
  [
    'txt',
    {
      type: 'text/plain',
      header: '',
      writer: () => (lines) =>
        lines.map(({ text }) => `${stripItalics(text).replaceAll('\n', ' ')}\n`).join(''),
    },
  ],
]);
