// What a tracker knows of the lines that may still become final, in the current file or just out of it.
import { mostlyIn } from './compare';
import { firstPlaceOf, type Line } from './line';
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
/** A writer that ends so many lines in a row without writing its history keeps none. */
export const UNJOINED_LINES = 3;

export interface Draft extends Line {
  /** The final text, if this draft has joined the history and its file still holds it. It does not show. */
  joinedAs?: string;
  joinedAt?: number;
}

/** A draft that has left the current file without joining the history. */
export interface Departed {
  line: Line;
  since: number;
  /** Set while it waits on screen for its final. */
  isShown?: boolean;
  /** Set if it was over, or is only what a draft has lost. No final is due for it, but its words may come back. */
  isOver?: boolean;
  /** Set once the file has been emptied: the same words in it are then a new line. */
  wasEmptied?: boolean;
}

export interface Drafts {
  /** The current file's lines. */
  drafts: Draft[];
  departed: Departed[];
  /** The last lines that have left the files. Those that left the current one are `open`, until the history grows. */
  gone: Line[];
  keepsHistory: boolean;
  /** The last lines that looked finished, and have left the current file since the history last grew. */
  unjoined: Line[];
}

export const isUnjoined = ({ joinedAs }: Draft) => joinedAs === undefined;

/** Whether a draft has joined a final that lacks most of its words, and has no figures to explain it. */
export const isDoubtful = ({ text, joinedAs = text }: Draft) =>
  !/\d/.test(joinedAs) && !mostlyIn(keysOf(text), keysOf(joinedAs));

export const inPlaceOrder = (lines: Line[]) => [...lines].sort((a, b) => firstPlaceOf(a) - firstPlaceOf(b));

/** Whether a line had been left alone, as a finished one is, by the time `now`. */
export const looksFinished = (line: Line, now: number) =>
  now - line.changedAt >= (isPunctuated(line) ? ABOUT_A_SECOND.least : STILL_MS);

/** Whether a line, or a part of it, is among these origins. */
export const isAmong = (line: Line, origins: Line[]) => origins.some(({ id }) => id === line.id);
