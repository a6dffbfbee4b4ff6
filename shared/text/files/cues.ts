// Parses SubRip and WebVTT. Libraries want a whole, valid file, and this gets the tail of a growing one.
import { characterEntitiesHtml4 } from 'character-entities-html4';
import { lastOf } from '../../base/lists';
import type { Row } from './reading';

type CueFormat = 'srt' | 'vtt';
export type Format = 'plain' | CueFormat;

export const TIMING = /^\s{0,8}\d{1,6}:\d{1,2}[\d:.,]{0,12}\s{0,8}-->/;
const NUMBER = /^\s{0,8}\d{1,9}\s{0,8}$/;
const CUT_TIMING = /^\s{0,8}\d[\d:.,]{0,20}\s{0,8}-{0,2}$/;
const TAGS = {
  // In SubRip, `<` is ordinary text unless it opens one of the few tags that players know.
  srt: /<\/?(?:[bius]|font|span|em|strong)(?: [^<>]{0,200})?>|\{\\[^{}]{0,200}\}/gi,
  vtt: /<[^<>\s][^<>]{0,200}>/g,
};
const CUT_MARKUP = /(?:<\/?(?:[a-z\d][^<>]{0,200})?|\{(?:\\[^{}]{0,200})?|&#?\w{0,10})$/i;

/** YouTube shows a finished row alone for 10 ms, between the cue that wrote it and the next. */
const INSTANT_MS = 20;
/** Television's roll-up captions have four rows at most. */
const ROLLING_ROWS = 4;

/** HTML 4's names cover the European languages, in a tenth of the room that HTML 5's take. */
const ENTITIES = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

export function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|(\w{2,8}));/gi, (entity, digits, name) => {
    if (name) return ENTITIES.get(name) ?? entity;
    const code = Number(`0${digits}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}

/** Tells the format from a file's first lines, the last of which may be unfinished. */
export function detectFormat(head: Row[]): Format {
  const texts = head.map(({ text }) => text.trim());
  const [first = '', second = '', third] = texts.filter(Boolean);
  if (/^WEBVTT(?:\s|$)/.test(first)) return 'vtt';
  if (TIMING.test(first) || (NUMBER.test(first) && TIMING.test(second))) return 'srt';
  // A SubRip file that has got no further than its first number, or its first time.
  const hasFirstNumber = /^[01]$/.test(first) && texts.length > 1 && third === undefined;
  const isTimeBegun = /^(?:0\d?(?::[\d:.,]{0,12})?|\d\d:\d\d:\d\d[.,]\d{0,3}) ?-{0,2}$/.test(second);
  return hasFirstNumber && (second === '' || isTimeBegun) ? 'srt' : 'plain';
}

interface Cue {
  /** Empty for a cue that began before the lines that were read. */
  timing: string;
  rows: Row[];
  /** Its rows as written, with their tags. */
  markup: string;
}

export function toMilliseconds(time = ''): number {
  const [clock = '', fraction = '0'] = /\d[\d:.,]{0,20}/.exec(time)?.[0].split(/[.,]/) ?? ['NaN'];
  const seconds = clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  return Math.round((seconds + Number(`0.${fraction}`)) * 1000);
}

function parseTimes({ timing }: Cue) {
  const [from, to] = timing.split('-->', 2);
  return { start: toMilliseconds(from), end: toMilliseconds(to) };
}

function isBrief(cue: Cue): boolean {
  const { start, end } = parseTimes(cue);
  return end > start && end - start <= INSTANT_MS;
}

function stripMarkup(text: string, format: CueFormat, isUnfinished: boolean): string {
  const bare = text.replace(TAGS[format], '');
  const whole = isUnfinished ? bare.replace(CUT_MARKUP, '') : bare;
  return decodeEntities(whole.replace(/<br ?\/?>/gi, ' '));
}

function parseCues(lines: Row[], format: CueFormat, startsInCue: boolean): Cue[] {
  let cue: Cue = { timing: '', rows: [], markup: '' };
  const cues = [cue];
  let isInCue = startsInCue;
  for (const [index, { text, at }] of lines.entries()) {
    const isCueNumber = NUMBER.test(text) && TIMING.test(lines[index + 1]?.text ?? '');
    if (isCueNumber) continue;
    if (text.trim() === '') {
      // YouTube starts a WebVTT cue with a line of one space. After text, such a line is a blank one.
      if (text === '' || cue.rows.length > 0) isInCue = false;
    } else if (TIMING.test(text)) {
      cue = { timing: text, rows: [], markup: '' };
      cues.push(cue);
      isInCue = true;
    } else if (isInCue || (format === 'srt' && !CUT_TIMING.test(text))) {
      // Between SubRip cues, what is neither a number nor a time is text after a stray blank line.
      cue.markup += text;
      cue.rows.push({ text: stripMarkup(text, format, index === lines.length - 1), at });
    }
  }
  return cues;
}

const followsAtOnce = (previous: Cue, cue: Cue) =>
  Math.abs(parseTimes(cue).start - parseTimes(previous).end) <= INSTANT_MS;

/** Whether `cue` may carry over rows of the previous one, as rolling captions do. */
function mayCarryRows(previous: Cue, cue: Cue, format: CueFormat): boolean {
  if (previous.timing === '') return isBrief(cue);
  // SubRip only rolls where it was converted from YouTube's WebVTT, whose brief cues it keeps.
  return followsAtOnce(previous, cue) && (format === 'vtt' || isBrief(cue) || isBrief(previous));
}

/** How many of a cue's first rows repeat the previous cue's last. The lowest count wins: a repeat may be real. */
function countCarriedRows(previousRows: Row[], rows: Row[], unfinishedAt?: number): number {
  const repeats = ({ text, at }: Row, old = '') =>
    at === unfinishedAt ? old.trim().startsWith(text.trim()) : old.trim() === text.trim();
  const isGrowing = lastOf(rows)?.at === unfinishedAt;
  for (let count = 1; count <= Math.min(previousRows.length, ROLLING_ROWS); count++) {
    if (count > rows.length && !isGrowing) break;
    const oldRows = previousRows.slice(-count);
    if (rows.slice(0, count).every((row, index) => repeats(row, oldRows[index]?.text))) return count;
  }
  return 0;
}

function withoutCarriedRows(cues: Cue[], lines: Row[], format: CueFormat): Cue[] {
  return cues.map((cue, index) => {
    const previous = cues[index - 1];
    if (!previous) return cue;
    const count = countCarriedRows(previous.rows, cue.rows, lastOf(lines)?.at);
    return count > 0 && mayCarryRows(previous, cue, format) ? { ...cue, rows: cue.rows.slice(count) } : cue;
  });
}

const withoutSpaces = (text: string) => text.replace(/\s/g, '');
const joinRows = ({ rows }: Cue) => withoutSpaces(rows.map(({ text }) => text).join(''));

/** Where a cue's highlighted word ends, not counting spaces: 4 for `Il <u>va</u> bien`, and 0 if it has none. */
function findHighlightEnd({ markup }: Cue): number {
  const upToEnd = markup.slice(0, Math.max(0, markup.search(/<\/(?:u|font)>/i)));
  return withoutSpaces(decodeEntities(upToEnd.replace(TAGS.srt, ''))).length;
}

/** Whether `cue` is the sentence of `previous` again, whose highlight has got as far as `reached`. */
function movesHighlight(previous: Cue, cue: Cue, reached: number, isGrowing: boolean): boolean {
  if (reached === 0 && !/<(?:u>|font )/i.test(cue.markup)) return false;
  const sentence = joinRows(previous);
  const isSame = isGrowing ? sentence.startsWith(joinRows(cue)) : sentence === joinRows(cue);
  if (!isSame || reached >= sentence.length) return false;
  const end = findHighlightEnd(cue);
  // A copy with no highlight fills a pause between two words, or comes just before the first.
  if (end === 0) return isGrowing || followsAtOnce(previous, cue);
  if (reached === 0) return end < sentence.length && followsAtOnce(previous, cue);
  return end > reached;
}

/** Word-timed files have a cue for each word: `<u>Il</u> va`, then `Il <u>va</u>`. Only the first stays. */
function withoutWordCues(cues: Cue[], lines: Row[]): Cue[] {
  const lastWholeLineAt = lines[lines.length - 2]?.at ?? 0;
  let reached = 0;
  return cues.filter((cue, index) => {
    const previous = cues[index - 1];
    const isGrowing = (lastOf(cue.rows)?.at ?? 0) >= lastWholeLineAt;
    const isRepeat = previous !== undefined && movesHighlight(previous, cue, reached, isGrowing);
    reached = Math.max(findHighlightEnd(cue), isRepeat ? reached : 0);
    return !isRepeat;
  });
}

/** The text of the cues. `lines` may start anywhere in the file; the last one may be unfinished. */
export function extractCueRows(lines: Row[], format: CueFormat, startsInCue = false): Row[] {
  const cues = withoutWordCues(parseCues(lines, format, startsInCue), lines);
  return withoutCarriedRows(cues, lines, format).flatMap(({ rows }) => rows);
}

/** A whole file's cues, with their times. The first one holds what stands before any time. */
export const parseTimedCues = (lines: Row[], format: CueFormat) =>
  withoutCarriedRows(parseCues(lines, format, false), lines, format).map((cue) => ({
    ...cue,
    ...parseTimes(cue),
  }));
