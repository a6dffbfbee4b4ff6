// Which part of its text each live line of the record stands for, as that text slides on or is found again.
import { diffArrays } from 'diff';
import { sameJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { countUpTo, firstPlaceOf, type Line, lastPlaceOf, withoutFirst } from '../../lines/line';
import { isPunctuated } from '../../lines/words';
import { isDraft, type Passing } from '../../show/drafts/drafts';
import { splitIntoParts } from '../../show/take-back/parts';
import { shortName } from '../../sources/source';
import { type AiredLine, KEPT_LINES } from './record';

export type Live = AiredLine & Required<Pick<AiredLine, 'origin'>>;

export const isLive = (line: AiredLine): line is Live => line.origin !== undefined;
export const isOpen = (part: Passing) => isDraft(part) || (part.unfinished === true && !isPunctuated(part));

export const locate = (part: Line, tracker: string) => ({
  tracker,
  line: part.id,
  from: firstPlaceOf(part),
  to: lastPlaceOf([part]),
});

const seal = (line: Live): Live => ({ ...line, open: undefined, origin: { ...line.origin, isSealed: true } });

/** The last lines, or parts of lines, less the drafts that their writer has given up. */
export function listParts(lines: Passing[], lang: string): Passing[] {
  const parts: Passing[] = [];
  for (const line of lines) if (!(line.open && line.left)) parts.push(...splitIntoParts(line, lang));
  return parts.slice(-KEPT_LINES / 2);
}

/** The final lines that have a part with the same words, in the same order, and those after the last of them. */
function pairByWords(finals: Live[], parts: Passing[]) {
  const pairs = new Map<AiredLine, Passing | undefined>();
  const left = { lines: [...finals], parts: [...parts] };
  let lost: Live[] = [];
  const before = finals.map(({ said }) => said);
  const after = parts.map(({ text }) => shortName(text));
  for (const { added, removed, count } of diffArrays(before, after)) {
    const lines = added ? [] : left.lines.splice(0, count);
    const found = removed ? [] : left.parts.splice(0, count);
    if (!added) lost = removed ? lines : [];
    for (const [index, line] of lines.entries()) pairs.set(line, found[index]);
  }
  return { pairs, lost };
}

/** After a crash, a tracker finds its last lines again under other ids and places. Here, their words tell them. */
export function findAgain(all: AiredLine[], parts: Passing[], tracker: string, clear: string): AiredLine[] {
  const isShown = (line: AiredLine): line is Live =>
    isLive(line) && line.clear === clear && !!line.said && !line.isRemoved;
  const finals = all.filter(isShown).filter(({ open }) => !open);
  const { pairs, lost } = pairByWords(finals, parts);
  return all.map((line) => {
    if (!isShown(line)) return line;
    const part = pairs.get(line);
    if (part)
      return sameJson(line.origin, locate(part, tracker)) ? line : { ...line, origin: locate(part, tracker) };
    // These may have had ids that the tracker now gives to others.
    if (lost.includes(line)) return { ...seal(line), hasLeft: line.hasLeft || line.isOld };
    if (!line.open || line.origin.tracker === tracker) return line;
    const isFoundAgain = parts.some(({ text }) => shortName(text) === line.said);
    return isFoundAgain ? { ...seal(line), text: '' } : seal(line);
  });
}

const losesItsStart = ({ slides, text }: Line) => slides || text.length > LIMITS.lineLength / 2;
/** The length limit may cut inside a word. */
const findWholeStart = (line: Line) => firstPlaceOf(line) + (line.slides ? 0 : 1);

/** What leaves a window or a very long line at its start stays as it aired. `rest` is the text that comes after. */
export function followWindows(
  before: AiredLine[],
  text: Passing[],
  isOwn: (line: AiredLine) => line is Live,
) {
  const starts = new Map(text.filter(losesItsStart).map((line) => [line.id, findWholeStart(line)]));
  if (starts.size === 0) return { lines: before, rest: text };
  const sealedUpTo = new Map<number, number>();
  const lines = before.map((line) => {
    if (!isOwn(line) || !line.said) return line;
    const { line: id, from, to, isSealed } = line.origin;
    if (!starts.has(id) || (!isSealed && from >= (starts.get(id) ?? 0))) return line;
    sealedUpTo.set(id, Math.max(to, sealedUpTo.get(id) ?? 0));
    return isSealed ? line : seal(line);
  });
  const rest = text.flatMap((line) => withoutFirst(line, countUpTo(line, sealedUpTo.get(line.id) ?? 0)));
  return { lines, rest };
}
