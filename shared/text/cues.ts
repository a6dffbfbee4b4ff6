// SubRip and WebVTT. Their parsers want a whole, valid file; this one gets the tail of a growing one.
import { characterEntitiesHtml4 } from 'character-entities-html4';
import type { Row } from './reading';

export type Format = 'plain' | 'srt' | 'vtt';

const TIMING = /^\s{0,8}\d{1,6}:\d{1,2}[\d:.,]{0,12}\s{0,8}-->/;
const NUMBER = /^\s{0,8}\d{1,9}\s{0,8}$/;
const CUT_TIMING = /^\s{0,8}\d[\d:.,]{0,20}\s{0,8}-{0,2}$/;
const TAGS = {
  // In SubRip, `<` is ordinary text unless it opens one of the few tags that players know.
  srt: /<\/?(?:[bius]|font|span|em|strong)(?: [^<>]{0,200})?>|\{\\[^{}]{0,200}\}/gi,
  vtt: /<[^<>\s][^<>]{0,200}>/g,
};
const CUT_MARKUP = /(?:<\/?(?:[a-z\d][^<>]{0,200})?|\{(?:\\[^{}]{0,200})?|&#?\w{0,10})$/i;

/** HTML 4's names cover the European languages, in a tenth of the room that HTML 5's take. */
const ENTITIES = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

function decodeEntities(text: string): string {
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
  const firstNumber = /^[01]$/.test(first) && texts.length > 1 && third === undefined;
  const timeBegun = /^(?:0\d?(?::[\d:.,]{0,12})?|\d\d:\d\d:\d\d[.,]\d{0,3}) ?-{0,2}$/.test(second);
  return firstNumber && (second === '' || timeBegun) ? 'srt' : 'plain';
}

/** The text of the cues. `lines` may start anywhere in the file; the last one may be unfinished. */
export function cueLines(lines: Row[], format: 'srt' | 'vtt', startsInCue = false): Row[] {
  const kept: Row[] = [];
  let inCue = startsInCue;
  for (const [index, { text, at }] of lines.entries()) {
    const unfinished = index === lines.length - 1;
    if (text.trim() === '') inCue = false;
    else if (TIMING.test(text)) inCue = true;
    else if (NUMBER.test(text) && TIMING.test(lines[index + 1]?.text ?? '')) continue;
    // Between SubRip cues, what is neither a number nor a time is text after a stray blank line.
    else if (inCue || (format === 'srt' && !CUT_TIMING.test(text))) {
      const bare = text.replace(TAGS[format], '');
      const whole = unfinished ? bare.replace(CUT_MARKUP, '') : bare;
      kept.push({ text: decodeEntities(whole.replace(/<br ?\/?>/gi, ' ')), at });
    }
  }
  return kept;
}
