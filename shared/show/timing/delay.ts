// Plays the text again, later. All times are on the tracker's clock.

import { lastOf } from '../../base/lists';
import { keepFirstWords, type Line } from '../../lines/line';
import { findLastChange, type Text } from '../../lines/text';

export interface Delay {
  /** The text on its way to the screen. */
  text: Text;
  /** The newer texts, oldest first, and when each came. */
  waiting: { text: Text; at: number }[];
  /**
   * What was written up to this time is let through. It never goes back, so a longer delay takes nothing off
   * the screen.
   */
  horizon: number;
}

export const createDelay = (text: Text, horizon: number): Delay => ({ text, waiting: [], horizon });

export function advanceDelay(delay: Delay, latest: Text, delayMs: number, now: number): Delay {
  // A tracker's times are rounded up, so a line may have changed a little after `now`.
  const at = Math.max(now, findLastChange(latest.lines));
  const horizon = Math.max(delay.horizon, delayMs > 0 ? now - delayMs : at);
  const isNew = latest !== (lastOf(delay.waiting)?.text ?? delay.text);
  const queue = isNew ? [...delay.waiting, { text: latest, at }] : delay.waiting;
  const due = queue.filter((each) => each.at <= horizon);
  return { text: lastOf(due)?.text ?? delay.text, waiting: queue.slice(due.length), horizon };
}

/**
 * The lines that are let through. A page that has just started only has the newest text, so each word waits
 * for its own time.
 */
export function listReleasedLines({ text, horizon }: Delay): Line[] {
  return text.lines.flatMap((line) => {
    if (line.changedAt <= horizon) return line;
    const firstWaiting = line.times.findIndex((time) => time > horizon);
    return firstWaiting < 0 ? line : keepFirstWords(line, firstWaiting);
  });
}

/** The horizon at which more is let through; infinite if nothing waits. */
export function findNextRelease({ text, waiting, horizon }: Delay): number {
  const times = text.lines.flatMap((line) => (line.changedAt > horizon ? line.times : []));
  return times.reduce(
    (next, time) => (time > horizon ? Math.min(next, time) : next),
    waiting[0]?.at ?? Number.POSITIVE_INFINITY,
  );
}
