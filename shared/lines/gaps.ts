// What was said while the live text was covered, among one tracker's places. `show/timing/covers.ts` has the rule.
import * as v from 'valibot';

export const pointSchema = v.object({ place: v.number(), time: v.number() });

/** The lines begun after the place `after` stay off the air, as far as `upTo`. */
const gapSchema = v.object({ after: v.number(), upTo: pointSchema });

/** The last place that has been written, and the last that the delay has let through. */
export const reachSchema = v.object({ written: v.number(), released: v.number() });

const coverSchema = v.object({
  /** Set while the text is covered: how far it had got when the cover began. */
  since: v.optional(reachSchema),
  gaps: v.array(gapSchema),
});

/** Each output has its own cover: after a hide, the picture shows its last lines and the aired record does not. */
export const coversSchema = v.object({ picture: coverSchema, record: coverSchema });

export type Gap = v.InferOutput<typeof gapSchema>;
export type Reach = v.InferOutput<typeof reachSchema>;
export type Cover = v.InferOutput<typeof coverSchema>;
export type Covers = v.InferOutput<typeof coversSchema>;
export type Output = keyof Covers;

export const NO_COVERS: Covers = { picture: { gaps: [] }, record: { gaps: [] } };

export const mapCovers = (change: (output: Output) => Cover): Covers => ({
  picture: change('picture'),
  record: change('record'),
});
