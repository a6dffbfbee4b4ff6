// A window is a current file that only keeps the last words. Those that slide out of it go to the transcript.
import { type Line, type SaidPart, toSaidPart } from './line';
import { splitWords, type Word } from './words';

/** The offset in `text` at which the window now starts, given its first word and what remains of that word. */
function findCut(text: string, word: Word, remainingKey: string): number {
  const lostLetters = word.key.endsWith(remainingKey) ? word.key.length - remainingKey.length : 0;
  if (lostLetters > 0) return word.start + lostLetters;
  // An opening quote or bracket stays with its word.
  return text.slice(0, word.start).replace(/[«“„¿¡(["]\s?$/, '').length;
}

/**
 * The first `count` words of these lines, which have slid out of a window. A window of characters may have
 * cut the next word in two: `firstKey` is what remains of it.
 */
export function findSlidWords(lines: Line[], count: number, firstKey = ''): SaidPart[] {
  if (count === 0) return [];
  let remaining = count;
  return lines.flatMap((line) => {
    if (remaining < 0) return [];
    const words = splitWords(line.text);
    const firstKept = words[remaining];
    remaining -= words.length;
    if (!firstKept) return [toSaidPart(line)];
    const end = findCut(line.text, firstKept, firstKey);
    return end > 0 ? [{ line, start: 0, end }] : [];
  });
}
