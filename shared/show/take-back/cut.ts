// The stage of the show, and of the transcript, that takes words out: those of a clear, a removal or a correction.
import { findLastIndex, lastOf } from '../../base/lists';
import { align, findFiguresEnd, hasDigit } from '../../lines/compare';
import type { PlacedEdit } from '../../lines/edit';
import { countWordsUpTo, getFirstPlace, isSeam, type Line, withoutFirstWords } from '../../lines/line';
import { endsItsLines, type Point, type WriterTraits } from '../../lines/text';
import {
  findOffsetAfter,
  findSentenceBreak,
  followsPause,
  listWordKeys,
  sliceWords,
  splitWords,
} from '../../lines/words';

/** Where a writer never ends its sentences, this many more words stay off. */
const ENDLESS_WORDS = 20;
/** A rewording puts no more words than this into what the operator has retyped. */
const INSERTED_WORDS = 6;

/** The least that an edit needs to know of a line. */
type EditableLine = Pick<Line, 'text' | 'places' | 'times' | 'changedAt' | 'slides'>;
type Words = Pick<EditableLine, 'text' | 'places' | 'times'>;

/** How many words a line has up to the end of the sentence that holds its first `count`, short of any seam. */
function extendToSentence({ text, places }: EditableLine, count: number, mayNeverEnd: boolean): number {
  const sentenceEnd = findSentenceBreak(text, count);
  if (mayNeverEnd) return Math.min(sentenceEnd ?? count + ENDLESS_WORDS, places.length);
  const seam = places.findIndex((_, index) => index >= count && isSeam({ places }, index));
  return Math.min(sentenceEnd ?? places.length, seam < 0 ? places.length : seam);
}

/**
 * Where new figures end, if they stand for all the rest of the words that the operator saw: `25` for `twenty five`.
 * They do not if the word after them was seen too, or if the last word that was seen is still there.
 */
function findClosingFiguresEnd(saidKeys: string[], keys: string[]): number | undefined {
  const newKeys = keys.map((key) => (saidKeys.includes(key) ? '' : key));
  const end = findFiguresEnd(newKeys, 0);
  if (end === undefined || end > saidKeys.length) return undefined;
  const goesOn = saidKeys.includes(keys[end] ?? '') || keys.includes(lastOf(saidKeys) ?? '');
  return goesOn ? undefined : end;
}

/** Where the words that the operator saw now end, given that they start at the word `start`. */
function findRetypedEnd({ text }: EditableLine, said: string, start: number): number | undefined {
  const saidKeys = listWordKeys(said);
  const words = splitWords(text).slice(start, start + saidKeys.length + INSERTED_WORDS);
  const keys = words.map(({ key }) => key);
  const figuresEnd = findClosingFiguresEnd(saidKeys, keys);
  if (figuresEnd !== undefined) return start + figuresEnd;
  const [lastSaid, last] = lastOf(align(saidKeys, keys)) ?? [];
  if (lastSaid === undefined || last === undefined) return undefined;
  // The other words have been respelled, one for one, or are figures that are now written out, at any length.
  const others = saidKeys.slice(lastSaid + 1);
  const end = others.some(hasDigit) ? keys.length : Math.min(keys.length, last + 1 + others.length);
  const pause = words.findIndex((word, at) => at > last + 1 && at < end && followsPause(text, word));
  return start + (pause < 0 ? end : pause);
}

/** Which words of a line an edit covers: from the first of them, up to the one after the last. */
export function findEditedRange(line: EditableLine, edit: PlacedEdit): [start: number, end: number] | null {
  if (getFirstPlace(line) > edit.to || (lastOf(line.places) ?? 0) < edit.from) return null;
  const start = countWordsUpTo(line, edit.from - 1);
  const end = countWordsUpTo(line, edit.to);
  if (start >= end) return null;
  // A window has no sentences, and its words are not reworded.
  if (!edit.reach || line.slides) return [start, end];
  if (edit.text) return [start, findRetypedEnd(line, edit.said, start) ?? end];
  return [start, extendToSentence(line, end, edit.reach === 'near')];
}

/** The edit that each word of a line is under; an empty list if there is none. Of two edits, the later one wins. */
export function listEditsByWord(line: EditableLine, edits: PlacedEdit[]): (PlacedEdit | undefined)[] {
  const owners: (PlacedEdit | undefined)[] = [];
  for (const edit of edits) {
    if (edit.text === null) continue;
    const [start, end] = findEditedRange(line, edit) ?? [0, 0];
    for (let index = start; index < end; index++) owners[index] = edit;
  }
  return owners;
}

