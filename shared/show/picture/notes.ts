// What a page notes about a text, so that a reload brings nothing back and shows nothing early.
import * as v from 'valibot';
import type { Text } from '../../lines/text';
import { markSchema } from '../../settings/schema';
import { locate } from '../clear/mark';
import { placementSchema } from '../edits/placing';
import { START } from '../timing/silence';

const notesSchema = v.object({
  tracker: v.string(),
  /** The last clears that have been placed: a page may load with settings that are a little old. */
  clears: v.array(v.string()),
  clearedUpTo: v.number(),
  /** The last place that was known. */
  seen: v.number(),
  horizon: v.number(),
  /** Where the last silence fell. */
  silence: v.object({ place: v.number(), time: v.number() }),
  edits: v.optional(v.array(placementSchema)),
});

export type Notes = v.InferOutput<typeof notesSchema>;

/** Version 1 kept a silence as marks. */
const formerSchema = v.object({ last: markSchema, changedAt: v.number(), silence: v.nullable(markSchema) });

function formerSilence(stored: unknown, text: Text, silenceMs: number): Notes['silence'] {
  if (silenceMs === 0 || !v.is(formerSchema, stored)) return START;
  const mark = Date.now() - stored.changedAt >= silenceMs ? stored.last : stored.silence;
  const place = mark && locate(mark, text);
  return place ? { place, time: performance.now() - text.offset + 1 } : START;
}

/** The notes that were kept about this tracker's text, else new ones. */
export function notesFor(text: Text, kept: unknown, former: () => unknown, silenceMs: number): Notes {
  if (v.is(notesSchema, kept) && kept.tracker === text.tracker) return kept;
  return {
    tracker: text.tracker,
    clears: [],
    clearedUpTo: 0,
    seen: 0,
    horizon: Number.MIN_SAFE_INTEGER,
    silence: kept === undefined ? formerSilence(former(), text, silenceMs) : START,
  };
}
