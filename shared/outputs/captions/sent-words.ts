// Which words have gone out. A draft's word goes once, however it is reworded. A final line goes in its own
// words: if they are not those that went out as a draft, it goes again from the clause that has changed.

import { findLastIndex } from '../../base/lists';
import type { Line } from '../../lines/line';
import { followsPause, listWordKeys, splitWords, type Word } from '../../lines/words';
import type { KeptLine } from '../../show/drafts/kept';

/** This is far more places and lines than the last minutes of a text have. */
const KEPT_ENTRIES = 4000;

/** Words that were reworded together share a place: this is a word's rank among them. */
const findRank = ({ places }: Line, word: number) => word - places.indexOf(places[word] ?? 0);

const isFinal = ({ open, exit }: KeptLine) => !open && exit?.file !== 'current';

function forgetOldest(entries: Map<number, unknown>) {
  for (const key of entries.keys()) {
    if (entries.size <= KEPT_ENTRIES) return;
    entries.delete(key);
  }
}

export function createSentWords() {
  /** The words that went out as drafts, by place and rank. Each is kept as a pair with the word before it. */
  const drafts = new Map<number, string[]>();
  /** By id, for each line that has been final: its first word that has not gone out. */
  const finals = new Map<number, { place: number; rank: number }>();

  const listWordPairs = ({ text }: Line) =>
    listWordKeys(text).map((key, at, keys) => `${keys[at - 1] ?? ''} ${key}`);
  const findSentPair = (line: Line, word: number) =>
    drafts.get(line.places[word] ?? 0)?.[findRank(line, word)];
  /** A word that was slipped in before the last one sent is too late. */
  const countSentAsDraft = (line: Line) =>
    findLastIndex(line.places, (_, word) => !!findSentPair(line, word)) + 1;

  /** If `yes, we can` went out and the final is `Yes, we can't.`, only `Yes,` counts as sent. */
  function countSentOfFinal(line: Line): number {
    const count = countSentAsDraft(line);
    const pairs = count > 0 ? listWordPairs(line).slice(0, count) : [];
    const isSame = (pair: string, at: number) =>
      at === 0 ? findSentPair(line, at)?.endsWith(pair) : findSentPair(line, at) === pair;
    const firstChange = pairs.findIndex((pair, at) => !isSame(pair, at));
    const startsClause = (word: Word, at: number) => at === 0 || followsPause(line.text, word);
    return firstChange < 0
      ? count
      : findLastIndex(splitWords(line.text).slice(0, firstChange + 1), startsClause);
  }

  /** Notes that a line's first `count` words have gone out, or never will. */
  function markSent(line: KeptLine, count: number) {
    if (isFinal(line) || finals.has(line.id)) {
      const isWhole = count >= line.places.length && !line.unfinished;
      const place = isWhole ? Number.POSITIVE_INFINITY : (line.places[count - 1] ?? 0);
      finals.set(line.id, { place, rank: findRank(line, count - 1) + 1 });
    } else {
      for (const [word, pair] of listWordPairs(line).slice(0, count).entries()) {
        const words = drafts.get(line.places[word] ?? 0) ?? [];
        words[findRank(line, word)] ??= pair;
        drafts.set(line.places[word] ?? 0, words);
      }
    }
    forgetOldest(drafts);
    forgetOldest(finals);
  }

  return {
    markSent,

    /** How many of a line's first words have gone out. */
    countSent(line: KeptLine): number {
      if (isFinal(line) && !finals.has(line.id)) markSent(line, countSentOfFinal(line));
      const next = finals.get(line.id);
      if (!next) return countSentAsDraft(line);
      const isSent = (place: number, word: number) =>
        place < next.place || (place === next.place && findRank(line, word) < next.rank);
      return findLastIndex(line.places, isSent) + 1;
    },

    /** Lets the words of a line, or of a part of it, go out again. */
    forget({ id, places }: Line) {
      const place = Math.min(places[0] ?? 0, finals.get(id)?.place ?? 0);
      if (finals.has(id)) finals.set(id, { place, rank: 0 });
      for (const each of places) drafts.delete(each);
    },
  };
}
