// A whole SubRip or WebVTT file, by its format's own rules. The live reader's guesses have no place here.
import { lastOf } from '../../../shared/base/lists';
import type { Cue } from '../../../shared/settings/schema';
import { decodeEntities, TIMING, timedCues, toMilliseconds } from '../../../shared/text/files/cues';
import { markItalics, stripTags, tagItalics } from '../../../shared/text/language/italics';
import { type Reading, tidy } from './reading';

const TIME = String.raw`\d{1,6}:[0-5]?\d(?::[0-5]?\d)?(?:[.,]\d{1,6})?`;
const GOOD_TIMING = new RegExp(String.raw`^\s*(${TIME})\s*-->\s*(${TIME})(?:\s|$)`);
const MEANT_AS_TIMING = /^\s*\w\w?:\w\w:\w\w[\w:.,]{0,6}\s*[-–—→>]|^\s*\S{0,3}:\S{0,12}\s*-->/;
/** What a word processor or a web page leaves of an arrow between two clocks. */
const DAMAGED_ARROW = /^(\s*\d\d:\d\d:\d\d[.,]\d{3})\s*[-–—→>]+(?:&gt;)?\s*(?=\d\d:)/;
const CODES = {
  srt: /<\/?(?:[bus]|font|span|strong)(?: [^<>]{0,200})?>|\{(?:\\|[a-z]:)[^{}]{0,200}\}/gi,
  vtt: /<rt[ .>].*?(?:<\/rt>|(?=<\/ruby>))|<(?!\/?i>)[^<>\s][^<>]{0,200}>/g,
};

type Format = keyof typeof CODES;

export const isSubtitles = (lines: string[]) =>
  /^WEBVTT(?:\s|$)/.test(lines.find((line) => line.trim()) ?? '') ||
  lines.slice(0, 40).some((line) => TIMING.test(line) || DAMAGED_ARROW.test(line));

/** A cue's text, with its italics and no other code. */
function readText(rows: string[], format: Format): string {
  const tagged = rows
    .join('\n')
    .replace(/<br ?\/?>|\\N/g, '\n')
    .replace(/\\h/g, ' ')
    .replace(/<(?:i|em)(?:[ .][^<>]{0,200})?>|\{\\i1\}/gi, '<i>')
    .replace(/<\/em>|\{\\i0\}/gi, '</i>')
    .replace(CODES[format], '');
  const text = tidy(tagItalics(markItalics(decodeEntities(tagged))));
  return stripTags(text).trim() ? text : '';
}

/** The rows between a cue's times and the next one's. A SubRip cue may hold a blank line, and ends before the next number. */
function listRows(lines: string[], format: Format, isLast: boolean): string[] {
  const blank = lines.findIndex((line, at) => (at === 0 ? line : line.trim()) === '');
  if (format === 'vtt') return blank < 0 ? lines : lines.slice(0, blank);
  const rows = lines.filter((line) => line.trim());
  return !isLast &&
    /^\s*\d+\s*$/.test(lastOf(lines) || (lastOf(rows) ?? '')) &&
    (lastOf(lines) || rows.length > 1)
    ? rows.slice(0, -1)
    : rows;
}

/** YouTube's files repeat each row as it rolls up. They are known by their words' times. */
function readRolling(lines: string[]): Cue[] {
  const cues: Cue[] = [];
  const [, ...timed] = timedCues(
    [...lines, ''].map((text, at) => ({ text, at })),
    'vtt',
  );
  for (const { rows, start, end } of timed) {
    const [text, last] = [tidy(rows.map((row) => row.text).join('\n')), lastOf(cues)];
    if (text) cues.push({ texts: [text], start, end });
    else if (last?.end === start) last.end = end;
  }
  return cues;
}

export function readSubtitles(written: string[]): Reading {
  const lines = written.map((line) => line.replace(DAMAGED_ARROW, '$1 --> '));
  const format = lines.slice(0, 5).some((line) => line.startsWith('WEBVTT')) ? 'vtt' : 'srt';
  const reading = { kind: 'subtitles' as const, columns: [{}], skipped: [], warnings: [] };
  if (format === 'vtt' && lines.some((line) => /<[\d:]+\.\d{3}><c>/.test(line)))
    return { ...reading, cues: readRolling(lines) };

  const starts = lines.flatMap((line, at) => (TIMING.test(line) || MEANT_AS_TIMING.test(line) ? at : []));
  const warnings: string[] = [];
  const cues = starts.flatMap((at, index): Cue[] => {
    const text = readText(
      listRows(lines.slice(at + 1, starts[index + 1]), format, index === starts.length - 1),
      format,
    );
    const [isGood, from, to] = GOOD_TIMING.exec(lines[at] ?? '') ?? [];
    const [start, end] = [toMilliseconds(from), toMilliseconds(to)];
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
  const head = format === 'srt' ? listRows(lines.slice(0, starts[0]), format, false).map(tidy) : [];
  return { ...reading, cues: cues.sort((a, b) => (a.start ?? 0) - (b.start ?? 0)), skipped: head, warnings };
}
