// Some writers never end their line. Where it is listed, it is cut into parts that stay the same as it goes on.

import { lastOf } from '../../base/lists';
import type { Line } from '../../lines/line';
import { wordsToSentenceEnds } from '../../lines/words';

/** A sentence with no end is cut at multiples of this place, which do not move as a window slides. */
const CHUNK_PLACES = 24;
const LONG_SENTENCE_WORDS = 50;

/** Gives a test of whether a part of this line starts at a word. */
export function startsPart(line: Line, lang: string): (word: number) => boolean {
  const ends = [...wordsToSentenceEnds(line.text, lang), line.places.length];
  const chunk = (word: number) => Math.floor((line.places[word] ?? 0) / CHUNK_PLACES);
  return (word) => {
    if (word === 0 || ends.includes(word)) return true;
    if (chunk(word) === chunk(word - 1)) return false;
    const length =
      (ends.find((end) => end > word) ?? word) - (lastOf(ends.filter((end) => end <= word)) ?? 0);
    return line.slides === true || length > LONG_SENTENCE_WORDS;
  };
}
