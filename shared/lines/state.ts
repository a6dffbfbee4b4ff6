// What a tracker knows, above all of the lines that may still become final, in the current file or just out of it.
import * as v from 'valibot';
import { mostlyIn } from './compare';
import { firstPlaceOf, flag, type Line, lineSchema, type Said } from './line';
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

const draftSchema = v.object({
  ...lineSchema.entries,
  /** The final text, if this draft has joined the history and its file still holds it. It does not show. */
  joinedAs: v.optional(v.string()),
  joinedAt: v.optional(v.number()),
});

/** A draft that has left the current file without joining the history. */
const departedSchema = v.object({
  line: lineSchema,
  since: v.number(),
  /** Set while it waits on screen for its final. */
  isShown: flag,
  /** Set if it was over, or is only what a draft has lost. No final is due for it, but its words may come back. */
  isOver: flag,
  /** Set once the file has been emptied: the same words in it are then a new line. */
  wasEmptied: flag,
});

export const trackerSchema = v.object({
  /** Where the next ids and places start. */
  count: v.number(),
  /** The highest place that a word has had. */
  lastPlace: v.optional(v.number(), 0),
  /** When it last made a step. */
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

/** A copy of the tracker, which the parts of one step change in turn. Its lists are replaced, never altered. */
export interface Tracking extends Tracker {
  said: Said[];
  /** Set if the writer has said what this write is, as `POST /text` does. */
  isDeclared?: boolean;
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
