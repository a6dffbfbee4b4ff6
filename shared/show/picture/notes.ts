// What a page notes about a text, so that a reload brings nothing back and shows nothing early.
import * as v from 'valibot';
import { isRecord } from '../../base/json';
import { placedEditSchema } from '../../lines/edit';
import { type Covers, coversSchema, mapCovers, NO_COVERS, pointSchema, reachSchema } from '../../lines/gaps';
import { getFirstPlace } from '../../lines/line';
import { listKnownLines, type Point, START, type Text } from '../../lines/text';
import { anchorSchema } from '../../settings/schema';
import { findAnchorEnd } from '../take-back/find';

const commonFields = {
  tracker: v.string(),
  /** The delay has let through what was written up to this time. */
  horizon: v.number(),
  /** Where the last silence fell. */
  silence: pointSchema,
  /** How far the text had got at the last step. */
  reached: v.optional(reachSchema),
  covers: v.optional(coversSchema, NO_COVERS),
};

const notesSchema = v.object({
  ...commonFields,
  clears: v.object({ ids: v.array(v.string()), point: pointSchema, seen: pointSchema }),
  edits: v.array(placedEditSchema),
});

export type Notes = v.InferOutput<typeof notesSchema>;

/** Notes of version 2 hold their clears as bare places. Their edits are found again from the settings. */
const version2NotesSchema = v.pipe(
  v.object({ ...commonFields, clears: v.array(v.string()), clearedUpTo: v.number(), seen: v.number() }),
  v.transform(({ clears: ids, clearedUpTo, seen, ...notes }): Notes => {
    const toPoint = (place: number) => ({ place, time: notes.horizon });
    return { ...notes, clears: { ids, point: toPoint(clearedUpTo), seen: toPoint(seen) }, edits: [] };
  }),
);

/** Notes of version 1 hold a silence as anchors. */
const version1NotesSchema = v.object({
  last: anchorSchema,
  changedAt: v.number(),
  silence: v.nullable(anchorSchema),
});

function findVersion1Silence(stored: unknown, text: Text, silenceMs: number): Point {
  if (silenceMs === 0 || !v.is(version1NotesSchema, stored)) return START;
  const anchor = Date.now() - stored.changedAt >= silenceMs ? stored.last : stored.silence;
  const found = anchor && findAnchorEnd(anchor, text.lines);
  return found ? { place: found.to, time: performance.now() - text.offset + 1 } : START;
}

/** The stored notes, if they are about this tracker's text; else new ones. */
export function restoreNotes(text: Text, stored: unknown, silenceMs: number): Notes {
  const parsed = v.safeParse(v.union([notesSchema, version2NotesSchema]), stored);
  const notes = parsed.success ? parsed.output : undefined;
  if (notes?.tracker === text.tracker) {
    // A page only remembers its last lines. Older ones get new places, where their edits are found again.
    const ids = new Set(listKnownLines(text).map(({ id }) => id));
    return { ...notes, edits: notes.edits.filter(({ line }) => ids.has(line)) };
  }
  return {
    tracker: text.tracker,
    clears: { ids: [], point: START, seen: START },
    edits: [],
    covers: NO_COVERS,
    horizon: Number.MIN_SAFE_INTEGER,
    silence: findVersion1Silence(stored, text, silenceMs),
  };
}

/** The covers in stored notes, less the gaps that end before this text starts. */
export function findCovers(stored: unknown, text: Text): Covers | undefined {
  const { tracker, covers } = isRecord(stored) ? stored : {};
  if (tracker !== text.tracker || !v.is(coversSchema, covers)) return undefined;
  const first = Math.min(...listKnownLines(text).map(getFirstPlace));
  return mapCovers((output) => ({
    ...covers[output],
    gaps: covers[output].gaps.filter(({ upTo }) => upTo.place >= first),
  }));
}
