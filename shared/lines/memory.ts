// What is kept of a tracker across a reload or a restart, and how lines travel from a server.
import * as v from 'valibot';
import type { Line } from './line';
import type { Tracker } from './tracker';

const flag = v.optional(v.literal(true));
const numbers = v.array(v.number());

const lineEntries = {
  id: v.number(),
  text: v.string(),
  at: v.number(),
  open: v.boolean(),
  beganAt: v.number(),
  changedAt: v.number(),
  places: numbers,
  times: numbers,
  unfinished: flag,
  trailsOff: flag,
  slides: flag,
  wasDraft: flag,
  extends: v.optional(v.number()),
};

export const lineSchema: v.GenericSchema<unknown, Line> = v.object(lineEntries);

const truth = v.optional(v.boolean());

/** An earlier release's tracker has neither `departed` nor `lastPlace`. */
const trackerSchema: v.GenericSchema<unknown, Tracker> = v.pipe(
  v.object({
    count: v.number(),
    lastPlace: v.optional(v.number()),
    time: v.number(),
    history: v.nullable(v.array(lineSchema)),
    drafts: v.array(v.object({ ...lineEntries, joinedAs: v.optional(v.string()) })),
    departed: v.optional(
      v.array(
        v.object({ line: lineSchema, since: v.number(), isShown: truth, isOver: truth, wasEmptied: truth }),
      ),
      [],
    ),
    gone: v.array(lineSchema),
    keepsHistory: v.boolean(),
    unjoined: v.array(lineSchema),
  }),
  v.transform((tracker) => ({ ...tracker, lastPlace: tracker.lastPlace ?? tracker.count })),
);

export const trackerMemorySchema = v.object({
  name: v.string(),
  tracker: trackerSchema,
  /** One instant, on the tracker's clock and on the calendar's. Only the second runs while it is away. */
  time: v.number(),
  savedAt: v.number(),
});

export type TrackerMemory = v.InferOutput<typeof trackerMemorySchema>;

/** OBS's pages are no secure context, so they have no `crypto.randomUUID`. */
export const uniqueName = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
