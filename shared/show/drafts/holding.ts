// Runs the stages of this folder in order. A language only goes through them under a pace, with drafts held back,
// or for the aired record.

import { lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import type { Text } from '../../lines/text';
import type { Drafts } from '../../settings/schema';
import { type DraftRelease, releaseDrafts } from './drafts';
import { type KeptLine, startScrollback, withKeptLines, withScrollback } from './kept';
import { mergeExtensions } from './repeats';

/** What these stages let through, and what they remember for the next step. */
export interface Holding extends DraftRelease {
  /** The lines of the files, with those that have left them. */
  keptLines: KeptLine[];
  /** The same lines once extensions are merged, before any word is held back. */
  wholeLines: Line[];
  /** When the last of `lines` last changed; infinite while more words are about to show. */
  shownAt: number;
}

function findShownAt(release: DraftRelease, previous: Holding | undefined, now: number): number {
  if (release.hasWaitingWords) return Number.POSITIVE_INFINITY;
  if (!previous) return Number.NEGATIVE_INFINITY;
  const last = lastOf(release.lines);
  const previousLast = lastOf(previous.lines);
  const hasChanged = last?.id !== previousLast?.id || last?.text !== previousLast?.text;
  return hasChanged ? now : Math.min(now, previous.shownAt);
}

export function advanceHolding(
  previous: Holding | undefined,
  lines: Line[],
  mode: Drafts,
  text: Text,
  now: number,
  scrollback: boolean,
): Holding {
  const keptLines = scrollback
    ? withScrollback(previous?.keptLines ?? startScrollback(text, now), lines, text, now)
    : withKeptLines(previous?.keptLines ?? [], lines, text, now);
  const wholeLines = mode === 'live' ? keptLines : mergeExtensions(keptLines);
  const release = releaseDrafts(wholeLines, mode, text, previous, now);
  return { keptLines, wholeLines, ...release, shownAt: findShownAt(release, previous, now) };
}
