// The stage of the show, and of the transcript, that removes and retypes lines.
import { align } from '../../lines/compare';
import { keysOf, offsetAfter, wordsBetween } from '../../lines/words';
import { ownersOf, type PlacedEdit, type Worded } from './span';

type Words = Pick<Worded, 'text' | 'places' | 'times'>;

/** Words of one line that are under the same edit, or under none. */
interface Run extends Words {
  edit?: PlacedEdit;
  changedAt: number;
}

function runsOf(line: Worded, edits: PlacedEdit[]): Run[] | null {
  const owners = ownersOf(line, edits).map((edit) => (edit?.text === null ? undefined : edit));
  if (!owners.some(Boolean)) return null;
  const starts = line.places.flatMap((_, at) => (at === 0 || owners[at] !== owners[at - 1] ? at : []));
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? line.places.length;
    return {
      edit: owners[start],
      text: starts.length > 1 ? wordsBetween(line.text, start, end) : line.text,
      places: line.places.slice(start, end),
      times: line.times.slice(start, end),
      changedAt: line.changedAt,
    };
  });
}

/** The operator's words, in the places of those that they replace, so that a clear covers them too. */
function retyped(edit: PlacedEdit, runs: Run[]): Words {
  const text = edit.text ?? '';
  const keys = keysOf(text);
  const oldPlaces = runs.flatMap(({ places }) => places);
  const oldKeys = runs.flatMap((run) => keysOf(run.text));
  const matched = new Map(align(keys, oldKeys));
  let place = oldPlaces[0] ?? 0;
  const places = keys.map((_, index) => {
    place = oldPlaces[matched.get(index) ?? -1] ?? place;
    return Math.min(place, edit.last);
  });
  // A delay, or the wait for a draft, may have let only the start of the line through.
  const isEarlier = runs.every(({ changedAt }) => changedAt <= edit.changedAt);
  const count = Math.ceil(keys.length * (isEarlier ? Math.min(1, oldPlaces.length / edit.words) : 1));
  const space = /\s$/.test(runs[0]?.text ?? '') ? ' ' : '';
  return {
    text: text.slice(0, offsetAfter(text, count)).trimEnd() + space,
    places: places.slice(0, count),
    times: new Array<number>(count).fill(runs[0]?.times[0] ?? 0),
  };
}

/** A retyped text goes where its line starts. `written` holds the edits whose text has gone out already. */
export function withEdits<T extends Worded>(
  lines: T[],
  edits: PlacedEdit[],
  written = new Set<string>(),
): T[] {
  if (edits.length === 0) return lines;
  const all = lines.map((line) => runsOf(line, edits));
  const edited = all.flatMap((runs) => runs ?? []);

  function wordsOf({ edit, ...words }: Run): Words[] {
    if (!edit) return [words];
    if (!edit.text || written.has(edit.id)) return [];
    written.add(edit.id);
    return [
      retyped(
        edit,
        edited.filter((run) => run.edit === edit),
      ),
    ];
  }

  return lines.flatMap((line, index) => {
    const parts = all[index]?.flatMap(wordsOf);
    if (!parts) return line;
    const text = parts.map((part) => part.text).join('');
    const [places, times] = [parts.flatMap((part) => part.places), parts.flatMap((part) => part.times)];
    return text.trim() ? { ...line, text: /\s$/.test(line.text) ? text : text.trimEnd(), places, times } : [];
  });
}
