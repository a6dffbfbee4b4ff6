import * as v from 'valibot';

/** An edit among one tracker's places: it was made on the words `said`, from the place `from` up to `to`. */
export const placedEditSchema = v.object({
  id: v.string(),
  /** Empty for a removal, and `null` once the line is put back. */
  text: v.nullable(v.string()),
  line: v.number(),
  from: v.number(),
  to: v.number(),
  said: v.string(),
  /** When its line had last changed, if it was found as the operator saw it. */
  changedAt: v.optional(v.number()),
  /** A removal goes to the end of its `sentence`, or `near` it: 20 words on at most. Without this, it stops at `to`. */
  reach: v.optional(v.picklist(['sentence', 'near'])),
});

export type PlacedEdit = v.InferOutput<typeof placedEditSchema>;
