// A cue that the operator inserts.
import { countUpToRank, isTimed, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';

/** In a timed list, it takes the pause that it falls in, within these lengths. */
const LENGTH_MS = { least: 1500, most: 4000 };

export type Side = 'before' | 'after';

/** Beside a cue. Two docks that insert there at once get two ranks, and a deleted cue's is not given again. */
export function chooseRank({ cues }: Script, rank: number, side: Side): number {
  const index = countUpToRank(cues, rank) - 1;
  const neighbour =
    side === 'after'
      ? cues[index + 1]
        ? rankAt(cues, index + 1)
        : rank + 1
      : index > 0
        ? rankAt(cues, index - 1)
        : 0;
  return rank + (neighbour - rank) * (0.3 + 0.15 * Math.random());
}

/** After `12`, it is `12a`, so that the others stay those of the score. */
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
  const [previous, next] = [cues[index - 1], cues[index]];
  // Put before the first cue of an act, it belongs to that act.
  const opensAct = next && (!previous || rankAt(cues, index) - rank < rank - rankAt(cues, index - 1));
  const cue = {
    texts,
    note: note || undefined,
    number: chooseNumber(cues, index),
    heading: opensAct ? next.heading : undefined,
  };
  if (!isTimed(script)) return cue;
  const start = Math.min(previous?.end ?? 0, next?.start ?? Number.POSITIVE_INFINITY);
  const pause = (next?.start ?? Number.POSITIVE_INFINITY) - start;
  return { ...cue, start, end: start + Math.min(LENGTH_MS.most, Math.max(LENGTH_MS.least, pause)) };
}
