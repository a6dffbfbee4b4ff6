// What a tracker knows of the lines that may still become final, in the current file or just out of it.
import { lastOf } from '../base/lists';
import { align, linesUp } from './compare';
import { type Counter, firstPlaceOf, type Line, withNewId, withoutFirst } from './line';
import { isPunctuated, keysOf } from './words';

/** A website is read once a second, so what it showed for "a second" may have been there a little less or more. */
export const ABOUT_A_SECOND = { least: 900, most: 1100 };
/** A writer changes its two files within this time of each other. */
export const JOIN_MS = 250;
/** A draft that has not changed for this long is over: other words in its place are another line. */
export const STILL_MS = 3000;
/**
 * How long a draft that has left its file may still get its final, and how long it shows meanwhile. With the
 * 200 ms that it takes to believe that a file is empty, that is 1.5 s.
 */
export const DEPARTED = { keptMs: 10_000, shownMs: 1300 };
/** Fewer words may well be said twice, so they are not taken for the same ones. */
export const TELLING_WORDS = 3;
/** A writer that ends so many lines in a row without writing its history keeps none. */
export const UNJOINED_LINES = 3;

export interface Draft extends Line {
  /** The final text, if this draft has joined the history and its file still holds it. It does not show. */
  joinedAs?: string;
}

/** A draft that has left the current file without joining the history. */
export interface Departed {
  line: Line;
  since: number;
  /** Set while it waits on screen for its final. */
  isShown?: boolean;
  /** Set if it was over, or is only the end of a draft. No final is due for it, but its words may come back. */
  isOver?: boolean;
  /** Set once the file has been emptied: the same words in it are then a new line. */
  wasEmptied?: boolean;
}

export interface Drafts {
  /** The current file's lines. */
  drafts: Draft[];
  departed: Departed[];
  /** The last lines that have left the files. Those that left the current one are still marked `open`. */
  gone: Line[];
  keepsHistory: boolean;
  /** The last lines that looked finished, and have left the current file since the history last grew. */
  unjoined: Line[];
}

export const isOpen = ({ joinedAs }: Draft) => joinedAs === undefined;

/** Whether a draft has joined by its order alone. Its words may yet show that it had not. */
export const isDoubtful = ({ text, joinedAs = text }: Draft) => !linesUp(keysOf(text), keysOf(joinedAs));

export const inPlaceOrder = (lines: Line[]) => [...lines].sort((a, b) => firstPlaceOf(a) - firstPlaceOf(b));

/** Whether a line had been left alone, as a finished one is, by the time `now`. */
export const looksFinished = (line: Line, now: number) =>
  now - line.changedAt >= (isPunctuated(line) ? ABOUT_A_SECOND.least : STILL_MS);

/** Whether a line, or a part of it, is among these sources. */
export const isAmong = (line: Line, sources: Line[]) => sources.some(({ id }) => id === line.id);

/** The end that each draft has lost on its way into these lines, where it is long enough to be recognised. */
export function findLostEndings(drafts: Line[], lines: Line[], counter: Counter): Departed[] {
  const keys = lines.flatMap(({ text }) => keysOf(text));
  const taken = new Set(lines.flatMap(({ places }) => places));
  return drafts.flatMap((draft) => {
    const kept = (lastOf(align(keysOf(draft.text), keys))?.[0] ?? -1) + 1;
    const isLost =
      kept > 0 && draft.places.length - kept >= TELLING_WORDS && !taken.has(lastOf(draft.places) ?? 0);
    const endings = isLost ? withoutFirst(draft, kept) : [];
    return endings.map((line) => ({ line: withNewId(line, counter), since: counter.now, isOver: true }));
  });
}
