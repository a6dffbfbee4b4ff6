// Recognisers drop a draft, or its end, and bring it back seconds later. It then gets its places back.
import { type Line, withPlacesUpTo } from './line';
import { reword } from './reword';

/** `Also` or `Und dann` soon start another sentence, so so little is not remembered for long. */
const KEPT_MS = { few: 3000, many: 10_000 };
const FEW_WORDS = 2;
const KEPT_LINES = 20;

export interface Vanished {
  line: Line;
  since: number;
  /**
   * Set if only its final form may still come: another draft has `replaced` it, or its file was
   * `emptied`, after which the same words are a new line.
   */
  cause?: 'replaced' | 'emptied';
}

/** The line, with the places that its words had in `earlier`. */
export function withPlacesOf<T extends Line>(earlier: Line, line: T): T {
  const never = { now: 0, next: () => Number.POSITIVE_INFINITY };
  const places = reword([{ ...earlier, id: earlier.places[0] ?? 0 }], [line], true, never).lines[0]?.places;
  return withPlacesUpTo(line, (index) => places?.[index] ?? 0);
}

/** The words that a line has dropped at its end, which may come back as a line of their own. */
export function droppedBy({ dropped = [], ...line }: Line, since: number): Vanished[] {
  const text = dropped.map(({ key }) => key).join(' ');
  return text
    ? [{ line: { ...line, text, places: dropped.map(({ place }) => place), times: [] }, since }]
    : [];
}

/** What is still worth knowing. `anew` says that the writer has started afresh since any emptying. */
export function stillKnown(
  vanished: Vanished[],
  now: number,
  { empty, anew }: { empty: boolean; anew: boolean },
) {
  return vanished
    .filter(({ line, since }) => now - since < (line.places.length > FEW_WORDS ? KEPT_MS.many : KEPT_MS.few))
    .filter(({ cause }) => !(cause === 'emptied' && anew))
    .map((each): Vanished => (empty && each.cause !== 'emptied' ? { ...each, cause: 'emptied' } : each))
    .slice(-KEPT_LINES);
}
