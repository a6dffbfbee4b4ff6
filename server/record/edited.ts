// The operator's edits, over a journal's entries.
import { mostlyIn } from '../../shared/lines/compare';
import { keysOf, wordsOf } from '../../shared/lines/words';
import { findCovered, withEdits } from '../../shared/show/take-back/cut';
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

export function createEditor() {
  const trackers = new Map<string, Map<string, Edit>>();
  const typed = new Set<string>();

  function edited(entry: Entry): Entry[] {
    const [first] = entry.places ?? [];
    const edits = trackers.get(trackerOf(entry));
    if (first === undefined || !edits) return [entry];
    const last = entry.places?.reduce((sum, step) => sum + step) ?? first;
    const near = [...edits.values()].filter((edit) =>
      [edit, edit.former ?? edit].some(({ from, to }) => from <= last && to >= first),
    );
    if (near.length === 0) return [entry];
    const line = asLine(entry);
    const own = near.flatMap((edit) => (edit.first === undefined ? edit : checkFormerEdit(line, edit)));
    const lead = /^\s*/.exec(entry.text)?.[0] ?? '';
    return withEdits([line], own, typed).map(({ text }) => ({ ...entry, text: lead + text.trimStart() }));
  }

  return {
    note(entry: Entry, edit: Edit) {
      const tracker = trackerOf(entry);
      trackers.set(tracker, (trackers.get(tracker) ?? new Map()).set(edit.id, edit));
    },
    apply: (entries: Entry[]) => (trackers.size > 0 ? entries.flatMap(edited) : entries),
  };
}
