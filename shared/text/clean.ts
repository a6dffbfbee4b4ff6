import { LIMITS } from '../limits';
import type { Row } from './reading';

// Every repetition below is bounded or cannot overlap its neighbour, so no line makes them backtrack.
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC
const TERMINAL_CODE = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}(?:[@-~]|$)|\][^\x07\x1b]{0,256}|[(-+].|[@-_])?/g;
const ODD_SPACE = /[\t\v\f\u2028\u2029]/g;
const INVISIBLE = /[\p{Cc}\p{Cs}\ufeff\ufffd]/gu;
const WHISPER_TIMES = /^\[[\d:.,]{5,15} {0,3}--> {0,3}[\d:.,]{5,15}\]/;
const WHISPER_SILENCE = /\[ ?BLANK_AUDIO ?\] ?/g;
const WHISPER_CUT_TIMES = /^\[(?:\d[\d:.,]{0,14}(?: {1,3}(?:-{1,2}>? {0,3}[\d:.,]{0,15})?)?)?$/;
const CREDIT_WORD = /sous-titr|subt[ií]t|untertitel|sottotitol|legendas|ondertitel|napisy|字幕/i;
const CREDIT_AUTHOR =
  /communaut|communit|comunid|comunit|gemeenschap|społeczno|社[区區]|\b(?:by|par|por|von|da) amara/i;

/** Whisper invents this line during silence, in whatever language it was hearing. */
function isInventedCredit(line: string): boolean {
  return line.length < 120 && /amara\.org\W{0,3}(?:community|社[区區]|$)/i.test(line)
    ? CREDIT_WORD.test(line) && CREDIT_AUTHOR.test(line)
    : false;
}

function withoutTrailingDots(line: string): string {
  let text = line;
  while (text.endsWith('...')) {
    let end = text.length;
    while (text[end - 1] === '.') end--;
    text = text.slice(0, end).trimEnd();
  }
  return text;
}

function cleanOnce(line: string): string {
  const visible = line.replace(TERMINAL_CODE, '').replace(ODD_SPACE, ' ').replace(INVISIBLE, '');
  let text = visible.replace(WHISPER_SILENCE, '').trim();
  while (WHISPER_TIMES.test(text)) text = text.replace(WHISPER_TIMES, '').trimStart();
  return isInventedCredit(text) ? '' : text;
}

/** A line as it goes on air: its text is `''` if nothing of it does. */
export function cleanRow({ text: line, at }: Row): Row {
  const row: Row = { text: line, at };
  // Removing one thing can uncover another, as a time stamp behind a colour code.
  for (let pass = 0; pass < 8; pass++) {
    const dotted = cleanOnce(row.text);
    const bare = withoutTrailingDots(dotted);
    if (bare !== dotted) row.trailsOff = true;
    // Normalising is quadratic in a run of accents, so the line is shortened first.
    const text = bare
      .slice(-3 * LIMITS.lineLength)
      .normalize('NFC')
      .slice(-LIMITS.lineLength);
    if (text === row.text) break;
    row.text = text;
  }
  return row;
}

export const cleanLine = (text: string): string => cleanRow({ text, at: 0 }).text;

/** A file's unfinished last line, without the start of a whisper marker that is still being written. */
export function withoutCutMarker(line: string): string {
  const start = line.lastIndexOf('[');
  if (start < 0) return line;
  const marker = line.slice(start).trimEnd();
  const cutTimes = WHISPER_CUT_TIMES.test(marker) && cleanLine(line.slice(0, start)) === '';
  const cutSilence = marker.length > 1 && '[BLANK_AUDIO'.startsWith(marker);
  return cutTimes || cutSilence ? line.slice(0, start) : line;
}
