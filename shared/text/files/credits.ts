// Whisper learnt from subtitled videos, so in a silence it writes their closing credits.
import { lastOf } from '../../base/lists';
import { endsSentence } from '../language/sentences';
import { CREDIT_PHRASES } from './credit-phrases';

const toPattern = (phrase: string) =>
  phrase.replaceAll('.', '\\.').replace(/[ -]/g, '[\\s‑-]?').replaceAll("'", "['’ʼ‘`´]");

/** The longest phrase is tried first, or `… des ZDF` would leave `für funk` behind. */
const PATTERNS = [...CREDIT_PHRASES].sort((a, b) => b.length - a.length).map(toPattern);
/** A phrase, and perhaps a year. The pattern has no repetition, so no line makes it backtrack. */
const CREDIT = new RegExp(`(?:${PATTERNS.join('|')})(?:,?\\s(?:19|20)\\d\\d\\b)?`, 'gi');
/** Every phrase holds one of these. Other lines are spared the time that V8 takes to compile the list. */
const HINT = /amara|sous.?titr|untertitel|copyright|qtss|dimatorzok|altyaz/i;

const BETWEEN_REPEATS = /^[\s.,;!…。–—-]{0,12}$/;
const FINAL_PUNCTUATION = /^\s?[.!…。,;]{1,8}/;
/** The signs that may stand around a credit, and are removed with it. */
const WRAPPERS = ['()', '[]', '--', '––', '——', '**', '♪♪'];
/** How many characters are looked at on each side of a credit. */
const REACH = 16;

/** Whether the phrase is part of a sentence: `Les sous-titres par Amara.org sont gratuits`. */
function isSpoken(phrase: string, before: string, after: string): boolean {
  const isInsideWord = /^[./]?[\p{Ll}\d]/u.test(after);
  if (isInsideWord) return true;
  const sentenceGoesOn = /^,?\s\p{Ll}/u.test(after);
  const lead = before.replace(/[\s([*♪–—-]+$/, '');
  if (lead === '' || endsSentence(lead)) return sentenceGoesOn;

  const isQuoted = /[«“„":]$/.test(lead);
  if (isQuoted || /^\p{Ll}/u.test(phrase)) return true;
  // In `merci Sous-titrage ST' 501 et bonsoir`, the capital gives the credit away, and the figure ends it.
  // But `Untertitel` has a capital in any sentence.
  const endsWithFigure = /\d$/.test(phrase);
  return /^unter/i.test(phrase) ? sentenceGoesOn || !endsWithFigure : sentenceGoesOn && !endsWithFigure;
}

/** Where credits start and end. A credit that is repeated counts as a single long one. */
function findCredits(line: string) {
  const credits: { start: number; end: number; phrase: string; isRepeated: boolean }[] = [];
  for (const { 0: phrase = '', index: start = 0 } of line.matchAll(CREDIT)) {
    const last = lastOf(credits);
    const end = start + phrase.length;
    if (last && BETWEEN_REPEATS.test(line.slice(last.end, start)))
      Object.assign(last, { end, phrase, isRepeated: true });
    else credits.push({ start, end, phrase, isRepeated: false });
  }
  return credits;
}

/** A line without its invented credits. What was said before, between or after them stays. */
export function withoutCredits(line: string): string {
  if (!HINT.test(line)) return line;
  const kept: string[] = [];
  let from = 0;
  for (const { start, end, phrase, isRepeated } of findCredits(line)) {
    const before = line.slice(Math.max(from, start - REACH), start);
    const after = line.slice(end, end + REACH);
    if (!isRepeated && isSpoken(phrase, before, after)) continue;
    const speech = line.slice(from, start).trim();
    from = end + (FINAL_PUNCTUATION.exec(after)?.[0].length ?? 0);
    const closer = /^\s?(\S)/.exec(line.slice(from, from + 2));
    const isWrapped = closer && WRAPPERS.includes(speech.slice(-1) + closer[1]);
    kept.push(isWrapped ? speech.slice(0, -1).trim() : speech);
    if (isWrapped) from += closer[0].length;
    // Whisper's last repeat stops wherever it runs out of room.
    if (isRepeated && phrase.startsWith(line.slice(from).trim())) from = line.length;
  }
  if (from === 0) return line;
  const text = [...kept, line.slice(from).trim()].filter(Boolean).join(' ');
  return /[\p{L}\p{N}]/u.test(text) ? text : '';
}
