// Which words have gone out. A draft's word goes once, however it is reworded. A final line goes in its own
// words: if they are not those that went out as a draft, it goes again from the clause that has changed.

import { findLastIndex } from '../../base/lists';
import type { Line } from '../../lines/line';
import { followsPause, keysOf, type Word, wordsOf } from '../../lines/words';
import type { KeptLine } from '../../show/drafts/kept';

/** Far more than a tracker holds of the last minutes. */
const REMEMBERED = 4000;

/** Words that were reworded together share a place: this is a word's rank among them. */
const rankOf = ({ places }: Line, word: number) => word - places.indexOf(places[word] ?? 0);

const isFinal = ({ open, left }: KeptLine) => !open && left?.file !== 'current';

function forgetOldest(known: Map<number, unknown>) {
  for (const key of known.keys()) {
    if (known.size <= REMEMBERED) return;
    known.delete(key);
  }
}

export function createSentWords() {
  /** By place and rank, the drafts' words, each with the one that stood before it. */
  const drafts = new Map<number, string[]>();
  /** For each line that has been final, its first word that has not gone. */
  const finals = new Map<number, { place: number; rank: number }>();

  const pairsOf = ({ text }: Line) => keysOf(text).map((key, at, keys) => `${keys[at - 1] ?? ''} ${key}`);
  const sentAs = (line: Line, word: number) => drafts.get(line.places[word] ?? 0)?.[rankOf(line, word)];
  /** A word that was slipped in before the last one sent is too late. */
  const draftCount = (line: Line) => findLastIndex(line.places, (_, word) => !!sentAs(line, word)) + 1;

  function countAsItEnds(line: Line): number {
    const count = draftCount(line);
    const sent = count > 0 ? pairsOf(line).slice(0, count) : [];
    const isSame = (pair: string, at: number) =>
      at === 0 ? sentAs(line, at)?.endsWith(pair) : sentAs(line, at) === pair;
    const changed = sent.findIndex((pair, at) => !isSame(pair, at));
    const startsClause = (word: Word, at: number) => at === 0 || followsPause(line.text, word);
    return changed < 0 ? count : findLastIndex(wordsOf(line.text).slice(0, changed + 1), startsClause);
  }

  /** Notes that a line's first `count` words are behind. */
  function pass(line: KeptLine, count: number) {
    if (isFinal(line) || finals.has(line.id)) {
      const isWhole = count >= line.places.length && !line.unfinished;
      const place = isWhole ? Number.POSITIVE_INFINITY : (line.places[count - 1] ?? 0);
      finals.set(line.id, { place, rank: rankOf(line, count - 1) + 1 });
    } else {
      for (const [word, pair] of pairsOf(line).slice(0, count).entries()) {
        const words = drafts.get(line.places[word] ?? 0) ?? [];
        words[rankOf(line, word)] ??= pair;
        drafts.set(line.places[word] ?? 0, words);
      }
    }
    for (const known of [drafts, finals]) forgetOldest(known);
  }

  return {
    pass,

    /** How many of a line's words are behind. */
    count(line: KeptLine): number {
      if (isFinal(line) && !finals.has(line.id)) pass(line, countAsItEnds(line));
      const next = finals.get(line.id);
      if (!next) return draftCount(line);
      const isBehind = (place: number, word: number) =>
        place < next.place || (place === next.place && rankOf(line, word) < next.rank);
      return findLastIndex(line.places, isBehind) + 1;
    },

    /** Lets the words of a line, or of a part of it, go out again. */
    forget({ id, places }: Line) {
      const place = Math.min(places[0] ?? 0, finals.get(id)?.place ?? 0);
      if (finals.has(id)) finals.set(id, { place, rank: 0 });
      for (const each of places) drafts.delete(each);
    },
  };
}
