// Keeps the start of a masked word or phrase off the screen while the rest is still to come.

import { findLastIndex, lastOf } from '../../base/lists';
import { findLastPlace, keepFirstWords, type Line } from '../../lines/line';
import { splitWords } from '../../lines/words';
import { type Corrector, ENTRY_SPAN, toAsterisks } from './glossary';

/** A last word that may be the start of a masked one waits this long for the next write, if it has enough letters. */
const WAIT_MS = 1000;
const FEWEST_LETTERS = 3;

/** What follows a line's last word in a later text. */
function findContinuation(last: Line, laterLines: Line[]): string {
  const lastWord = lastOf(splitWords(last.text));
  const place = findLastPlace([last]);
  const sameLine = laterLines.find(({ id }) => id === last.id);
  const words = sameLine ? splitWords(sameLine.text) : [];
  const isLastWord = ({ key }: { key: string }, index: number) =>
    key.startsWith(lastWord?.key ?? '') && (sameLine?.places[index] ?? 0) <= place;
  const sameWord = words[findLastIndex(words, isLastWord)];
  const rest =
    sameLine && sameWord && lastWord
      ? sameLine.text.slice(sameWord.start + last.text.length - lastWord.start)
      : '';
  const nextTexts = laterLines
    .filter((line) => line !== sameLine && findLastPlace([line]) > place)
    .map(({ text }) => text);
  return [rest, ...nextTexts].slice(0, ENTRY_SPAN.lines).join('\n').slice(0, ENTRY_SPAN.characters);
}

/** Applies `change` to the last `length` characters of the lines. A line break counts as one. */
function changeEnd(lines: Line[], length: number, change: (text: string) => string): Line[] {
  const last = lastOf(lines);
  if (!last || length <= 0) return lines;
  const start = Math.max(0, last.text.length - length);
  const text = (last.text.slice(0, start) + change(last.text.slice(start))).trimEnd();
  const earlier = changeEnd(lines.slice(0, -1), length - last.text.length - 1, change);
  return text ? [...earlier, { ...last, text }] : earlier;
}

/**
 * `heldBack` has the lines of each text that the delay, or the wait for a draft, is keeping back. If an entry ends
 * there, its start is masked or left out at once. `changesAt` is when a word that waits is let through.
 */
export function hideEntryStarts(
  lines: Line[],
  heldBack: Line[][],
  corrector: Corrector,
  now: number,
): { lines: Line[]; changesAt?: number } {
  const last = lastOf(lines);
  if (!last || corrector.isEmpty) return { lines };
  const end = lines
    .slice(-ENTRY_SPAN.lines)
    .map(({ text }) => text)
    .join('\n')
    .slice(-ENTRY_SPAN.characters);

  for (const more of new Set(heldBack.map((each) => findContinuation(last, each)))) {
    const maskStart = corrector.findMaskAcross(end, more);
    if (maskStart >= 0) return { lines: changeEnd(lines, end.length - maskStart, toAsterisks) };
    const correctionStart = corrector.findCorrectionAcross(end, more);
    if (correctionStart >= 0) return { lines: changeEnd(lines, end.length - correctionStart, () => '') };
  }

  const dueAt = (lastOf(last.times) ?? 0) + WAIT_MS;
  const lastLetters = /[\p{L}\p{M}\p{Cf}]*$/u.exec(end.slice(-40))?.[0] ?? '';
  const mayWait = (last.open || last.unfinished) && now < dueAt && lastLetters.length >= FEWEST_LETTERS;
  if (!mayWait || !corrector.stopsInsideMask(end)) return { lines };
  return {
    lines: [...lines.slice(0, -1), ...keepFirstWords(last, last.places.length - 1)],
    changesAt: dueAt,
  };
}
