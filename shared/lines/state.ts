// A tracker's state, and the times that its rules go by. The state is stored, so its fields keep their names.
import * as v from 'valibot';
import { isMostlyIn } from './compare';
import { getFirstPlace, type Line, lineSchema, optionalFlag, type SaidPart } from './line';
import { isPunctuated, listWordKeys } from './words';

/** A website is read once a second, so what it showed for "a second" may have been there a little less or more. */
export const ABOUT_A_SECOND = { least: 900, most: 1100 };
/** A writer changes its two files within this time of each other. */
export const JOIN_MS = 250;
/** A draft that has not changed for this long is over: other words in its place are another line. */
export const STILL_MS = 3000;
/**
 * How long a draft that has left its file may still get its final, and how long it shows meanwhile. It takes
 * 200 ms to believe that a file is empty, so the draft stays on screen for 1.5 s in all.
 */
export const DEPARTED = { keptMs: 10_000, shownMs: 1300 };
/** A writer that finishes this many lines in a row, with none joining the history, is taken to keep no history. */
export const UNJOINED_LINES = 3;

const draftSchema = v.object({
  ...lineSchema.entries,
  /** The final's text, if this draft has joined the history but is still in its file. Such a draft is hidden. */
  joinedAs: v.optional(v.string()),
  /** When it joined. A draft that « Nouvelle séance » has ended has no such time. */
  joinedAt: v.optional(v.number()),
});

/** A draft that has left the current file without joining the history. */
const departedSchema = v.object({
  line: lineSchema,
  since: v.number(),
  /** Set while it waits on screen for its final. */
  isShown: optionalFlag,
  /** Set if it was over, or is only words that a draft has lost. No final is due for it, but its words may come back. */
  isOver: optionalFlag,
  /** Set once the file has been emptied: the same words in it are then a new line. */
  wasEmptied: optionalFlag,
});

export const trackerSchema = v.object({
  /** Where the next ids and places start. */
  count: v.number(),
  /** The highest place that a word has had. */
  lastPlace: v.optional(v.number(), 0),
  /** The time of the last snapshot. */
  time: v.number(),
  /** The history's last lines; `null` until it has been read. */
  history: v.nullable(v.array(lineSchema)),
  /** The current file's lines. */
  drafts: v.array(draftSchema),
  departed: v.optional(v.array(departedSchema), []),
  /** The last lines that have left the files. Those that left the current one are `open`, until the history grows. */
  gone: v.array(lineSchema),
  keepsHistory: v.boolean(),
  /** The last lines that looked finished, and have left the current file since the history last grew. */
  unjoined: v.array(lineSchema),
});

export type Draft = v.InferOutput<typeof draftSchema>;
export type Departed = v.InferOutput<typeof departedSchema>;
export type Tracker = v.InferOutput<typeof trackerSchema>;

/**
 * The working copy of a tracker during one step, that is, one read of the files. Functions take it as `step`.
 * They assign to its fields, but never alter its lists.
 */
export interface WorkingTracker extends Tracker {
  /** What this step has for the transcript. */
  said: SaidPart[];
  /** Set if the writer has said what this write is, as `POST /text` does. */
  isDeclared?: boolean;
}

export const isUnjoined = ({ joinedAs }: Draft) => joinedAs === undefined;

/** Whether a draft may have joined the wrong final: one that lacks most of its words, with no figures to explain it. */
export const isDoubtfulJoin = ({ text, joinedAs = text }: Draft) =>
  !/\d/.test(joinedAs) && !isMostlyIn(listWordKeys(text), listWordKeys(joinedAs));

export const sortByPlace = (lines: Line[]) => [...lines].sort((a, b) => getFirstPlace(a) - getFirstPlace(b));

/** Whether a line has stood unchanged for as long as a finished one does: a second if it is punctuated, else 3 s. */
export const looksFinished = (line: Line, now: number) =>
  now - line.changedAt >= (isPunctuated(line) ? ABOUT_A_SECOND.least : STILL_MS);

/** Whether a line, or a part of it, is among these. */
export const isAmong = (line: Line, others: Line[]) => others.some(({ id }) => id === line.id);
