// Which words have gone out. A caption cannot be taken back, so a word goes once, however it is reworded.
import type { Line } from '../lines/line';
import { findLastIndex } from '../lists';

/** Far more than a tracker holds of the last minutes. */
const REMEMBERED = 4000;

/** Words that were reworded together share a place: this is a word's rank among them. */
const rankOf = ({ places }: Line, word: number) => word - places.indexOf(places[word] ?? 0);

function forgetOldest(known: Map<number, number> | Set<number>) {
  for (const key of known.keys()) {
    if (known.size <= REMEMBERED) return;
    known.delete(key);
  }
}

export function createSentWords() {
  /** For each place, how many of its words. */
  const places = new Map<number, number>();
  const finished = new Set<number>();

  return {
    /** How many of a line's words are behind. One that was slipped in before the last sent is too late. */
    count: (line: Line) =>
      finished.has(line.id)
        ? line.places.length
        : findLastIndex(
            line.places,
            (place, word) => places.has(place) && rankOf(line, word) < (places.get(place) ?? 0),
          ) + 1,

    /** Notes that a line's first `count` words are behind. */
    pass(line: Line, count: number) {
      for (const [word, place] of line.places.slice(0, count).entries())
        places.set(place, Math.max(places.get(place) ?? 0, rankOf(line, word) + 1));
      if (count >= line.places.length && !line.open && !line.unfinished) finished.add(line.id);
      for (const known of [places, finished]) forgetOldest(known);
    },

    /** Lets the words of a line, or of a part of it, go out again. */
    forget(line: Line) {
      finished.delete(line.id);
      for (const place of line.places) places.delete(place);
    },
  };
}
