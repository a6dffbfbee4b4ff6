// Drops what a recogniser says twice: a line that it writes again with more words, and its loops.

import { lastOf } from '../../base/lists';
import { sameWords, startsWith } from '../../lines/compare';
import { withoutWords } from '../../lines/line';
import { listWordKeys, splitWords } from '../../lines/words';
import type { ReleasedLine } from './drafts';
import type { KeptLine } from './kept';

/** A loop keeps two copies, or as many as make this many characters: people do say `no no no no`. */
const LOOP_CHARACTERS = 32;
const LONGEST_PHRASE_WORDS = 20;
/** After a longer pause with the files empty, the same words are a new line and no loop. */
const LOOP_PAUSE_MS = 3000;
/** Matches a loop inside one word, such as `Ober-Ober-Ober-Ober-…`. */
const STUTTER = /(^|\P{L})(\p{L}{1,20}-)\2{3,}/gu;

/** A line that extends the one before takes its id and its times, as a draft's next version would. */
export function mergeExtensions(lines: KeptLine[]): KeptLine[] {
  const merged: KeptLine[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.extends === undefined || line.extends !== lines[index - 1]?.id) {
      merged.push(line);
      continue;
    }
    let first = merged.pop() ?? line;
    while (lastOf(merged)?.text === first.text) first = merged.pop() ?? first;
    const { id, beganAt, times } = first;
    merged.push({ ...line, id, beganAt, times: [...times, ...line.times.slice(times.length)] });
  }
  return merged;
}

/** Finds the first phrase that loops, from the word `from` on. Returns the indexes of the words to drop. */
function findFirstLoop(line: ReleasedLine, from: number): [start: number, end: number] | undefined {
  const words = splitWords(line.text);
  for (let start = from; start < words.length; start++) {
    for (let size = 1; size <= LONGEST_PHRASE_WORDS && start + 2 * size < words.length; size++) {
      let end = start + size;
      while (end < words.length && words[end]?.key === words[end - size]?.key) end++;
      if (end <= start + 2 * size) continue;
      const characters = (words[start + size]?.start ?? 0) - (words[start]?.start ?? 0);
      const keptEnd = start + size * Math.max(2, Math.floor(LOOP_CHARACTERS / characters));
      // A copy that stops short is the start of other words, unless the line stops with it.
      if (end < words.length) end -= (end - start) % size;
      const isFigure = words.slice(start, start + size).every(({ key }) => /\d/.test(key));
      if (end > keptEnd && !isFigure) return [keptEnd, end];
    }
  }
  return undefined;
}

function withoutInnerLoops(whole: ReleasedLine): ReleasedLine {
  let line = { ...whole, text: whole.text.replace(STUTTER, '$1$2$2') };
  for (let loop = findFirstLoop(line, 0); loop; loop = findFirstLoop(line, loop[0]))
    line = withoutWords(line, ...loop)[0] ?? line;
  return line;
}

/** Most lines are the same objects from one change to the next, so each is only shortened once. */
const shortLines = new WeakMap<ReleasedLine, { line: ReleasedLine; keys: string[] }>();

function shorten(whole: ReleasedLine) {
  const cached = shortLines.get(whole);
  if (cached) return cached;
  const line = withoutInnerLoops(whole);
  const result = { line, keys: listWordKeys(line.text) };
  shortLines.set(whole, result);
  return result;
}

/** Lines in succession that have the same words. */
interface Run {
  keys: string[];
  last: ReleasedLine;
  copies: number;
}

function continuesRun(run: Run, line: ReleasedLine, keys: string[]): boolean {
  const { exit } = run.last;
  if (exit && line.beganAt - exit.at >= LOOP_PAUSE_MS) return false;
  return line.isGrowing ? startsWith(run.keys, keys) : sameWords(run.keys, keys);
}

/** A phrase or a line that comes again and again shows twice. */
export function withoutLoops(lines: ReleasedLine[]): ReleasedLine[] {
  const result: ReleasedLine[] = [];
  let run: Run | undefined;
  for (const { line, keys } of lines.map(shorten)) {
    if (run && continuesRun(run, line, keys)) run = { ...run, last: line, copies: run.copies + 1 };
    else run = { keys, last: line, copies: 1 };
    if (run.copies <= 2) result.push(line);
  }
  return result;
}
