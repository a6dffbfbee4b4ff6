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
  /** One instant, on the tracker's clock and on the calendar's. Only the second runs while it is away. */
  time: v.number(),
  savedAt: v.number(),
});

export type TrackerMemory = v.InferOutput<typeof trackerMemorySchema>;
