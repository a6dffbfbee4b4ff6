// An edit once its anchor has been found in a text. `show/take-back/` finds it and applies it.
import * as v from 'valibot';

/** An edit among one tracker's places: it was made on the words `said`, from the place `from` up to `to`. */
export const placedEditSchema = v.object({
  id: v.string(),
  /** The retyped text. It is empty for a removal, and `null` once the line is put back. */
  text: v.nullable(v.string()),
  /** The id of the line where the words start. */
  line: v.number(),
  from: v.number(),
  to: v.number(),
  said: v.string(),
  /** When its line had last changed, if it was found as the operator saw it. */
  changedAt: v.optional(v.number()),
  /**
   * How far past `to` a removal goes: to the end of its sentence. If the sentence has no end, `sentence` takes the
   * rest of the line and `near` takes 20 more words. Without this, the edit stops at `to`.
   */
  reach: v.optional(v.picklist(['sentence', 'near'])),
});

export type PlacedEdit = v.InferOutput<typeof placedEditSchema>;