/** Words of one line that are under the same edit, or under none. */
interface Run extends Words {
  edit?: PlacedEdit;
}

/** Splits a line where its edits start and end. It gives `null` for a line that no edit covers. */
function splitIntoRuns(line: EditableLine, edits: PlacedEdit[]): Run[] | null {
  const owners = listEditsByWord(line, edits);
  if (owners.length === 0) return null;
  const starts = line.places.flatMap((_, at) => (at === 0 || owners[at] !== owners[at - 1] ? at : []));
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? line.places.length;
    const text = starts.length > 1 ? sliceWords(line.text, start, end) : line.text;
    return {
      edit: owners[start],
      text,
      places: line.places.slice(start, end),
      times: line.times.slice(start, end),
    };
  });
}

/** The operator's words, in the places of those that they replace, so that a clear covers them too. */
function retype(line: EditableLine, run: Run, { text, said, changedAt }: PlacedEdit): Words {
  const typed = text ?? '';
  // A delay, or the wait for a draft, may have let only the start of the line through. The same share
  // of the retyped words then shows.
  const mayBePartial = changedAt !== undefined && line.changedAt <= changedAt;
  const share = mayBePartial ? Math.min(1, run.places.length / listWordKeys(said).length) : 1;
  const count = Math.ceil(listWordKeys(typed).length * share);
  const words = typed.slice(0, findOffsetAfter(typed, count)).trimEnd();
  // `Dupond, our treasurer` keeps its comma.
  const closing = /[\p{L}\p{N}]$/u.test(words) ? /[^\p{L}\p{N}\p{M}]*\s$/u : /\s$/;
  return {
    text: words + (closing.exec(run.text.slice(-4))?.[0] ?? ''),
    places: Array.from(
      { length: count },
      (_, index) => run.places[Math.min(index, run.places.length - 1)] ?? 0,
    ),
    times: new Array<number>(count).fill(run.times[0] ?? 0),
  };
}

/** Caches each line's runs, for each list of edits, since most lines stay the same from one frame to the next. */
const knownRuns = new WeakMap<PlacedEdit[], WeakMap<EditableLine, Run[] | null>>();

/**
 * The lines without what was removed, and with what was retyped. A retyped text is only given once, even if its
 * line has been split since: `typedIds` gathers the edits that have given theirs.
 */
export function withEdits<T extends EditableLine>(
  lines: T[],
  edits: PlacedEdit[],
  typedIds = new Set<string>(),
): T[] {
  if (edits.length === 0) return lines;
  const runsByLine = knownRuns.get(edits) ?? new WeakMap<EditableLine, Run[] | null>();
  knownRuns.set(edits, runsByLine);
  return lines.flatMap((line) => {
    if (!runsByLine.has(line)) runsByLine.set(line, splitIntoRuns(line, edits));
    const parts = runsByLine.get(line)?.flatMap((run): Words[] => {
      if (!run.edit) return [run];
      if (!run.edit.text || typedIds.has(run.edit.id)) return [];
      typedIds.add(run.edit.id);
      return [retype(line, run, run.edit)];
    });
    return parts ? joinParts(line, parts) : line;
  });
}

function joinParts<T extends EditableLine>(line: T, parts: Words[]): T[] {
  const text = parts.map((part) => part.text).join('');
  if (!text.trim()) return [];
  const places = parts.flatMap((part) => part.places);
  const times = parts.flatMap((part) => part.times);
  return [{ ...line, text: /\s$/.test(line.text) ? text : text.trimEnd(), places, times }];
}

/** How many of a line's first words are cleared. Once one of them has changed, the rest of its sentence is too. */
export function countClearedWords(line: Line, { place, time }: Point, writer: WriterTraits): number {
  const count = countWordsUpTo(line, place);
  if (count === 0 || count === line.places.length) return count;
  // Of lines that were merged, only the one in which the clear falls counts.
  const start = Math.max(
    0,
    findLastIndex(line.places, (_, index) => index < count && isSeam(line, index)),
  );
  const isReworded = !line.extends && line.times.slice(start, count).some((each) => each > time);
  if (!isReworded) return count;
  const mayNeverEnd = line.slides === true || (line.open ? !endsItsLines(writer) : line.unfinished === true);
  return extendToSentence(line, count, mayNeverEnd);
}

export const withoutCleared = <T extends Line>(lines: T[], point: Point, writer: WriterTraits) =>
  lines.flatMap((line) => withoutFirstWords(line, countClearedWords(line, point, writer)));
