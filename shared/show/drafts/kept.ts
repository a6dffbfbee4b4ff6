// Keeps what leaves the files, for a show that may not have let it be read yet.
import { LIMITS } from '../../base/limits';
import { lastOf } from '../../base/lists';
import type { FileKind } from '../../base/pages';
import { countUpTo, type Line, lastPlaceOf, withoutFirst } from '../../lines/line';
import type { Text, WriterTraits } from '../../lines/text';
import { isPunctuated, offsetAfter, wordsOf } from '../../lines/words';

/** Longer than the slowest pace keeps a full screen. */
const KEPT_MS = 60_000;

export interface KeptLine extends Line {
  /** Set once it is in no file. If it is still `open`, it is a draft that its writer gave up. */
  left?: { at: number; file: FileKind; replaced: boolean };
}

/** A window's line, with the words that have slid out of it. */
function withSlidWords(before: Line | undefined, line: Line): Line {
  const count = before && line.slides ? countUpTo(before, (line.places[0] ?? 0) - 1) : 0;
  if (!before || count === 0) return line;
  const start = before.text.slice(0, offsetAfter(before.text, count));
  const text = `${start}${count === before.places.length ? ' ' : ''}${line.text}`;
  const whole = {
    ...line,
    text,
    places: [...before.places.slice(0, count), ...line.places],
    times: [...before.times.slice(0, count), ...line.times],
  };
  const excess = text.length - LIMITS.lineLength;
  return (excess > 0 && withoutFirst(whole, wordsOf(text.slice(0, excess)).length)[0]) || whole;
}

const overlaps = (a: Line, b: Line) =>
  (a.places[0] ?? 0) <= lastPlaceOf([b]) && (b.places[0] ?? 0) <= lastPlaceOf([a]);

/** The files' lines, with those of `before` that have left them, each where it was. */
export function withKept(
  before: KeptLine[],
  lines: Line[],
  writer: WriterTraits,
  now: number,
  keptMs = KEPT_MS,
): KeptLine[] {
  const { keepsHistory, namesDrafts = false } = writer;
  const former = new Map(before.map((line) => [line.id, line]));
  const indexes = new Map(lines.map(({ id }, index) => [id, index]));
  const drafts = lines.filter(({ open }) => open);
  const lastFinal = lastOf(lines.filter(({ open }) => !open));
  const historyGrew = lastFinal !== undefined && former.get(lastFinal.id)?.open !== false;

  const isAbove = (a: Line, b: Line) => before.findIndex(({ id }) => id === a.id) < before.indexOf(b);

  function kept(line: KeptLine): KeptLine | undefined {
    const { left = { at: now, file: line.open ? 'current' : 'history', replaced: drafts.length > 0 } } = line;
    // After a crash, a server finds its last lines again, under other ids.
    const isFoundAgain =
      !line.left && lines.some(({ id, at, text }) => at === line.at && text === line.text && !former.has(id));
    if (now - left.at > keptMs || isFoundAgain) return undefined;
    if (left.file === 'history') return line.left ? line : { ...line, left };
    // What was in the current file lives on in another line, if it was merged, reworded or made final.
    const livesOn = keepsHistory
      ? historyGrew || left.replaced || drafts.some((each) => overlaps(each, line))
      : !line.left && drafts.some((each) => former.has(each.id) && isAbove(each, line));
    const wasDraft = keepsHistory || (namesDrafts && !isPunctuated(line));
    return livesOn ? undefined : { ...line, left, open: line.open && wasDraft };
  }

  const present = lines.map((line) => (keepsHistory ? line : withSlidWords(former.get(line.id), line)));
  // Each line that has left goes after the last one that was above it.
  const all: KeptLine[] = [];
  let taken = 0;
  for (const line of before) {
    const index = indexes.get(line.id);
    const stays = index === undefined && kept(line);
    if (stays) all.push(stays);
    for (; index !== undefined && taken <= index; taken++) all.push(present[taken] as Line);
  }
  all.push(...present.slice(taken));
  return all.slice(-2 * LIMITS.keptLines);
}

/** The same for as long as they are among the last, which may still be edited. A line that a person deleted from the history goes. */
export function withScrollback(
  before: KeptLine[],
  lines: Line[],
  writer: WriterTraits,
  now: number,
): KeptLine[] {
  const all = withKept(before, lines, writer, now, Number.POSITIVE_INFINITY);
  const top = all.findIndex(({ left, open }) => !left && !open);
  return all.filter(({ left }, index) => left?.file !== 'history' || index < top).slice(-LIMITS.keptLines);
}

/** What a scrollback starts with: the lines that had left the files before anyone was reading. */
export const goneBy = ({ gone, keepsHistory }: Text, now: number): KeptLine[] =>
  gone
    .filter(({ changedAt, open, trailsOff }) => changedAt <= now && !(open && (keepsHistory || trailsOff)))
    .map((line) => ({
      ...line,
      open: false,
      left: { at: line.changedAt, file: keepsHistory ? 'history' : 'current', replaced: false },
    }));

/** The lines, after those that left the files before any of them was kept. */
export function afterGone(kept: Line[], { gone }: Text): Line[] {
  const first = kept[0]?.places[0] ?? Number.POSITIVE_INFINITY;
  return [...gone.filter((line) => lastPlaceOf([line]) < first), ...kept];
}
