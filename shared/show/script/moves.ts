// What an operator can do with a script. Each move is a pure function from what is on air to what will be.
import type { Aired, Show } from '../../settings/schema';
import { countUpToRank, findCue, rankAt, type Script } from '../../settings/script';
import { airedAt, isPlaying, playedTo, positionOf, toShown } from './play';

const HOUR_MS = 3_600_000;

export interface Moment {
  script: Script;
  now: number;
  /** Where the script stands: a blank, unless one of its own cues is on air. */
  from: Aired;
}

/** `undefined` changes nothing. */
export type Move = (moment: Moment) => Aired | undefined;

export function momentOf({ cue, lastCue }: Show, script: Script, now: number): Moment {
  if (cue?.script === script.id) return { script, now, from: airedAt(cue, script, now) };
  const n = lastCue?.script === script.id ? lastCue.n : 0;
  return { script, now, from: { script: script.id, n, turn: now, languages: script.languages, shown: [] } };
}

/** To the cue at a position, from 1. A play goes on from there. */
const to =
  (position: number): Move =>
  ({ script: { cues, languages }, now, from }) => {
    const cue = cues[position - 1];
    if (!cue) return undefined;
    const n = rankAt(cues, position - 1);
    const play = isPlaying(from) ? { at: cue.start ?? 0, since: now } : undefined;
    const isThere = from.shown.some((each) => each.n === n);
    return {
      ...from,
      n,
      turn: isThere ? from.turn : now,
      languages,
      shown: [toShown(cue, n)],
      play,
      back: undefined,
    };
  };

/** How many cues the list has been through. The last of them may have been deleted since. */
export const countPassed = ({ script, from }: Moment) => countUpToRank(script.cues, from.n);
const isOnCue = ({ script, from }: Moment) => from.shown.length > 0 && findCue(script, from.n) !== undefined;

const paused = ({ from, now }: Moment): Aired => ({
  ...from,
  play: from.play && { ...from.play, at: positionOf(from.play, now), since: undefined },
});

const blank: Move = (moment) => ({ ...paused(moment), shown: [] });

/** The cue on air, else the next one, else the video's start: professional files count from 01:00:00 or 10:00:00. */
function startOf(moment: Moment): number {
  const { cues } = moment.script;
  const cue = moment.from.n > 0 ? cues[countPassed(moment) - Number(isOnCue(moment))] : undefined;
  return cue?.start ?? Math.floor((cues[0]?.start ?? 0) / HOUR_MS) * HOUR_MS;
}

export const MOVES = {
  to,
  blank,

  /** After the last cue comes a blank. */
  next: (moment: Moment) =>
    to(countPassed(moment) + 1)(moment) ?? (moment.from.shown.length > 0 ? blank(moment) : undefined),

  /** After a blank or the live text, the last cue comes back. */
  previous(moment: Moment): Aired | undefined {
    const aired = to(countPassed(moment) - Number(isOnCue(moment)))(moment);
    return aired && { ...aired, back: true };
  },

  play(moment: Moment) {
    const { from, script, now } = moment;
    if (isPlaying(from)) return undefined;
    const turn = from.play || from.shown.length > 0 ? from.turn : now;
    return playedTo({ ...from, turn, play: { at: startOf(moment), ...from.play, since: now } }, script, now);
  },

  pause: (moment: Moment) => (isPlaying(moment.from) ? paused(moment) : undefined),

  /** Moves a play on by `ms`, so that its cues come that much sooner. Under a blank, nothing shows for it. */
  nudge:
    (ms: number): Move =>
    ({ from, script, now }) => {
      if (!from.play) return undefined;
      const moved = { ...from, play: { ...from.play, at: from.play.at + ms } };
      return isPlaying(from) || from.shown.length > 0 ? playedTo(moved, script, now) : moved;
    },

  /** Takes up a cue that has been corrected while it shows. One that has been deleted stays until the next move. */
  reread:
    (n: number): Move =>
    ({ from, script }) => {
      const cue = findCue(script, n);
      if (!cue || isPlaying(from) || !from.shown.some((each) => each.n === n)) return undefined;
      return {
        ...from,
        languages: script.languages,
        shown: from.shown.map((each) => (each.n === n ? toShown(cue, n) : each)),
      };
    },
};

/** « Effacer » takes the cue off. A play goes on with the next one. */
export const wiped = (aired: Aired, now: number): Aired => ({
  ...aired,
  shown: [],
  play: aired.play && { ...aired.play, cleared: positionOf(aired.play, now) },
});
