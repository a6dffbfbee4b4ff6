// What a new script keeps of the one that it replaces (the operator's progress), and what it loses (the edits).
import { sameItems } from '../../shared/base/lists';
import type { Show } from '../../shared/settings/schema';
import { countUpToRank, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';
import { createMoveContext } from '../../shared/show/script/moves';
import { isPlaying } from '../../shared/show/script/play';

const sameTexts = (a: ScriptCue, b: ScriptCue) => sameItems(a.texts, b.texts);
const sharesText = (a: ScriptCue, b: ScriptCue) =>
  a.texts.some((text) => text !== '' && b.texts.includes(text));

const areAlike = (a?: ScriptCue, b?: ScriptCue) =>
  a !== undefined && b !== undefined && (sameTexts(a, b) || sharesText(a, b));

/** The same words are enough for a match. The same number also needs a neighbour that matches. */
const SCORES = { words: 4, number: 2, neighbour: 1, enough: 3 };

/** Finds the index in `nextCues` of `cues[index]`, or -1. The neighbours tell repeated cues apart. */
function findSameCue(cues: ScriptCue[], index: number, nextCues: ScriptCue[]): number {
  const number = cues[index]?.number;
  const rate = (at: number) =>
    SCORES.words * Number(areAlike(cues[index], nextCues[at])) +
    SCORES.number * Number(number !== undefined && nextCues[at]?.number === number) +
    SCORES.neighbour * [-1, 1].filter((side) => areAlike(cues[index + side], nextCues[at + side])).length;
  const [best] = [...nextCues.keys()]
    .map((at) => ({ at, score: rate(at) }))
    .filter(({ score }) => score >= SCORES.enough)
    .sort((a, b) => b.score - a.score || Math.abs(a.at - index) - Math.abs(b.at - index));
  return best?.at ?? -1;
}

/**
 * The settings say how far the operator has got by a script's id and a cue's rank. This gives `next` the same
 * id, and that cue the same rank, so that the settings stay true. `null` if the cue is not found, or during a play.
 */
export function keepProgress(present: Script | null | undefined, show: Show, next: Script): Script | null {
  if (!present || isPlaying(show.cue)) return null;
  const reachedRank = createMoveContext(show, present, Date.now()).from.n;
  const passedCount = countUpToRank(present.cues, reachedRank);
  // The cue reached may have been deleted since. It is looked for first, and then the cue before it.
  const deleted = present.removed?.filter(({ rank }) => rank === reachedRank) ?? [];
  const cues = [...present.cues.slice(0, passedCount), ...deleted, ...present.cues.slice(passedCount)];
  for (const index of [passedCount - 1 + deleted.length, passedCount - 1]) {
    const match = index < 0 ? -1 : findSameCue(cues, index, next.cues);
    if (match < 0) continue;
    // The cues up to the match share out the ranks up to its own. The others follow the rank reached.
    const assignRank = (at: number) =>
      at <= match ? rankAt(cues, index) * ((at + 1) / (match + 1)) : reachedRank + (at - match);
    return { ...next, id: present.id, cues: next.cues.map((cue, at) => ({ ...cue, rank: assignRank(at) })) };
  }
  return null;
}

/** The cues that were corrected or inserted and that `next` lacks, and those that were deleted and that it has. */
export function listLostEdits({ cues, removed = [] }: Script, next: Script): ScriptCue[] {
  const countCopies = (all: ScriptCue[], cue: ScriptCue) => all.filter((each) => sameTexts(each, cue)).length;
  const isKept = (cue: ScriptCue) => next.cues.some((each) => sameTexts(each, cue) && each.note === cue.note);
  const lostCorrections = cues.filter((cue) => cue.isEdited && !isKept(cue));
  const lostDeletions = removed.filter((cue) => countCopies(next.cues, cue) > countCopies(cues, cue));
  return [...lostCorrections, ...lostDeletions].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
}
