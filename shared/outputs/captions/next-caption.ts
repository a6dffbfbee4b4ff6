// Which of the waiting words make the next caption.

import { lastOf } from '../../base/lists';
import { type Line, onlyFirst, withoutFirst } from '../../lines/line';
import { wordsBetween } from '../../lines/words';
import type { Passing } from '../../show/drafts/drafts';
import type { Corrector } from '../../show/glossary/glossary';
import { CAPTION, captionsOf } from './pages';

/** A phrase of the glossary may start or end this far outside a caption. */
const CONTEXT_WORDS = 12;
/** A caption ends at a comma or a full stop, if that leaves it this full. */
const FULL_ENOUGH = 0.6;

/** A line from its word `start` on, and the text before it. */
export interface Waiting {
  line: Passing;
  start: number;
  above: string;
}

/** A caption's words as they were written, between their neighbours. */
export interface Words {
  parts: { line: Passing; end: number; part: Line }[];
  before: string;
  after: string;
}

/** As a rule one caption. The glossary may turn a word into more than that. */
export const captionsIn = ({ parts, before, after }: Words, corrector: Corrector) =>
  captionsOf(corrector.correct([before, ...parts.map(({ part }) => part.text), after]).slice(1, -1));

/** The waiting words: the first alone, then with the second, and so on. */
function* choices(waiting: Waiting[]): Generator<Words> {
  const [first] = waiting;
  if (!first) return;
  const before = `${first.above} ${wordsBetween(first.line.text, 0, first.start)}`.slice(-200).trim();
  let whole: Words['parts'] = [];
  for (const [index, { line, start }] of waiting.entries()) {
    const length = CAPTION.width * CAPTION.rows;
    const [rest] = withoutFirst(line, start).flatMap((each) => onlyFirst(each, length + CONTEXT_WORDS));
    let parts = whole;
    for (let count = 1; rest && count <= Math.min(length, rest.places.length); count++) {
      parts = [...whole, ...onlyFirst(rest, count).map((part) => ({ line, end: start + count, part }))];
      const more = wordsBetween(rest.text, count, count + CONTEXT_WORDS);
      yield { parts, before, after: `${more} ${waiting[index + 1]?.line.text.slice(0, 200) ?? ''}`.trim() };
    }
    if (lastOf(parts)?.end !== line.places.length) return;
    whole = parts;
  }
}

const endsLine = ({ parts }: Words) => lastOf(parts)?.end === lastOf(parts)?.line.places.length;

/** `isReady` unless more words are expected that would still fit. */
export function nextCaption(
  waiting: Waiting[],
  corrector: Corrector,
): { words: Words; isReady: boolean } | null {
  const fitting: Words[] = [];
  for (const words of choices(waiting)) {
    if (fitting.length > 0 && captionsIn(words, corrector).length > 1) break;
    fitting.push(words);
  }
  const most = lastOf(fitting);
  if (!most) return null;
  const isWhole = (words: Words) => endsLine(words) && !lastOf(words.parts)?.line.grows;
  // A second line only joins a caption whole.
  const whole = lastOf(fitting.filter(isWhole));
  if (whole) return { words: whole, isReady: true };
  if (endsLine(most) && most.parts.length === waiting.length) return { words: most, isReady: false };
  const pauses = fitting
    .slice(Math.floor(fitting.length * FULL_ENOUGH))
    .filter(({ parts }) => /[.,;:!?…][\s"»”]*$/.test(lastOf(parts)?.part.text ?? ''));
  return { words: lastOf(pauses) ?? most, isReady: true };
}
