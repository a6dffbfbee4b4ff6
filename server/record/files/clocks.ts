// From the calendar's time to a subtitle file's.
import type { TimedLine } from './cues';

/** Gives the line with its times moved, or nothing if it does not belong in the file. */
export type Clock = (line: TimedLine) => TimedLine[];

/** A part of a recording between two pauses: from when to when, and where it starts in the video. */
export interface Segment {
  from: number;
  to: number;
  at: number;
}

const withMovedTimes = (
  { time, text, times, end }: TimedLine,
  move: (time: number) => number,
): TimedLine => ({
  time: Math.round(move(time)),
  text,
  times: times?.map((each) => Math.round(move(each))),
  end: end && Math.round(move(end)),
});

/** `zero` is `null` to count from the first line. What would come before the start is put there. */
export function createSessionClock(zero: number | null, offsetMs = 0): Clock {
  let origin = zero;
  return (line) => {
    origin ??= line.time;
    const start = origin - offsetMs;
    return [withMovedTimes(line, (time) => Math.max(0, time - start))];
  };
}

/** A line is left out unless one of its words, once moved by the offset, falls in the recording. */
export function createRecordingClock(segments: Segment[], offsetMs = 0): Clock {
  const shifted = segments.map(({ from, to, at }) => ({ from: from - offsetMs, to: to - offsetMs, at }));
  function toVideoTime(time: number): number {
    const segment = shifted.findLast(({ from }) => from <= time);
    return segment ? segment.at + Math.min(time, segment.to) - segment.from : 0;
  }
  const isRecorded = (time: number) => shifted.some(({ from, to }) => from <= time && time < to);
  return (line) =>
    (line.times ?? [line.time, line.end ?? line.time]).some(isRecorded)
      ? [withMovedTimes(line, toVideoTime)]
      : [];
}
