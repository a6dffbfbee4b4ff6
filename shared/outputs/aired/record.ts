// The aired record of one page in one language: the lines and the cues that were let through, with their times.
import * as v from 'valibot';
import { lastOf } from '../../base/lists';
import type { Corrector } from '../../show/glossary/glossary';
import { shortName } from '../../sources/source';

const flag = v.optional(v.boolean());

/** Where a live line is in its text. */
const originSchema = v.object({
  tracker: v.string(),
  line: v.number(),
  from: v.number(),
  to: v.number(),
  /** Set once the text has lost it. Only a removal can then change it. */
  isSealed: flag,
});

export const airedLineSchema = v.object({
  id: v.string(),
  /** As it aired, through the glossary and the masks. Empty for a draft that its writer has given up. */
  text: v.string(),
  /** A hash of the text before those, to tell when the words themselves change. */
  said: v.string(),
  /** When it aired, as `Date.now()`; when each word did, unless all came at once; when a cue left. */
  time: v.number(),
  times: v.optional(v.array(v.number())),
  end: v.optional(v.number()),
  /** The id of the last clear before it. The next clear takes it off the phones. */
  clear: v.string(),
  origin: v.optional(originSchema),
  cue: v.optional(v.object({ id: v.string(), n: v.number() })),
  open: flag,
  /** It was in the text before the record followed that. Phones show it, and files leave it out. */
  isOld: flag,
  /** It has left the phones, and stays in the files. */
  hasLeft: flag,
  isRemoved: flag,
});

export type AiredLine = v.InferOutput<typeof airedLineSchema>;

/** What a change of the record goes by. */
export interface Step {
  now: number;
  clear: string;
  /** Whether a hide, a message or a cue is over the live text. */
  isCovered: boolean;
  corrector: Corrector;
  newId(): string;
}

/** Of live lines, and of cues: more than a text holds, so that none of its lines is taken for a new one. */
export const KEPT_LINES = 600;

export const isOnPhones = (line: AiredLine, clear: string) =>
  line.text !== '' && line.clear === clear && !line.isRemoved && !line.hasLeft;

export const isInFiles = ({ text, isRemoved, isOld }: AiredLine) => text !== '' && !isRemoved && !isOld;

/** A line's `text` and `said`, for these words. What was masked when it aired stays masked. */
export function reword(known: AiredLine | undefined, words: string, corrected: string) {
  const said = shortName(words);
  const unmasks = (aired: string) =>
    aired.includes('*') && aired.split('').some((sign, at) => sign === '*' && corrected[at] !== '*');
  return { said, text: known?.said === said && unmasks(known.text) ? known.text : corrected };
}

export function withoutOldest(lines: AiredLine[]): AiredLine[] {
  if (lines.length <= KEPT_LINES) return lines;
  const last = (kind: 'cue' | 'origin') => lines.filter((line) => line[kind]).slice(-KEPT_LINES);
  const kept = new Set([...last('cue'), ...last('origin')]);
  return kept.size < lines.length ? lines.filter((line) => kept.has(line)) : lines;
}

export const findLastTime = (lines: AiredLine[]) => lastOf(lines)?.time ?? 0;
