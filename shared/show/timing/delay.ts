// Plays the text again, later. All times are on the tracker's clock.

import { lastOf } from '../../base/lists';
import { type Line, onlyFirst } from '../../lines/line';
import { lastChange, type Text } from '../../lines/text';

export interface Delay {
  /** The text on its way to the screen. */
  text: Text;
  /** The later ones, oldest first, and when each came. */
  waiting: { text: Text; at: number }[];
  /** What was written up to then is let through. It never goes back: a longer delay takes nothing off. */
  horizon: number;
}

export const newDelay = (text: Text, horizon: number): Delay => ({ text, waiting: [], horizon });

export function delayed(before: Delay, latest: Text, delayMs: number, now: number): Delay {
  // A tracker's times are rounded up.
  const at = Math.max(now, lastChange(latest.lines));
  const horizon = Math.max(before.horizon, delayMs > 0 ? now - delayMs : at);
  const isNew = latest !== (lastOf(before.waiting)?.text ?? before.text);
  const all = isNew ? [...before.waiting, { text: latest, at }] : before.waiting;
  const due = all.filter((each) => each.at <= horizon);
  return { text: lastOf(due)?.text ?? before.text, waiting: all.slice(due.length), horizon };
}

/** A page that has just started knows only the newest text: there, each word waits for its own time. */
export function releasedLines({ text, horizon }: Delay): Line[] {
  return text.lines.flatMap((line) => {
    if (line.changedAt <= horizon) return line;
    const first = line.times.findIndex((time) => time > horizon);
    return first < 0 ? line : onlyFirst(line, first);
  });
}

/** The horizon at which more is let through; infinite if nothing waits. */
export function nextRelease({ text, waiting, horizon }: Delay): number {
  const times = text.lines.flatMap((line) => (line.changedAt > horizon ? line.times : []));
  return times.reduce(
    (next, time) => (time > horizon ? Math.min(next, time) : next),
    waiting[0]?.at ?? Number.POSITIVE_INFINITY,
  );
}
