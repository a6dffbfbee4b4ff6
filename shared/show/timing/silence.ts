// Text leaves the screen once it has not changed for a while, and stays off.

import { findLastIndex } from '../../base/lists';
import { countUpTo, type Line, lastPlaceOf, withoutFirst } from '../../lines/line';
import { type Point, START } from '../../lines/text';

export interface Silence {
  reached: Point;
  /** Where the last silence fell. */
  fell: Point;
}

const furthest = (a: Point, b: Point): Point =>
  b.place <= a.place && b.time <= a.time
    ? a
    : { place: Math.max(a.place, b.place), time: Math.max(a.time, b.time) };

export interface Quiet {
  /** How long a silence is; infinite for never. */
  ms: number;
  /** When the last word was shown, where that is later than its writing. */
  shownAt: number;
}

const fallsAt = ({ time }: Point, { ms, shownAt }: Quiet) => Math.max(time, shownAt) + ms;

export function withSilences(before: Silence, lines: Line[], quiet: Quiet, now: number): Silence {
  let { fell } = before;
  const fallsSilent = (point: Point, until: number) => {
    if (until >= fallsAt(point, quiet)) fell = furthest(fell, point);
  };
  // Silences that no timer saw: before this page was opened, or while OBS kept it asleep.
  let reached = START;
  let resumed = now;
  for (const line of lines) {
    fallsSilent(reached, line.beganAt);
    reached = furthest(reached, { place: lastPlaceOf([line]), time: line.changedAt });
    if (line.changedAt > before.reached.time)
      resumed = Math.min(resumed, line.changedAt, ...line.times.filter((time) => time > before.reached.time));
  }
  fallsSilent(before.reached, resumed);
  reached = furthest(before.reached, reached);
  fallsSilent(reached, now);
  return { reached, fell };
}

/** When the text will fall silent; infinite if it will not. */
export function nextSilence({ reached, fell }: Silence, quiet: Quiet): number {
  return furthest(fell, reached) === fell ? Number.POSITIVE_INFINITY : fallsAt(reached, quiet);
}

/**
 * How many of a line's first words are behind a pause. A line that was reworded as it went on counts
 * whole: after `I can`, the end of `I cannot agree` would say the opposite.
 */
export function countBefore(line: Line, { place, time }: Point): number {
  const count = countUpTo(line, place);
  if (count === 0 || line.changedAt <= time) return count;
  const old = line.times.slice(0, count);
  const reworded = old.filter((each) => each > time).length;
  const newEnd = count - 1 - findLastIndex(old, (each) => each <= time);
  const goesOn = count < line.places.length || newEnd >= 2 || reworded * 2 > count;
  return reworded > 0 && goesOn ? 0 : count;
}

export const afterSilence = <T extends Line>(lines: T[], { fell }: Silence) =>
  lines.flatMap((line) => withoutFirst(line, countBefore(line, fell)));
