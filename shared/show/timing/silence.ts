// Text leaves the screen once it has not changed for a while, and stays off.

import { findLastIndex } from '../../base/lists';
import { countWordsUpTo, findLastPlace, type Line, withoutFirstWords } from '../../lines/line';
import { type Point, START } from '../../lines/text';

export interface Silence {
  /** How far the text has got. */
  reached: Point;
  /** Where the last silence fell. */
  fell: Point;
}

/** The higher place and the later time of two points. It is `a` itself if `b` adds nothing. */
const mergePoints = (a: Point, b: Point): Point =>
  b.place <= a.place && b.time <= a.time
    ? a
    : { place: Math.max(a.place, b.place), time: Math.max(a.time, b.time) };

interface SilenceTiming {
  /** How long a silence is; infinite for never. */
  ms: number;
  /** When the last word was shown, where that is later than its writing. */
  shownAt: number;
}

const getSilenceTime = ({ time }: Point, { ms, shownAt }: SilenceTiming) => Math.max(time, shownAt) + ms;

/** When the text first changed after `time`; `now` if it has not. */
function findNextChange(lines: Line[], time: number, now: number): number {
  return lines
    .filter(({ changedAt }) => changedAt > time)
    .reduce(
      (first, { changedAt, times }) => Math.min(first, changedAt, ...times.filter((each) => each > time)),
      now,
    );
}

export function advanceSilence(
  previous: Silence,
  lines: Line[],
  timing: SilenceTiming,
  now: number,
): Silence {
  let { fell } = previous;
  /** Notes a silence at `point`, if the text stood there long enough. */
  function notePause(point: Point, until: number) {
    if (until >= getSilenceTime(point, timing)) fell = mergePoints(fell, point);
  }
  // The lines' times show the silences that no timer saw: before this page was opened, or while OBS kept it asleep.
  let reached = START;
  for (const line of lines) {
    notePause(reached, line.beganAt);
    reached = mergePoints(reached, { place: findLastPlace([line]), time: line.changedAt });
  }
  notePause(previous.reached, findNextChange(lines, previous.reached.time, now));
  reached = mergePoints(previous.reached, reached);
  notePause(reached, now);
  return { reached, fell };
}

/** When the text will fall silent; infinite if it will not. */
export function findNextSilence({ reached, fell }: Silence, timing: SilenceTiming): number {
  const isSilent = mergePoints(fell, reached) === fell;
  return isSilent ? Number.POSITIVE_INFINITY : getSilenceTime(reached, timing);
}

/**
 * How many of a line's first words were said before a pause. It is none for a line that was reworded as it
 * went on, which then shows whole: after `I can`, the end of `I cannot agree` would say the opposite.
 */
export function countWordsBeforePause(line: Line, { place, time }: Point): number {
  const count = countWordsUpTo(line, place);
  if (count === 0 || line.changedAt <= time) return count;
  const times = line.times.slice(0, count);
  const rewordedCount = times.filter((each) => each > time).length;
  const rewordedAtEnd = count - 1 - findLastIndex(times, (each) => each <= time);
  const goesOn = count < line.places.length || rewordedAtEnd >= 2 || rewordedCount * 2 > count;
  return rewordedCount > 0 && goesOn ? 0 : count;
}

export const withoutSilenced = <T extends Line>(lines: T[], { fell }: Silence) =>
  lines.flatMap((line) => withoutFirstWords(line, countWordsBeforePause(line, fell)));
