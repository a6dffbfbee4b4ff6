// Parses a whole SubRip or WebVTT file by its format's rules, without the guesses that a live file needs.
import { lastOf } from '../../../shared/base/lists';
import type { Cue } from '../../../shared/settings/schema';
import { decodeEntities, parseTimedCues, TIMING, toMilliseconds } from '../../../shared/text/files/cues';
import { markItalics, stripItalicTags, tagItalics } from '../../../shared/text/language/italics';
import { type ParsedScript, tidyText } from './parsed';

const TIME = String.raw`\d{1,6}:[0-5]?\d(?::[0-5]?\d)?(?:[.,]\d{1,6})?`;
const GOOD_TIMING = new RegExp(String.raw`^\s*(${TIME})\s*-->\s*(${TIME})(?:\s|$)`);
/** A mistyped timing line still starts a cue, so that the operator can be warned of it. */
const MEANT_AS_TIMING = /^\s*\w\w?:\w\w:\w\w[\w:.,]{0,6}\s*[-–—→>]|^\s*\S{0,3}:\S{0,12}\s*-->/;
/** A word processor or a web page turns `-->` into `–>`, `→` or `--&gt;`. */
const DAMAGED_ARROW = /^(\s*\d\d:\d\d:\d\d[.,]\d{3})\s*[-–—→>]+(?:&gt;)?\s*(?=\d\d:)/;
const MARKUP = {
  srt: /<\/?(?:[bus]|font|span|strong)(?: [^<>]{0,200})?>|\{(?:\\|[a-z]:)[^{}]{0,200}\}/gi,
  vtt: /<rt[ .>].*?(?:<\/rt>|(?=<\/ruby>))|<(?!\/?i>)[^<>\s][^<>]{0,200}>/g,
};

type Format = keyof typeof MARKUP;

export const isSubtitles = (lines: string[]) =>
  /^WEBVTT(?:\s|$)/.test(lines.find((line) => line.trim()) ?? '') ||
  lines.slice(0, 40).some((line) => TIMING.test(line) || DAMAGED_ARROW.test(line));

/** Keeps a cue's italics, and drops all other markup. */
function cleanCueText(rows: string[], format: Format): string {
  const tagged = rows
    .join('\n')
    .replace(/<br ?\/?>|\\N/g, '\n')
    .replace(/\\h/g, ' ')
    .replace(/<(?:i|em)(?:[ .][^<>]{0,200})?>|\{\\i1\}/gi, '<i>')
    .replace(/<\/em>|\{\\i0\}/gi, '</i>')
    .replace(MARKUP[format], '');
  const text = tidyText(tagItalics(markItalics(decodeEntities(tagged))));
  return stripItalicTags(text).trim() ? text : '';
}

/** Picks a cue's text out of the lines between its timing and the next cue's. */
function listTextRows(lines: string[], format: Format, isLastCue: boolean): string[] {
  if (format === 'vtt') {
    // The text ends at a blank line. Its first line may be mere spaces.
    const end = lines.findIndex((line, at) => (at === 0 ? line : line.trim()) === '');
    return end < 0 ? lines : lines.slice(0, end);
  }
  // A SubRip cue may hold blank lines, and ends before the next cue's number.
  const rows = lines.filter((line) => line.trim());
  // If an empty line follows it, a number on its own (`1984`) is the cue's text.
  const lastRow = lastOf(lines) || (rows.length > 1 ? lastOf(rows) : '');
  const endsWithNextNumber = !isLastCue && /^\s*\d+\s*$/.test(lastRow ?? '');
  return endsWithNextNumber ? rows.slice(0, -1) : rows;
}

/** YouTube's automatic captions give each word a time, as in `<00:00:01.200><c>`. */
const hasWordTimes = (line: string) => /<[\d:]+\.\d{3}><c>/.test(line);

/** Parses YouTube's automatic captions, which repeat each row as it rolls up. */
function parseRollingCues(lines: string[]): Cue[] {
  const cues: Cue[] = [];
  const [, ...timed] = parseTimedCues(
    [...lines, ''].map((text, at) => ({ text, at })),
    'vtt',
  );
  for (const { rows, start, end } of timed) {
    const text = tidyText(rows.map((row) => row.text).join('\n'));
    const last = lastOf(cues);
    if (text) cues.push({ texts: [text], start, end });
    else if (last?.end === start) last.end = end;
  }
  return cues;
}

export function parseSubtitles(rawLines: string[]): ParsedScript {
  const lines = rawLines.map((line) => line.replace(DAMAGED_ARROW, '$1 --> '));
  const format = lines.slice(0, 5).some((line) => line.startsWith('WEBVTT')) ? 'vtt' : 'srt';
  const base = { kind: 'subtitles' as const, columns: [{}], skipped: [], warnings: [] };
  if (format === 'vtt' && lines.some(hasWordTimes)) return { ...base, cues: parseRollingCues(lines) };

  const timingLines = lines.flatMap((line, at) =>
    TIMING.test(line) || MEANT_AS_TIMING.test(line) ? at : [],
  );
  const warnings: string[] = [];
  const cues = timingLines.flatMap((at, index): Cue[] => {
    const isLastCue = index === timingLines.length - 1;
    const rows = listTextRows(lines.slice(at + 1, timingLines[index + 1]), format, isLastCue);
    const text = cleanCueText(rows, format);
    const [isGood, from, to] = GOOD_TIMING.exec(lines[at] ?? '') ?? [];
    const start = toMilliseconds(from);
    const end = toMilliseconds(to);
    if (isGood && start <= end) return [{ texts: [text], start, end }];
    const problem = isGood
      ? 'finit avant de commencer'
      : 'n’a pas deux temps, comme 00:01:02,500 --> 00:01:04,000';
    warnings.push(
      `La réplique ${index + 1}, « ${text.slice(0, 40)} », est omise : à la ligne ${at + 1}, elle ${problem}.`,
    );
    return [];
  });
  if (cues.length === 0 && warnings[0]) throw new Error(warnings[0]);
  const preamble =
    format === 'srt' ? listTextRows(lines.slice(0, timingLines[0]), format, false).map(tidyText) : [];
  return { ...base, cues: cues.sort((a, b) => (a.start ?? 0) - (b.start ?? 0)), skipped: preamble, warnings };
}
