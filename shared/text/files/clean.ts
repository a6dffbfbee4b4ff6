// Takes out of a row what must not go on air: terminal codes, times, marks, credits and trailing dots.
import { LIMITS } from '../../base/limits';
import { lastOf } from '../../base/lists';
import { withoutCredits } from './credits';
import { withoutCutMark, withoutMarks } from './marks';
import type { Row } from './reading';
import { applyTerminalCodes } from './terminal';

/**
 * The server writes this control character (DEL) in front of a posted line such as `WEBVTT`, which
 * would pass for the start of another format. It never shows, and what follows it is not a tool's time.
 */
export const TEXT_ESCAPE = '\x7f';

const ODD_SPACE = /[\t\v\f\u2028\u2029]/g;
const INVISIBLE = /[\p{Cc}\p{Cs}\ufeff\ufffd]/gu;
const MAX_PASSES = 8;

/** Whether a text draws nothing: it only has spaces, joiners, direction marks and the like. */
export const isBlank = (text: string) => !/[^\s\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);

const keepVisible = (line: string) =>
  applyTerminalCodes(line).replace(ODD_SPACE, ' ').replace(INVISIBLE, '').trim();

function withoutTrailingDots(line: string): string {
  let text = line;
  while (text.endsWith('...')) {
    let end = text.length;
    while (text[end - 1] === '.') end--;
    text = text.slice(0, end).trimEnd();
  }
  return text;
}

/** The row as it goes on air. Its text is `''` if nothing of it does. */
export function cleanRow({ text: written, at }: Row): Row {
  const row: Row = { text: written, at };
  const isEscaped = written.startsWith(TEXT_ESCAPE);
  // Removing one thing can uncover another, such as a time stamp behind a colour code.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const visible = keepVisible(row.text);
    const withDots = withoutCredits(isEscaped ? visible : withoutMarks(visible));
    const bare = withoutTrailingDots(withDots);
    if (bare !== withDots) row.trailsOff = true;
    // Normalising is quadratic in a run of accents, so the line is shortened first.
    const text = bare
      .slice(-3 * LIMITS.lineLength)
      .normalize('NFC')
      .slice(-LIMITS.lineLength);
    if (text === row.text) break;
    row.text = text;
  }
  return isBlank(row.text) ? { ...row, text: '' } : row;
}

export const cleanLine = (text: string): string => cleanRow({ text, at: 0 }).text;

/** Removes a half-written time or mark, such as `[00:01.0`, from the last of `lines`, in place. */
export function dropCutMark(lines: Row[]): void {
  const [last = '', ...above] = lines
    .slice(-6)
    .map(({ text }) => keepVisible(text))
    .reverse();
  const whole = withoutCutMark(last, above.filter(Boolean));
  const line = lastOf(lines);
  if (line && whole !== last && !line.text.startsWith(TEXT_ESCAPE)) line.text = whole;
}
