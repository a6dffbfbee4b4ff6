// The aired record of one page in one language: the lines and the cues that were let through, with their times.
import * as v from 'valibot';
import { lastOf } from '../../base/lists';
import type { Corrector } from '../../show/glossary/glossary';
import { hashText } from '../../sources/source';

const flag = v.optional(v.boolean());

/** Where a live line is in its text: the tracker's line, and its first and last place there. */
const originSchema = v.object({
  tracker: v.string(),
  line: v.number(),
  from: v.number(),
  to: v.number(),
  /** Set once these words have left the text. Only a removal can then change the line. */
  isSealed: flag,
});

export const airedLineSchema = v.object({
  id: v.string(),
  /** The text as it aired, through the glossary and the masks. Empty for a draft that its writer has given up. */
  text: v.string(),
  /** A hash of the text before the glossary and the masks, to tell when the words themselves change. */
  said: v.string(),
  /** When the line aired, as `Date.now()`. */
  time: v.number(),
  /** When each word aired, unless all came at once. */
  times: v.optional(v.array(v.number())),
  /** When a cue left the screen. */
  end: v.optional(v.number()),
  /** The id of the last clear before it. The next clear takes it off the phones. */
  clear: v.string(),
  origin: v.optional(originSchema),
  cue: v.optional(v.object({ id: v.string(), n: v.number() })),
  open: flag,
  /** The line was in the text before the record began. Phones show it, and subtitle files leave it out. */
  isOld: flag,
  /** The line has left the phones, and stays in subtitle files. */
  hasLeft: flag,
  isRemoved: flag,
});

export type AiredLine = v.InferOutput<typeof airedLineSchema>;

/** What holds during one update of the record. */
export interface RecordStep {
  now: number;
  /** The id of the last clear. */
  clear: string;
  /** Whether a hide, a message or a cue is over the live text. */
  isCovered: boolean;
  corrector: Corrector;
  newId(): string;
}

/** This many live lines are kept, and as many cues. A text holds fewer, so none of its lines is taken for new. */
export const KEPT_LINES = 600;

export const isOnPhones = (line: AiredLine, clear: string) =>
  line.text !== '' && line.clear === clear && !line.isRemoved && !line.hasLeft;

export const isInSubtitleFiles = ({ text, isRemoved, isOld }: AiredLine) =>
  text !== '' && !isRemoved && !isOld;

/** A line's `text` and `said`, for these words. What was masked when it aired stays masked. */
export function buildWording(known: AiredLine | undefined, words: string, corrected: string) {
  const said = hashText(words);
  const wouldUnmask = (aired: string) =>
    aired.includes('*') && aired.split('').some((sign, at) => sign === '*' && corrected[at] !== '*');
  return { said, text: known?.said === said && wouldUnmask(known.text) ? known.text : corrected };
}

export function withoutOldest(lines: AiredLine[]): AiredLine[] {
  if (lines.length <= KEPT_LINES) return lines;
  const listLast = (kind: 'cue' | 'origin') => lines.filter((line) => line[kind]).slice(-KEPT_LINES);
  const keptLines = new Set([...listLast('cue'), ...listLast('origin')]);
  return keptLines.size < lines.length ? lines.filter((line) => keptLines.has(line)) : lines;
}

export const findLastTime = (lines: AiredLine[]) => lastOf(lines)?.time ?? 0;
