// Applies the operator's edits to a journal's entries.
import { isMostlyIn } from '../../../shared/lines/compare';
import { listWordKeys, splitWords } from '../../../shared/lines/words';
import { findEditedRange, withEdits } from '../../../shared/show/take-back/cut';
import type { Entry } from './journal';

type Edit = NonNullable<Entry['edit']>;

const getTrackerName = ({ id = '' }: Entry) => id.split(':')[0] ?? '';

/** An entry in the shape that `withEdits` takes. It may start inside a word, so its words are counted anew. */
function toLine({ id = '', text, places: steps }: Entry) {
  let place = 0;
  const places = splitWords(text).map((_, at) => {
    place += steps?.[at] ?? 0;
    return place;
  });
  return { id: Number(id.split(':')[1]), text, places, times: places, changedAt: Number.POSITIVE_INFINITY };
}

/** The second release let lines share places, so one of its edits only covers another line that has its words. */
function checkRelease2Edit(line: ReturnType<typeof toLine>, edit: Edit): Edit[] {
  if (edit.spared?.includes(line.id)) return [];
  return [edit, { ...edit, ...edit.former }].filter((version) => {
    const [start, end] = findEditedRange(line, version) ?? [0, 0];
    const coversSeveralPlaces = line.places[start] !== line.places[end - 1];
    const isCertain = version === edit && (line.id === edit.line || (!edit.former && coversSeveralPlaces));
    return isCertain || isMostlyIn(listWordKeys(line.text).slice(start, end), listWordKeys(edit.said));
  });
}

/** Edits are indexed in buckets of this many places, so that a line is only compared with those near it. */
const BUCKET_PLACES = 4096;

function listBuckets(entry: Entry, from: number, to: number): string[] {
  const first = Math.floor(from / BUCKET_PLACES);
  const last = Math.floor(to / BUCKET_PLACES);
  return Array.from({ length: last - first + 1 }, (_, index) => `${getTrackerName(entry)}:${first + index}`);
}

/** The places that an edit covers, and those that it covered before it was moved. */
const listRanges = (edit: Edit) => [edit, edit.former ?? edit];

export function createEditApplier() {
  /** Each edit in its last form, with its rank: of two that cover a word, the later one has it. */
  const edits = new Map<string, { edit: Edit; rank: number }>();
  const keysByBucket = new Map<string, Set<string>>();
  /** The edits whose retyped text has been written. Each is written once, even if it covers several entries. */
  const typedIds = new Set<string>();

  /** The edits that overlap an entry's places, oldest first. */
  function findEdits(entry: Entry): Edit[] {
    const { places: steps = [] } = entry;
    const [first] = steps;
    if (first === undefined) return [];
    const last = steps.reduce((sum, step) => sum + step);
    const keys = listBuckets(entry, first, last).flatMap((bucket) => [...(keysByBucket.get(bucket) ?? [])]);
    return [...new Set(keys)]
      .flatMap((key) => edits.get(key) ?? [])
      .sort((a, b) => a.rank - b.rank)
      .map(({ edit }) => edit)
      .filter((edit) => listRanges(edit).some(({ from, to }) => from <= last && to >= first));
  }

  function applyToEntry(entry: Entry): Entry[] {
    const overlapping = findEdits(entry);
    if (overlapping.length === 0) return [entry];
    const line = toLine(entry);
    const own = overlapping.flatMap((edit) =>
      edit.first === undefined ? edit : checkRelease2Edit(line, edit),
    );
    const leadingSpace = /^\s*/.exec(entry.text)?.[0] ?? '';
    return withEdits([line], own, typedIds).map(({ text }) => ({
      ...entry,
      text: leadingSpace + text.trimStart(),
    }));
  }

  return {
    add(entry: Entry, edit: Edit) {
      const key = `${getTrackerName(entry)}:${edit.id}`;
      edits.set(key, { edit, rank: edits.get(key)?.rank ?? edits.size });
      for (const bucket of listRanges(edit).flatMap(({ from, to }) => listBuckets(entry, from, to)))
        keysByBucket.set(bucket, (keysByBucket.get(bucket) ?? new Set<string>()).add(key));
    },
    apply: (entries: Entry[]) => (edits.size > 0 ? entries.flatMap(applyToEntry) : entries),
  };
}
