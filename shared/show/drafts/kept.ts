// Keeps the lines that leave the files, since the audience may not have read them yet.
import { LIMITS } from '../../base/limits';
import { lastOf } from '../../base/lists';
import type { FileKind } from '../../base/pages';
import { countWordsUpTo, findLastPlace, getFirstPlace, type Line, withoutFirstWords } from '../../lines/line';
import type { Text, WriterTraits } from '../../lines/text';
import { findOffsetAfter, isPunctuated, splitWords } from '../../lines/words';

/** A line is kept for longer than the slowest pace takes over a full screen. */
const KEPT_MS = 60_000;

/** When a line left which file, and whether the current file then held a draft. */
interface Exit {
  at: number;
  file: FileKind;
  wasReplaced: boolean;
}

export interface KeptLine extends Line {
  /** Set once the line is in no file. If it is still `open`, it is a draft that its writer gave up. */
  exit?: Exit;
}

/** A window's line, with the words that have slid out of it: `a b c` and then `b c d` make `a b c d`. */
function withSlidWords(previous: Line | undefined, line: Line): Line {
  const count = previous && line.slides ? countWordsUpTo(previous, getFirstPlace(line) - 1) : 0;
  if (!previous || count === 0) return line;
  const start = previous.text.slice(0, findOffsetAfter(previous.text, count));
  const text = `${start}${count === previous.places.length ? ' ' : ''}${line.text}`;
  const whole = {
    ...line,
    text,
    places: [...previous.places.slice(0, count), ...line.places],
    times: [...previous.times.slice(0, count), ...line.times],
  };
  const excess = text.length - LIMITS.lineLength;
  if (excess <= 0) return whole;
  return withoutFirstWords(whole, splitWords(text.slice(0, excess)).length)[0] ?? whole;
}

const overlaps = (a: Line, b: Line) =>
  getFirstPlace(a) <= findLastPlace([b]) && getFirstPlace(b) <= findLastPlace([a]);

/** `lines`, with what `keep` returns for each previous line that they lack, after the last line that was above it. */
function insertMissing(previous: KeptLine[], lines: Line[], keep: (line: KeptLine) => KeptLine[]) {
  const indexes = new Map(lines.map(({ id }, index) => [id, index]));
  const all: KeptLine[] = [];
  let nextIndex = 0;
  for (const line of previous) {
    const index = indexes.get(line.id);
    if (index === undefined) all.push(...keep(line));
    else while (nextIndex <= index) all.push(lines[nextIndex++] as Line);
  }
  return [...all, ...lines.slice(nextIndex)];
}

/** The files' lines, with those of `previous` that have left them, each where it was. */
export function withKeptLines(
  previous: KeptLine[],
  lines: Line[],
  writer: WriterTraits,
  now: number,
  keptMs = KEPT_MS,
): KeptLine[] {
  const { keepsHistory, namesDrafts = false } = writer;
  const previousById = new Map(previous.map((line) => [line.id, line]));
  const drafts = lines.filter(({ open }) => open);
  const lastFinal = lastOf(lines.filter(({ open }) => !open));
  const historyGrew = lastFinal !== undefined && previousById.get(lastFinal.id)?.open !== false;

  const wasAbove = (a: Line, b: Line) => previous.findIndex(({ id }) => id === a.id) < previous.indexOf(b);

  /** After a crash, a server finds its last lines again, under other ids. */
  const isFoundAgain = (line: KeptLine) =>
    !line.exit &&
    lines.some(({ id, at, text }) => at === line.at && text === line.text && !previousById.has(id));

  /** Whether what was in the current file is now part of another line: it was merged, reworded or made final. */
  function livesOn(line: KeptLine, exit: Exit): boolean {
    if (keepsHistory) return historyGrew || exit.wasReplaced || drafts.some((each) => overlaps(each, line));
    return !line.exit && drafts.some((each) => previousById.has(each.id) && wasAbove(each, line));
  }

  function keep(line: KeptLine): KeptLine[] {
    const exit = line.exit ?? {
      at: now,
      file: line.open ? 'current' : 'history',
      wasReplaced: drafts.length > 0,
    };
    if (now - exit.at > keptMs || isFoundAgain(line)) return [];
    if (exit.file === 'history') return [line.exit ? line : { ...line, exit }];
    if (livesOn(line, exit)) return [];
    const wasDraft = keepsHistory || (namesDrafts && !isPunctuated(line));
    return [{ ...line, exit, open: line.open && wasDraft }];
  }

  const wholeLines = keepsHistory
    ? lines
    : lines.map((line) => withSlidWords(previousById.get(line.id), line));
  return insertMissing(previous, wholeLines, keep).slice(-2 * LIMITS.keptLines);
}

/**
 * Keeps lines with no time limit, for as long as they are among the last, which may still be edited. A line that
 * left the history from below its first line was deleted by a person, and is not kept.
 */
export function withScrollback(
  previous: KeptLine[],
  lines: Line[],
  writer: WriterTraits,
  now: number,
): KeptLine[] {
  const all = withKeptLines(previous, lines, writer, now, Number.POSITIVE_INFINITY);
  const historyStart = all.findIndex(({ exit, open }) => !exit && !open);
  return all
    .filter(({ exit }, index) => exit?.file !== 'history' || index < historyStart)
    .slice(-LIMITS.keptLines);
}

/** A scrollback starts with the lines that had already left the files, less the drafts that were given up. */
export const startScrollback = ({ gone, keepsHistory }: Text, now: number): KeptLine[] =>
  gone
    .filter(({ changedAt, open, trailsOff }) => changedAt <= now && !(open && (keepsHistory || trailsOff)))
    .map((line) => ({
      ...line,
      open: false,
      exit: { at: line.changedAt, file: keepsHistory ? 'history' : 'current', wasReplaced: false },
    }));

/** Puts in front of the kept lines the older ones that have left the files and that the text remembers. */
export function withOlderLines(keptLines: Line[], { gone }: Text): Line[] {
  const first = keptLines[0]?.places[0] ?? Number.POSITIVE_INFINITY;
  return [...gone.filter((line) => findLastPlace([line]) < first), ...keptLines];
}
