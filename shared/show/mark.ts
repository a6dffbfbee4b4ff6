// A mark says where the text stood at one moment. Any page can find that place again later, though
// the last line has grown, been corrected or joined the history since.
import type { Mark } from '../settings/schema';
import { type Line, lastOf } from '../text/feed';
import { growsFrom, type Word, wordsOf } from '../text/words';

/** Lines before `index` are behind the mark, and so are the first `offset` characters of that line. */
export interface Cut {
  index: number;
  offset: number;
}

const CONTEXT_LINES = 3;
/** Enough of a line to recognise it by. */
const CONTEXT_LENGTH = 60;
/** A line moves a little as it joins the history: by a line end, a BOM or a cue's times. */
const DRIFT_BYTES = 200;
const COMPARED_WORDS = 60;
const CLOSING = /^[\s.,;:!?…»”)\]。、，！？]*/;

const context = (line: Line) => [...line.text.slice(-CONTEXT_LENGTH * 2)].slice(-CONTEXT_LENGTH).join('');

export function markOf(lines: Line[]): Mark {
  const { text = '', at = 0, open } = lastOf(lines) ?? {};
  return { at, before: lines.slice(-1 - CONTEXT_LINES, -1).map(context), last: text, open };
}

/** How many of `words` stand for `spoken`, if the recogniser only corrected a few of them; else 0. */
function correctedLength(spoken: Word[], words: Word[]): number {
  // The edit distance from the end of `spoken` to each start of `words`, allowed to begin anywhere
  // when `spoken` was shortened: a very long line loses its own start as it grows.
  const tail = spoken.slice(-COMPARED_WORDS);
  const floating = tail.length < spoken.length;
  let row = Array.from({ length: words.length + 1 }, (_, count) => (floating ? 0 : count));
  for (const [index, word] of tail.entries()) {
    const next = [index + 1];
    for (const [column, other] of words.entries()) {
      const replace = (row[column] ?? 0) + (word.text === other.text ? 0 : 1);
      next.push(Math.min(replace, (row[column + 1] ?? 0) + 1, (next[column] ?? 0) + 1));
    }
    row = next;
  }
  const distance = Math.min(...row);
  return tail.length >= 4 && distance <= tail.length * 0.3 ? row.lastIndexOf(distance) : 0;
}

const numbersOf = (words: Word[]) => words.flatMap(({ text }) => text.match(/\d+/g) ?? []).join();

/**
 * How many characters of `line` were already there at the mark; `null` if it is another line.
 * `inPlace` says that the lines before it are the same as then.
 */
function spokenLength(
  { last, open }: Mark,
  { text: line, open: stillOpen }: Line,
  inPlace: boolean,
): number | null {
  if (line === last) return line.length;
  const [spoken, words] = [wordsOf(last), wordsOf(line)];
  // « Question 12 » after « Question 1 ».
  if (
    spoken.length === words.length &&
    numbersOf(spoken) !== numbersOf(words) &&
    /\d\W*$/.test(last.slice(-9))
  )
    return null;
  if (open && growsFrom(line, last)) return line.length;
  let count = spoken.length;
  if (!growsFrom(last, line)) {
    count = open || inPlace ? correctedLength(spoken, words) : 0;
    // A line that differs without having grown is only a correction if its writer keeps a history.
    // Otherwise each new line comes this way.
    if (count === 0 || (count === words.length && !(open && (inPlace || !stillOpen)))) return null;
  }
  const end = count === 0 ? last.length : (words[count - 1]?.end ?? line.length);
  // The punctuation that closes the last spoken word goes with it.
  return end + (CLOSING.exec(line.slice(end))?.[0].length ?? 0);
}

/** How many of the mark's earlier lines stand just before `index`; -1 if other lines do. */
function contextMatched(lines: Line[], index: number, before: string[]): number {
  const count = Math.min(index, before.length);
  for (let back = 1; back <= count; back++) {
    const line = lines[index - back];
    if (!line || context(line) !== before[before.length - back]) return -1;
  }
  return count;
}

/** An open line may have been split in sentences since: the cut then goes on into the next lines. */
function followSplit(lines: Line[], mark: Mark, cut: Cut): Cut {
  const [line, next] = [lines[cut.index], lines[cut.index + 1]];
  if (!mark.open || !line || !next || cut.offset < line.text.length || !growsFrom(line.text, mark.last))
    return cut;
  const rest = {
    ...mark,
    last: mark.last.slice(wordsOf(mark.last)[wordsOf(line.text).length - 1]?.end).replace(CLOSING, ''),
  };
  const offset = rest.last === '' || rest.last === mark.last ? null : spokenLength(rest, next, true);
  return offset === null ? cut : followSplit(lines, rest, { index: cut.index + 1, offset });
}

/** Where the mark is in `lines`; `null` if it has scrolled away, or if this is another text. */
export function locate(lines: Line[], mark: Mark): Cut | null {
  if (mark.last === '') return null;
  let best: (Cut & { rank: number }) | null = null;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index];
    const { at } = line ?? lines[index - 1] ?? mark;
    // Text only moves towards the file's start, when its writer drops old lines.
    if (at > mark.at + DRIFT_BYTES) break;
    const matched = contextMatched(lines, index, mark.before);
    if (matched < 0) continue;
    const offset = line ? spokenLength(mark, line, matched > 0) : null;
    // With its earlier lines gone, the marked line must be there whole: a likeness is no proof.
    const alone = matched === 0 && mark.before.length > 0;
    const whole =
      line && (line.text === mark.last || (mark.open && line.open && growsFrom(mark.last, line.text)));
    if (alone && !whole) continue;
    // An open line may have been dropped. One that has left the history means a new history.
    if (offset === null && !(mark.open && matched > 0)) continue;
    const rank = Math.abs(at - mark.at) + (offset === null ? DRIFT_BYTES : 0);
    if (!best || rank < best.rank) best = { index, offset: offset ?? 0, rank };
  }
  return best && followSplit(lines, mark, { index: best.index, offset: best.offset });
}

/** What is left of `lines` past the furthest of the cuts. */
export function linesAfter(lines: Line[], cuts: (Cut | null)[]): string[] {
  let furthest: Cut = { index: 0, offset: 0 };
  for (const cut of cuts) {
    if (cut && (cut.index - furthest.index || cut.offset - furthest.offset) > 0) furthest = cut;
  }
  return lines
    .slice(furthest.index)
    .map(({ text }, index) => (index === 0 ? text.slice(furthest.offset) : text))
    .filter(Boolean);
}
