// Which of the waiting words make the next caption.

import { lastOf } from '../../base/lists';
import { keepFirstWords, type Line, withoutFirstWords } from '../../lines/line';
import { sliceWords } from '../../lines/words';
import type { ReleasedLine } from '../../show/drafts/drafts';
import { type Corrector, ENTRY_SPAN } from '../../show/glossary/glossary';
import { CAPTION_RULER, splitCaptions } from './layout';

/** A phrase of the glossary may end this many words after a caption. */
const CONTEXT_WORDS = 12;
/** A caption holds no more words than characters. */
const MAX_WORDS = CAPTION_RULER.width * CAPTION_RULER.rows;
/** A caption ends at a comma or a full stop, if that leaves it this full. */
const FULL_ENOUGH = 0.6;

/** A line whose words from `start` on have not gone out. */
export interface WaitingLine {
  line: ReleasedLine;
  start: number;
  textAbove: string;
}

/** A caption's words as they were written, between their neighbours. */
export interface CaptionWords {
  /** Each `part` is the caption's share of a `line`, up to that line's word `end`. */
  parts: { line: ReleasedLine; end: number; part: Line }[];
  textBefore: string;
  textAfter: string;
}

/** Takes the words through the glossary. They make one caption as a rule, but a long replacement may need more. */
export const renderCaptions = ({ parts, textBefore, textAfter }: CaptionWords, corrector: Corrector) =>
  splitCaptions(
    corrector.correct([textBefore, ...parts.map(({ part }) => part.text), textAfter]).slice(1, -1),
  );

/** Yields ever longer captions: the first waiting word alone, then the first two, and so on. */
function* listChoices(waiting: WaitingLine[]): Generator<CaptionWords> {
  const [first] = waiting;
  if (!first) return;
  const textBefore = `${first.textAbove} ${sliceWords(first.line.text, 0, first.start)}`
    .slice(-ENTRY_SPAN.characters)
    .trim();
  let wholeParts: CaptionWords['parts'] = [];
  for (const [index, { line, start }] of waiting.entries()) {
    const [rest] = withoutFirstWords(line, start).flatMap((each) =>
      keepFirstWords(each, MAX_WORDS + CONTEXT_WORDS),
    );
    let parts = wholeParts;
    for (let count = 1; rest && count <= Math.min(MAX_WORDS, rest.places.length); count++) {
      parts = [
        ...wholeParts,
        ...keepFirstWords(rest, count).map((part) => ({ line, end: start + count, part })),
      ];
      const more = sliceWords(rest.text, count, count + CONTEXT_WORDS);
      yield {
        parts,
        textBefore,
        textAfter: `${more} ${waiting[index + 1]?.line.text.slice(0, ENTRY_SPAN.characters) ?? ''}`.trim(),
      };
    }
    if (lastOf(parts)?.end !== line.places.length) return;
    wholeParts = parts;
  }
}

const endsLine = ({ parts }: CaptionWords) => lastOf(parts)?.end === lastOf(parts)?.line.places.length;

/** `isReady` is false if more words are expected that would still fit. */
export function chooseNextCaption(
  waiting: WaitingLine[],
  corrector: Corrector,
): { words: CaptionWords; isReady: boolean } | null {
  const fittingChoices: CaptionWords[] = [];
  for (const words of listChoices(waiting)) {
    if (fittingChoices.length > 0 && renderCaptions(words, corrector).length > 1) break;
    fittingChoices.push(words);
  }
  const longest = lastOf(fittingChoices);
  if (!longest) return null;
  const isWhole = (words: CaptionWords) => endsLine(words) && !lastOf(words.parts)?.line.isGrowing;
  // A second line only joins a caption whole.
  const longestWhole = lastOf(fittingChoices.filter(isWhole));
  if (longestWhole) return { words: longestWhole, isReady: true };
  if (endsLine(longest) && longest.parts.length === waiting.length) return { words: longest, isReady: false };
  const choicesAtPause = fittingChoices
    .slice(Math.floor(fittingChoices.length * FULL_ENOUGH))
    .filter(({ parts }) => /[.,;:!?…][\s"»”]*$/.test(lastOf(parts)?.part.text ?? ''));
  return { words: lastOf(choicesAtPause) ?? longest, isReady: true };
}
