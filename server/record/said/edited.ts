// The operator's edits, over a journal's entries.
import { mostlyIn } from '../../../shared/lines/compare';
import { keysOf, wordsOf } from '../../../shared/lines/words';
import { findCovered, withEdits } from '../../../shared/show/take-back/cut';
import type { Entry } from './journal';

type Edit = NonNullable<Entry['edit']>;

const trackerOf = ({ id = '' }: Entry) => id.split(':')[0] ?? '';

/** An entry as the edits read a line. A part may start inside a word, so its words are counted here. */
function asLine({ id = '', text, places: steps }: Entry) {
  let place = 0;
  const places = wordsOf(text).map((_, at) => {
    place += steps?.[at] ?? 0;
    return place;
  });
  return { id: Number(id.split(':')[1]), text, places, times: places, changedAt: Number.POSITIVE_INFINITY };
}

/** The second release let lines share places, so one of its edits only covers another line that has its words. */
function checkFormerEdit(line: ReturnType<typeof asLine>, edit: Edit): Edit[] {
  if (edit.spared?.includes(line.id)) return [];
  return [edit, { ...edit, ...edit.former }].filter((version) => {
    const [start, end] = findCovered(line, version) ?? [0, 0];
    const isPlain = line.id === edit.line || (!edit.former && line.places[start] !== line.places[end - 1]);
    return (version === edit && isPlain) || mostlyIn(keysOf(line.text).slice(start, end), keysOf(edit.said));
  });
}

/** Edits are filed by stretches of this many places, so that a line only meets those near it. */
const FILED_PLACES = 4096;

function listFiles(entry: Entry, from: number, to: number): string[] {
  const [first, last] = [Math.floor(from / FILED_PLACES), Math.floor(to / FILED_PLACES)];
  return Array.from({ length: last - first + 1 }, (_, index) => `${trackerOf(entry)}:${first + index}`);
}

const listVersions = (edit: Edit) => [edit, edit.former ?? edit];

export function createEditor() {
  /** Each edit in its last form, with its rank: of two that cover a word, the later one has it. */
  const edits = new Map<string, { edit: Edit; rank: number }>();
  const filed = new Map<string, Set<string>>();
  const typed = new Set<string>();

  function edited(entry: Entry): Entry[] {
    const [first] = entry.places ?? [];
    if (first === undefined) return [entry];
    const last = entry.places?.reduce((sum, step) => sum + step) ?? first;
    const names = new Set(listFiles(entry, first, last).flatMap((file) => [...(filed.get(file) ?? [])]));
    const near = [...names]
      .flatMap((name) => edits.get(name) ?? [])
      .sort((a, b) => a.rank - b.rank)
      .map(({ edit }) => edit)
      .filter((edit) => listVersions(edit).some(({ from, to }) => from <= last && to >= first));
    if (near.length === 0) return [entry];
    const line = asLine(entry);
    const own = near.flatMap((edit) => (edit.first === undefined ? edit : checkFormerEdit(line, edit)));
    const lead = /^\s*/.exec(entry.text)?.[0] ?? '';
    return withEdits([line], own, typed).map(({ text }) => ({ ...entry, text: lead + text.trimStart() }));
  }

  return {
    note(entry: Entry, edit: Edit) {
      const name = `${trackerOf(entry)}:${edit.id}`;
      edits.set(name, { edit, rank: edits.get(name)?.rank ?? edits.size });
      for (const file of listVersions(edit).flatMap(({ from, to }) => listFiles(entry, from, to)))
        filed.set(file, (filed.get(file) ?? new Set<string>()).add(name));
    },
    apply: (entries: Entry[]) => (edits.size > 0 ? entries.flatMap(edited) : entries),
  };
}
