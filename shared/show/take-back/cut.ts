// The stage of the show, and of the transcript, that takes words out: those of a clear, a removal or a correction.
import { findLastIndex, lastOf } from '../../base/lists';
import { align, findFiguresEnd, hasDigit } from '../../lines/compare';
import type { PlacedEdit } from '../../lines/edit';
import { countUpTo, firstPlaceOf, isSeam, type Line, withoutFirst } from '../../lines/line';
import { endsItsLines, type Point, type WriterTraits } from '../../lines/text';
import {
  followsPause,
  keysOf,
  offsetAfter,
  wordsBetween,
  wordsOf,
  wordsToSentenceEnds,
} from '../../lines/words';

/** Where a writer never ends its sentences, so many more words stay off. */
const ENDLESS_WORDS = 20;
/** A rewording puts no more words than this into what the operator has retyped. */
const INSERTED_WORDS = 6;

/** The least that an edit needs to know of a line. */
export type Worded = Pick<Line, 'text' | 'places' | 'times' | 'changedAt' | 'slides'>;
type Words = Pick<Worded, 'text' | 'places' | 'times'>;

/** How many words a line has up to the end of the sentence that holds its first `count`. */
function extendToSentence({ text, places }: Worded, count: number, isEndless: boolean): number {
  const sentenceEnd = wordsToSentenceEnds(text).find((end) => end >= count);
  const seam = places.findIndex((_, index) => index >= count && isSeam({ places }, index));
  const end = sentenceEnd ?? (isEndless ? count + ENDLESS_WORDS : places.length);
  return Math.min(end, seam < 0 || isEndless ? places.length : seam);
}

/** Where the words that the operator saw now end, given that they start at the word `start`. */
function findRetypedEnd({ text }: Worded, said: string, start: number): number | undefined {
  const saidKeys = keysOf(said);
  const words = wordsOf(text).slice(start, start + saidKeys.length + INSERTED_WORDS);
  const keys = words.map(({ key }) => key);
  // New figures stand for all the words that are left, unless the next word or the last one is still there.
  const newKeys = keys.map((key) => (saidKeys.includes(key) ? '' : key));
  const figuresEnd = findFiguresEnd(newKeys, 0);
  const nextWasSaid = saidKeys.includes(keys[figuresEnd] ?? '');
  const goesOn = nextWasSaid || keys.includes(lastOf(saidKeys) ?? '');
  if (figuresEnd > 0 && figuresEnd <= saidKeys.length && !goesOn) return start + figuresEnd;
  const [lastSaid, last] = lastOf(align(saidKeys, keys)) ?? [];
  if (lastSaid === undefined || last === undefined) return undefined;
  // The other words have been respelled, one for one, or are figures that are now written out, at any length.
  const others = saidKeys.slice(lastSaid + 1);
  const end = others.some(hasDigit) ? keys.length : Math.min(keys.length, last + 1 + others.length);
  const pause = words.findIndex((word, at) => at > last + 1 && at < end && followsPause(text, word));
  return start + (pause < 0 ? end : pause);
}

/** Which words of a line an edit covers: from the first of them, up to the one after the last. */
export function findCovered(line: Worded, edit: PlacedEdit): [start: number, end: number] | null {
  if (firstPlaceOf(line) > edit.to || (lastOf(line.places) ?? 0) < edit.from) return null;
  const start = countUpTo(line, edit.from - 1);
  const end = countUpTo(line, edit.to);
  if (start >= end) return null;
  // A window has no sentences, and its words are not reworded.
  if (!edit.reach || line.slides) return [start, end];
  if (edit.text) return [start, findRetypedEnd(line, edit.said, start) ?? end];
  return [start, extendToSentence(line, end, edit.reach === 'near')];
}

