// What a page notes about a text, so that a reload brings nothing back and shows nothing early.
import * as v from 'valibot';
import { isRecord } from '../../base/json';
import { placedEditSchema } from '../../lines/edit';
import { type Covers, coversSchema, mapCovers, NO_COVERS, pointSchema, reachSchema } from '../../lines/gaps';
import { firstPlaceOf } from '../../lines/line';
import { knownLines, type Point, START, type Text } from '../../lines/text';
import { anchorSchema } from '../../settings/schema';
import { findEnd } from '../take-back/find';

const common = {
  tracker: v.string(),
  horizon: v.number(),
  /** Where the last silence fell. */
  silence: pointSchema,
  reached: v.optional(reachSchema),
  covers: v.optional(coversSchema, NO_COVERS),
};

const notesSchema = v.object({
  ...common,
  clears: v.object({ ids: v.array(v.string()), point: pointSchema, seen: pointSchema }),
  edits: v.array(placedEditSchema),
});

export type Notes = v.InferOutput<typeof notesSchema>;

/** The second release kept its clears as bare places. Its edits are found again from the settings. */
const formerNotesSchema = v.pipe(
  v.object({ ...common, clears: v.array(v.string()), clearedUpTo: v.number(), seen: v.number() }),
  v.transform(({ clears: ids, clearedUpTo, seen, ...notes }): Notes => {
    const at = (place: number) => ({ place, time: notes.horizon });
    return { ...notes, clears: { ids, point: at(clearedUpTo), seen: at(seen) }, edits: [] };
  }),
);

/** The first release kept a silence as anchors. */
const version1NotesSchema = v.object({
  last: anchorSchema,
  changedAt: v.number(),
  silence: v.nullable(anchorSchema),
});

function findVersion1Silence(stored: unknown, text: Text, silenceMs: number): Point {
  if (silenceMs === 0 || !v.is(version1NotesSchema, stored)) return START;
  const anchor = Date.now() - stored.changedAt >= silenceMs ? stored.last : stored.silence;
  const found = anchor && findEnd(anchor, text.lines);
  return found ? { place: found.to, time: performance.now() - text.offset + 1 } : START;
}

/** The notes that were kept about this tracker's text, else new ones. */
export function notesFor(text: Text, kept: unknown, silenceMs: number): Notes {
  const parsed = v.safeParse(v.union([notesSchema, formerNotesSchema]), kept);
  const notes = parsed.success ? parsed.output : undefined;
  if (notes?.tracker === text.tracker) {
    // A page only remembers its last lines. Older ones get new places, where their edits are found again.
    const ids = new Set(knownLines(text).map(({ id }) => id));
    return { ...notes, edits: notes.edits.filter(({ line }) => ids.has(line)) };
  }
  return {
    tracker: text.tracker,
    clears: { ids: [], point: START, seen: START },
    edits: [],
    covers: NO_COVERS,
    horizon: Number.MIN_SAFE_INTEGER,
    silence: findVersion1Silence(kept, text, silenceMs),
  };
}

/** The covers in notes that were kept, as far as they touch this text. */
export function findCovers(kept: unknown, text: Text): Covers | undefined {
  const { tracker, covers } = isRecord(kept) ? kept : {};
  if (tracker !== text.tracker || !v.is(coversSchema, covers)) return undefined;
  const first = Math.min(...knownLines(text).map(firstPlaceOf));
  return mapCovers((output) => ({
    ...covers[output],
    gaps: covers[output].gaps.filter(({ upTo }) => upTo.place >= first),
  }));
}
