// Which part of its text each live line of the record stands for, as that text slides on or is found again.
import { diffArrays } from 'diff';
import { sameJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { countWordsUpTo, findLastPlace, getFirstPlace, type Line, withoutFirstWords } from '../../lines/line';
import { isPunctuated } from '../../lines/words';
import { isDraft, type ReleasedLine } from '../../show/drafts/drafts';
import { splitIntoParts } from '../../show/take-back/parts';
import { hashText } from '../../sources/source';
import { type AiredLine, KEPT_LINES } from './record';

/** A line of the record that comes from the live text, and is no cue. */
export type LiveLine = AiredLine & Required<Pick<AiredLine, 'origin'>>;

export const isLive = (line: AiredLine): line is LiveLine => line.origin !== undefined;
export const isInProgress = (part: ReleasedLine) =>
  isDraft(part) || (part.unfinished === true && !isPunctuated(part));

export const toOrigin = (part: Line, tracker: string) => ({
  tracker,
  line: part.id,
  from: getFirstPlace(part),
  to: findLastPlace([part]),
});

/** A sealed line stays as it aired, and no longer follows the text. */
const seal = (line: LiveLine): LiveLine => ({
  ...line,
  open: undefined,
  origin: { ...line.origin, isSealed: true },
});

/** The last lines, or parts of lines, less the drafts that their writer has given up. */
export function listParts(lines: ReleasedLine[], lang: string): ReleasedLine[] {
  const parts: ReleasedLine[] = [];
  for (const line of lines) if (!(line.open && line.exit)) parts.push(...splitIntoParts(line, lang));
  return parts.slice(-KEPT_LINES / 2);
}

/** Pairs final lines with the parts that have the same words, in order. `lostLines` are those after the last pair. */
function pairByWords(finals: LiveLine[], parts: ReleasedLine[]) {
  const pairs = new Map<AiredLine, ReleasedLine | undefined>();
  const restOfLines = [...finals];
  const restOfParts = [...parts];
  let lostLines: LiveLine[] = [];
  const lineHashes = finals.map(({ said }) => said);
  const partHashes = parts.map(({ text }) => hashText(text));
  for (const { added, removed, count } of diffArrays(lineHashes, partHashes)) {
    const lines = added ? [] : restOfLines.splice(0, count);
    const sameParts = removed ? [] : restOfParts.splice(0, count);
    if (!added) lostLines = removed ? lines : [];
    for (const [index, line] of lines.entries()) pairs.set(line, sameParts[index]);
  }
  return { pairs, lostLines };
}

/** After a crash, a tracker finds its last lines again under other ids and places. Their words give the new origins. */
export function relocateLines(
  all: AiredLine[],
  parts: ReleasedLine[],
  tracker: string,
  clear: string,
): AiredLine[] {
  const isShown = (line: AiredLine): line is LiveLine =>
    isLive(line) && line.clear === clear && !!line.said && !line.isRemoved;
  const finals = all.filter(isShown).filter(({ open }) => !open);
  const { pairs, lostLines } = pairByWords(finals, parts);
  return all.map((line) => {
    if (!isShown(line)) return line;
    const part = pairs.get(line);
    const origin = part && toOrigin(part, tracker);
    if (origin) return sameJson(line.origin, origin) ? line : { ...line, origin };
    // A lost line is sealed, since the tracker may now give its id to another.
    if (lostLines.includes(line)) return { ...seal(line), hasLeft: line.hasLeft || line.isOld };
    if (!line.open || line.origin.tracker === tracker) return line;
    const isFoundAgain = parts.some(({ text }) => hashText(text) === line.said);
    return isFoundAgain ? { ...seal(line), text: '' } : seal(line);
  });
}

const losesItsStart = ({ slides, text }: Line) => slides || text.length > LIMITS.lineLength / 2;
/** The place of a line's first word that is surely whole: the length limit may have cut inside the very first. */
const findFirstWholeWord = (line: Line) => getFirstPlace(line) + (line.slides ? 0 : 1);

/** What leaves a window or a very long line at its start stays as it aired. `rest` is the text after that. */
export function sealSlidParts(
  previous: AiredLine[],
  textLines: ReleasedLine[],
  isOwn: (line: AiredLine) => line is LiveLine,
) {
  const starts = new Map(textLines.filter(losesItsStart).map((line) => [line.id, findFirstWholeWord(line)]));
  if (starts.size === 0) return { lines: previous, rest: textLines };
  const sealedUpTo = new Map<number, number>();
  const lines = previous.map((line) => {
    if (!isOwn(line) || !line.said) return line;
    const { line: id, from, to, isSealed } = line.origin;
    if (!starts.has(id) || (!isSealed && from >= (starts.get(id) ?? 0))) return line;
    sealedUpTo.set(id, Math.max(to, sealedUpTo.get(id) ?? 0));
    return isSealed ? line : seal(line);
  });
  const rest = textLines.flatMap((line) =>
    withoutFirstWords(line, countWordsUpTo(line, sealedUpTo.get(line.id) ?? 0)),
  );
  return { lines, rest };
}
