// What is kept of a tracker across a reload or a restart.
import * as v from 'valibot';
import { trackerSchema } from './state';

export const trackerMemorySchema = v.object({
  name: v.string(),
  // An earlier release's tracker has no `lastPlace`.
  tracker: v.pipe(
    trackerSchema,
    v.transform((tracker) => ({ ...tracker, lastPlace: tracker.lastPlace || tracker.count })),
  ),
  /** When it was saved: `time` on the tracker's clock, and `savedAt` on the calendar's, which runs on meanwhile. */
  time: v.number(),
  savedAt: v.number(),
});

export type TrackerMemory = v.InferOutput<typeof trackerMemorySchema>;
