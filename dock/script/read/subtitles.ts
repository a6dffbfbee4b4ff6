import { lastOf } from '../../../shared/base/lists';
import type { Cue } from '../../../shared/settings/schema';
import { TIMING, timedCues } from '../../../shared/text/files/cues';
import { type Reading, tidy } from './reading';

const TIME = String.raw`\d{1,6}:[0-5]?\d(?::[0-5]?\d)?(?:[.,]\d{1,6})?`;
const GOOD_TIMING = new RegExp(String.raw`^\s*${TIME}\s*-->\s*${TIME}(?:\s|$)`);
/** Two clocks with a dash between, as a word processor leaves of an arrow; or anything with one and an arrow. */
const MEANT_AS_TIMING = /^\s*\w\w?:\w\w:\w\w[\w:.,]{0,6}\s*[-–—→>]|^\s*\S{0,3}:\S{0,12}\s*-->/;
const ARROW_LOST = /^\s*\d\d:\d\d:\d\d[.,]\d{3}\s*[-–—→>]+\s*\d\d:/;

export const isSubtitles = (lines: string[]) =>
  /^WEBVTT(?:\s|$)/.test(lines.find((line) => line.trim()) ?? '') ||
  lines.slice(0, 40).some((line) => TIMING.test(line) || ARROW_LOST.test(line));

export function readSubtitles(lines: string[]): Reading {
  const bad = lines.findIndex(
    (line) => (TIMING.test(line) || MEANT_AS_TIMING.test(line)) && !GOOD_TIMING.test(line),
  );
  if (bad >= 0)
    throw new Error(`la ligne ${bad + 1} devrait donner deux temps, comme 00:01:02,500 --> 00:01:04,000`);
  const format = lines.slice(0, 5).some((line) => line.startsWith('WEBVTT')) ? 'vtt' : 'srt';
  const [head, ...timed] = timedCues(
    [...lines, ''].map((text, at) => ({ text, at })),
    format,
  );
  const cues: Cue[] = [];
  for (const { timing, rows, start, end } of timed) {
    if (end < start)
      throw new Error(`à la ligne ${lines.indexOf(timing) + 1}, la réplique finit avant de commencer`);
    const [text, last] = [tidy(rows.map((row) => row.text).join('\n')), lastOf(cues)];
    if (text) cues.push({ texts: [text], start, end });
    // It only carried the last one's rows over.
    else if (format === 'vtt' && last?.end === start) last.end = end;
  }
  cues.sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  return { kind: 'subtitles', columns: [{}], cues, skipped: head?.rows.map(({ text }) => tidy(text)) ?? [] };
}
