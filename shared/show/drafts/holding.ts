// The stages that a pace or held-back drafts add to a language's way, with what they remember.

import { lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import type { Text } from '../../lines/text';
import type { Drafts } from '../../settings/schema';
import { type Settled, settled } from './drafts';
import { goneBy, type KeptLine, withKept, withScrollback } from './kept';
import { withExtensions } from './repeats';

export interface Holding extends Settled {
  kept: KeptLine[];
  /** The kept lines, drafts and all. */
  whole: Line[];
  /** When the end of its lines was let through; infinite while more is about to be. */
  shownAt: number;
}

export function held(
  before: Holding | undefined,
  lines: Line[],
  mode: Drafts,
  text: Text,
  now: number,
  scrollback = false,
): Holding {
  const kept = scrollback
    ? withScrollback(before?.kept ?? goneBy(text, now), lines, text, now)
    : withKept(before?.kept ?? [], lines, text, now);
  const whole = mode === 'live' ? kept : withExtensions(kept);
  const passing = settled(whole, mode, text, before, now);
  const [end, formerEnd] = [lastOf(passing.lines), lastOf(before?.lines ?? [])];
  const changed = before && (end?.id !== formerEnd?.id || end?.text !== formerEnd?.text);
  const shownAt = changed ? now : Math.min(now, before?.shownAt ?? Number.NEGATIVE_INFINITY);
  return { kept, whole, ...passing, shownAt: passing.waits ? Number.POSITIVE_INFINITY : shownAt };
}
