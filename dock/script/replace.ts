// What a new list keeps of the one that it replaces, and what it loses.
import { sameItems } from '../../shared/base/lists';
import type { Show } from '../../shared/settings/schema';
import { countUpToRank, rankAt, type Script, type ScriptCue } from '../../shared/settings/script';
import { momentOf } from '../../shared/show/script/moves';
import { isPlaying } from '../../shared/show/script/play';

const sameTexts = (a: ScriptCue, b: ScriptCue) => sameItems(a.texts, b.texts);
const sharesText = (a: ScriptCue, b: ScriptCue) =>
  a.texts.some((text) => text !== '' && b.texts.includes(text));

/** Where a list's cue is in another: it has the same words, else its number. Its neighbours tell repeats apart. */
function findAgain(cues: ScriptCue[], index: number, next: ScriptCue[]): number {
  const isLike = (a?: ScriptCue, b?: ScriptCue) =>
    a !== undefined && b !== undefined && (sameTexts(a, b) || sharesText(a, b));
  const number = cues[index]?.number;
  const rate = (at: number) =>
    4 * Number(isLike(cues[index], next[at])) +
    2 * Number(number !== undefined && next[at]?.number === number) +
    [-1, 1].filter((side) => isLike(cues[index + side], next[at + side])).length;
  const [best] = [...next.keys()]
    .map((at) => ({ at, score: rate(at) }))
    .filter(({ score }) => score >= 3)
    .sort((a, b) => b.score - a.score || Math.abs(a.at - index) - Math.abs(b.at - index));
  return best?.at ?? -1;
}

/** The new list under the old one's id, with the same rank for the cue reached, so that the place needs no change. */
export function keepPlace(present: Script | null | undefined, show: Show, next: Script): Script | null {
  if (!present || isPlaying(show.cue)) return null;
  const place = momentOf(show, present, Date.now()).from.n;
  const before = present.cues.slice(0, countUpToRank(present.cues, place));
  // The cue reached may have been deleted since. Unless the new list has it, the place is just past the one before.
  const deleted = present.removed?.filter(({ rank }) => rank === place) ?? [];
  const cues = [...before, ...deleted, ...present.cues.slice(before.length)];
  const [index, found] =
    [before.length - 1 + deleted.length, before.length - 1]
      .map((at): [number, number] => [at, at < 0 ? -1 : findAgain(cues, at, next.cues)])
      .find(([, at]) => at >= 0) ?? [];
  if (index === undefined || found === undefined) return null;
  const own = rankAt(cues, index);
  const rank = (at: number) => (at <= found ? own * ((at + 1) / (found + 1)) : place + (at - found));
  return { ...next, id: present.id, cues: next.cues.map((cue, at) => ({ ...cue, rank: rank(at) })) };
}

/** The cues that were corrected or inserted and that `next` lacks, and those that were deleted and that it has. */
export function listLostEdits({ cues, removed = [] }: Script, next: Script): ScriptCue[] {
  const count = (all: ScriptCue[], cue: ScriptCue) => all.filter((each) => sameTexts(each, cue)).length;
  const isKept = (cue: ScriptCue) => next.cues.some((each) => sameTexts(each, cue) && each.note === cue.note);
  const lost = cues.filter((cue) => cue.isEdited && !isKept(cue));
  const back = removed.filter((cue) => count(next.cues, cue) > count(cues, cue));
  return [...lost, ...back].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
}
