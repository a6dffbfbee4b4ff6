// What an operator can do with a script. Each move is a pure function from what is on air to what will be.
import type { CueOnAir, Show } from '../../settings/schema';
import { countUpToRank, findCue, rankAt, type Script } from '../../settings/script';
import { advancePlay, findAiredCue, findPlayPosition, isPlaying, toShownCue } from './play';

const HOUR_MS = 3_600_000;

/** What a move starts from. */
export interface MoveContext {
  script: Script;
  now: number;
  /** Where the script stands: a blank, unless one of its own cues is on air. */
  from: CueOnAir;
}

/** A move that returns `undefined` changes nothing. */
export type Move = (context: MoveContext) => CueOnAir | undefined;

export function createMoveContext({ cue, lastCue }: Show, script: Script, now: number): MoveContext {
  if (cue?.script === script.id) return { script, now, from: findAiredCue(cue, script, now) };
  const n = lastCue?.script === script.id ? lastCue.n : 0;
  return { script, now, from: { script: script.id, n, turn: now, languages: script.languages, shown: [] } };
}

/** Goes to the cue at a position in the list, counted from 1. A play goes on from there. */
const goTo =
  (position: number): Move =>
  ({ script: { cues, languages }, now, from }) => {
    const cue = cues[position - 1];
    if (!cue) return undefined;
    const n = rankAt(cues, position - 1);
    const play = isPlaying(from) ? { at: cue.start ?? 0, since: now } : undefined;
    const isAlreadyShown = from.shown.some((each) => each.n === n);
    return {
      ...from,
      n,
      turn: isAlreadyShown ? from.turn : now,
      languages,
      shown: [toShownCue(cue, n)],
      play,
      back: undefined,
    };
  };

/** How many cues the list has been through. The last of them may have been deleted since. */
export const countPassedCues = ({ script, from }: MoveContext) => countUpToRank(script.cues, from.n);

/** The same count, less the cue that is on air, if it is still in the list. */
function countBeforeShown(context: MoveContext): number {
  const { script, from } = context;
  const isOnCue = from.shown.length > 0 && findCue(script, from.n) !== undefined;
  return countPassedCues(context) - (isOnCue ? 1 : 0);
}

const pausePlay = ({ from, now }: MoveContext): CueOnAir => ({
  ...from,
  play: from.play && { ...from.play, at: findPlayPosition(from.play, now), since: undefined },
});

const blank: Move = (context) => ({ ...pausePlay(context), shown: [] });

/**
 * A play starts at the cue on air, else at the next one. A script that has not begun starts at the whole hour
 * before its first cue, since professional files count from 01:00:00 or 10:00:00.
 */
function findPlayStart(context: MoveContext): number {
  const { cues } = context.script;
  const cue = context.from.n > 0 ? cues[countBeforeShown(context)] : undefined;
  return cue?.start ?? Math.floor((cues[0]?.start ?? 0) / HOUR_MS) * HOUR_MS;
}

export const MOVES = {
  to: goTo,
  blank,

  /** After the last cue comes a blank. */
  next: (context: MoveContext) =>
    goTo(countPassedCues(context) + 1)(context) ??
    (context.from.shown.length > 0 ? blank(context) : undefined),

  /** After a blank or the live text, the last cue comes back. */
  previous(context: MoveContext): CueOnAir | undefined {
    const aired = goTo(countBeforeShown(context))(context);
    return aired && { ...aired, back: true };
  },

  play(context: MoveContext) {
    const { from, script, now } = context;
    if (isPlaying(from)) return undefined;
    const turn = from.play || from.shown.length > 0 ? from.turn : now;
    return advancePlay(
      { ...from, turn, play: { at: findPlayStart(context), ...from.play, since: now } },
      script,
      now,
    );
  },

  pause: (context: MoveContext) => (isPlaying(context.from) ? pausePlay(context) : undefined),

  /** Moves a play on by `ms`, so that its cues come that much sooner. A paused play that is on a blank stays on it. */
  nudge:
    (ms: number): Move =>
    ({ from, script, now }) => {
      if (!from.play) return undefined;
      const moved = { ...from, play: { ...from.play, at: from.play.at + ms } };
      return isPlaying(from) || from.shown.length > 0 ? advancePlay(moved, script, now) : moved;
    },

  /** Shows the new words of a cue that is corrected while on air. One that has been deleted stays until the next move. */
  reread:
    (n: number): Move =>
    ({ from, script }) => {
      const cue = findCue(script, n);
      if (!cue || isPlaying(from) || !from.shown.some((each) => each.n === n)) return undefined;
      return {
        ...from,
        languages: script.languages,
        shown: from.shown.map((each) => (each.n === n ? toShownCue(cue, n) : each)),
      };
    },
};

/** « Effacer » takes the cue off. A play goes on with the next one. */
export const clearCue = (aired: CueOnAir, now: number): CueOnAir => ({
  ...aired,
  shown: [],
  play: aired.play && { ...aired.play, cleared: findPlayPosition(aired.play, now) },
});
