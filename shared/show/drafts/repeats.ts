// What a recogniser says twice: a line that it writes again with more words, and its loops.

import { lastOf } from '../../base/lists';
import { sameWords, startsWith } from '../../lines/compare';
import { withoutWords } from '../../lines/line';
import { keysOf, wordsOf } from '../../lines/words';
import type { Passing } from './drafts';
import type { KeptLine } from './kept';

/** A loop keeps two copies, or as many as make this many characters: people do say `no no no no`. */
const LOOP_CHARACTERS = 32;
const LONGEST_PHRASE = 20;
/** After a longer gap on an empty screen, the same words are said anew. */
const LOOP_GAP_MS = 3000;
/** `Ober-Ober-Ober-…` is a single word. */
const STUTTER = /(^|\P{L})(\p{L}{1,20}-)\2{3,}/gu;

/** A line that extends the one before takes its id and its times, as a draft's next version would. */
export function withExtensions(lines: KeptLine[]): KeptLine[] {
  const merged: KeptLine[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.extends === undefined || line.extends !== lines[index - 1]?.id) {
      merged.push(line);
      continue;
    }
    let first = merged.pop() ?? line;
    while (lastOf(merged)?.text === first.text) first = merged.pop() ?? first;
    const { id, beganAt, times } = first;
    merged.push({
      ...line,
      id,
      beganAt,
      times: [...times, ...line.times.slice(times.length)],
    });
  }
  return merged;
}

/** The words to drop of the first loop from `from` on, as indexes. */
function firstLoop(line: Passing, from: number): [start: number, end: number] | undefined {
  const words = wordsOf(line.text);
  for (let start = from; start < words.length; start++) {
    for (let size = 1; size <= LONGEST_PHRASE && start + 2 * size < words.length; size++) {
      let end = start + size;
      while (end < words.length && words[end]?.key === words[end - size]?.key) end++;
      if (end <= start + 2 * size) continue;
      const characters = (words[start + size]?.start ?? 0) - (words[start]?.start ?? 0);
      const kept = start + size * Math.max(2, Math.floor(LOOP_CHARACTERS / characters));
      // A copy that stops short is the start of other words, unless the line stops with it.
      if (end < words.length) end -= (end - start) % size;
      const isFigure = words.slice(start, start + size).every(({ key }) => /\d/.test(key));
      if (end > kept && !isFigure) return [kept, end];
    }
  }
  return undefined;
}

function withoutInnerLoops(whole: Passing): Passing {
  let line = { ...whole, text: whole.text.replace(STUTTER, '$1$2$2') };
  for (let loop = firstLoop(line, 0); loop; loop = firstLoop(line, loop[0]))
    line = withoutWords(line, ...loop)[0] ?? line;
  return line;
}

/** Most lines are the same objects from one change to the next. */
const known = new WeakMap<Passing, { line: Passing; keys: string[] }>();

function shortened(whole: Passing) {
  const line = known.get(whole)?.line ?? withoutInnerLoops(whole);
  const result = known.get(whole) ?? { line, keys: keysOf(line.text) };
  known.set(whole, result);
  return result;
}

/** A phrase or a line that comes again and again shows twice. */
export function withoutLoops(lines: Passing[]): Passing[] {
  const kept: Passing[] = [];
  let run: { keys: string[]; last: Passing; copies: number } | undefined;
  for (const { line, keys } of lines.map(shortened)) {
    const follows = run && (!run.last.left || line.beganAt - run.last.left.at < LOOP_GAP_MS);
    const isCopy = run && follows && (line.grows ? startsWith : sameWords)(run.keys, keys);
    run = run && isCopy ? { ...run, last: line, copies: run.copies + 1 } : { keys, last: line, copies: 1 };
    if (run.copies <= 2) kept.push(line);
  }
  return kept;
}
