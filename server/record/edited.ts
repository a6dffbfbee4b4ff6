// The operator's edits, over a journal's entries.

import { wordsOf } from '../../shared/lines/words';
import { withEdits } from '../../shared/show/edits/apply';
import type { PlacedEdit } from '../../shared/show/edits/span';
import type { Entry } from './journal';

const idsOf = ({ id = '' }: Entry) => {
  const [tracker = '', line] = id.split(':');
  return { tracker, id: Number(line) };
};

/** An entry as the edits read a line. A part may start inside a word, so its words are counted here. */
function asLine(entry: Entry) {
  let place = 0;
  const places = wordsOf(entry.text).map((_, at) => {
    place += entry.places?.[at] ?? 0;
    return place;
  });
  return {
    ...idsOf(entry),
    text: entry.text,
    places,
    times: places,
    changedAt: Number.POSITIVE_INFINITY,
  };
}

export function createEditor() {
  const trackers = new Map<string, Map<string, PlacedEdit>>();
  const written = new Set<string>();

  function edited(entry: Entry): Entry[] {
    const [first] = entry.places ?? [];
    const edits = trackers.get(idsOf(entry).tracker);
    if (first === undefined || !edits) return [entry];
    const last = entry.places?.reduce((sum, step) => sum + step) ?? first;
    const near = [...edits.values()].filter((edit) =>
      [edit, edit.former ?? edit].some(({ from, to }) => from <= last && to >= first),
    );
    if (near.length === 0) return [entry];
    const lead = /^\s*/.exec(entry.text)?.[0] ?? '';
    return withEdits([asLine(entry)], near, written).map(({ text }) => ({
      ...entry,
      text: lead + text.trimStart(),
    }));
  }

  return {
    note(entry: Entry, edit: PlacedEdit) {
      const { tracker } = idsOf(entry);
      trackers.set(tracker, (trackers.get(tracker) ?? new Map()).set(edit.id, edit));
    },
    apply: (entries: Entry[]) => (trackers.size > 0 ? entries.flatMap(edited) : entries),
  };
}