/** The edit that each word of a line is under. Where two cover a word, the later one has it. */
export function findOwners(line: Worded, edits: PlacedEdit[]): (PlacedEdit | undefined)[] {
  const owners: (PlacedEdit | undefined)[] = [];
  for (const edit of edits) {
    const [start = 0, end = 0] = (edit.text !== null && findCovered(line, edit)) || [];
    for (let index = start; index < end; index++) owners[index] = edit;
  }
  return owners;
}

/** Words of one line that are under the same edit, or under none. */
interface Run extends Words {
  edit?: PlacedEdit;
}

/** `null` for a line that no edit covers. */
function splitIntoRuns(line: Worded, edits: PlacedEdit[]): Run[] | null {
  const owners = findOwners(line, edits);
  if (owners.length === 0) return null;
  const starts = line.places.flatMap((_, at) => (at === 0 || owners[at] !== owners[at - 1] ? at : []));
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? line.places.length;
    const text = starts.length > 1 ? wordsBetween(line.text, start, end) : line.text;
    return {
      edit: owners[start],
      text,
      places: line.places.slice(start, end),
      times: line.times.slice(start, end),
    };
  });
}

/** The operator's words, in the places of those that they replace, so that a clear covers them too. */
function retype(line: Worded, run: Run, { text, said, changedAt }: PlacedEdit): Words {
  const typed = text ?? '';
  // A delay, or the wait for a draft, may have let only the start of the line through.
  const mayBePartial = changedAt !== undefined && line.changedAt <= changedAt;
  const share = mayBePartial ? Math.min(1, run.places.length / keysOf(said).length) : 1;
  const count = Math.ceil(keysOf(typed).length * share);
  const words = typed.slice(0, offsetAfter(typed, count)).trimEnd();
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

/** For each list of edits, the runs of the lines that it has met. Most lines stay from one frame to the next. */
const knownRuns = new WeakMap<PlacedEdit[], WeakMap<Worded, Run[] | null>>();

/** The lines less what was removed, with what was retyped. `typed` holds the edits whose text has gone out. */
export function withEdits<T extends Worded>(lines: T[], edits: PlacedEdit[], typed = new Set<string>()): T[] {
  if (edits.length === 0) return lines;
  const known = knownRuns.get(edits) ?? new WeakMap<Worded, Run[] | null>();
  knownRuns.set(edits, known);
  return lines.flatMap((line) => {
    if (!known.has(line)) known.set(line, splitIntoRuns(line, edits));
    const parts = known.get(line)?.flatMap((run): Words[] => {
      if (!run.edit) return [run];
      // A line that has been split since has its retyped text where it starts.
      if (!run.edit.text || typed.has(run.edit.id)) return [];
      typed.add(run.edit.id);
      return [retype(line, run, run.edit)];
    });
    return parts ? joinParts(line, parts) : line;
  });
}

function joinParts<T extends Worded>(line: T, parts: Words[]): T[] {
  const text = parts.map((part) => part.text).join('');
  if (!text.trim()) return [];
  const places = parts.flatMap((part) => part.places);
  const times = parts.flatMap((part) => part.times);
  return [{ ...line, text: /\s$/.test(line.text) ? text : text.trimEnd(), places, times }];
}

/** How many of a line's first words are cleared. Once one of them has changed, the rest of its sentence is too. */
export function countCleared(line: Line, { place, time }: Point, writer: WriterTraits): number {
  const count = countUpTo(line, place);
  if (count === 0 || count === line.places.length) return count;
  const start = findLastIndex(
    line.places,
    (_, index) => index === 0 || (index < count && isSeam(line, index)),
  );
  const isReworded = !line.extends && line.times.slice(start, count).some((each) => each > time);
  const isEndless = line.slides === true || (line.open ? !endsItsLines(writer) : line.unfinished === true);
  return isReworded ? extendToSentence(line, count, isEndless) : count;
}

export const afterClear = <T extends Line>(lines: T[], point: Point, writer: WriterTraits) =>
  lines.flatMap((line) => withoutFirst(line, countCleared(line, point, writer)));
