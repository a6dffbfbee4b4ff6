// Gives a rank, a number and times to a cue that the operator inserts.
import { countUpToRank, isTimed, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';

/** In a timed script, a new cue lasts as long as the pause that it falls in, within these limits. */
const LENGTH_MS = { least: 1500, most: 4000 };

export type Side = 'before' | 'after';

function findNeighbourRank(cues: ScriptCue[], rank: number, side: Side): number {
  const index = countUpToRank(cues, rank) - 1;
  if (side === 'before') return index > 0 ? rankAt(cues, index - 1) : 0;
  return cues[index + 1] ? rankAt(cues, index + 1) : rank + 1;
}

/**
 * Picks a rank between a cue and its neighbour, nearer to the cue. It is random, so that two docks which
 * insert there at once get two ranks, and a deleted cue's rank is not given again.
 */
export function chooseRank({ cues }: Script, rank: number, side: Side): number {
  return rank + (findNeighbourRank(cues, rank, side) - rank) * (0.3 + 0.15 * Math.random());
}

/** A cue inserted after `12` is numbered `12a`, so that the others keep the numbers of the printed score. */
function chooseNumber(cues: ScriptCue[], index: number): string | undefined {
  if (cues.every(({ number }) => !number)) return undefined;
  const base = (cues[index - 1]?.number ?? '0').replace(/[a-z]$/, '');
  return [...'abcdefghijklmnopqrstuvwxyz']
    .map((letter) => base + letter)
    .find((name) => cues.every(({ number }) => number !== name));
}

export function createCue(script: Script, rank: number, texts: string[], note: string): ScriptCue {
  const { cues } = script;
  const index = countUpToRank(cues, rank);
  const previous = cues[index - 1];
  const next = cues[index];
  // A cue inserted before the first one of an act is nearer to it in rank, and takes the act's heading.
  const belongsWithNext = next && (!previous || rankAt(cues, index) - rank < rank - rankAt(cues, index - 1));
  const cue = {
    texts,
    note: note || undefined,
    number: chooseNumber(cues, index),
    heading: belongsWithNext ? next.heading : undefined,
  };
  if (!isTimed(script)) return cue;
  const nextStart = next?.start ?? Number.POSITIVE_INFINITY;
  const start = Math.min(previous?.end ?? 0, nextStart);
  const pause = nextStart - start;
  return { ...cue, start, end: start + Math.min(LENGTH_MS.most, Math.max(LENGTH_MS.least, pause)) };
}
