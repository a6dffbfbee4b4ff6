// Some writers never end their line. It is then cut into parts that stay the same as it goes on.

import { lastOf } from '../../base/lists';
import { findLastPlace, getFirstPlace, type Line } from '../../lines/line';
import type { Text } from '../../lines/text';
import { listSentenceBreaks, sliceWords, splitWords } from '../../lines/words';

/** A window or a long sentence is cut every 24 places. Unlike a count of words, places do not move as a window slides. */
const CHUNK_PLACES = 24;
const LONG_SENTENCE_WORDS = 50;
const LONG_LINE_CHARACTERS = 400;

/** Gives a function that tells, from a word's index, whether a part of this line starts there. */
export function createPartStartTest(line: Line, lang: string): (word: number) => boolean {
  const ends = [...listSentenceBreaks(line.text, lang), line.places.length];
  const getChunk = (word: number) => Math.floor((line.places[word] ?? 0) / CHUNK_PLACES);
  return (word) => {
    if (word === 0 || ends.includes(word)) return true;
    if (getChunk(word) === getChunk(word - 1)) return false;
    const sentenceStart = lastOf(ends.filter((end) => end <= word)) ?? 0;
    const sentenceEnd = ends.find((end) => end > word) ?? word;
    return line.slides === true || sentenceEnd - sentenceStart > LONG_SENTENCE_WORDS;
  };
}

/** Whether a line is a window, or a history with no line end. */
export const isEndless = ({ slides, unfinished, open }: Line) => slides || (unfinished && !open);

/** An endless or a long line, as its parts. Each keeps the line's id. */
export function splitIntoParts<T extends Line>(line: T, lang: string): T[] {
  if (!isEndless(line) && line.text.length <= LONG_LINE_CHARACTERS) return [line];
  const isStart = createPartStartTest(line, lang);
  // A part is known by its first place, so none starts between two words that share a place.
  const starts = line.places.flatMap((place, at) => (isStart(at) && place !== line.places[at - 1] ? at : []));
  const words = splitWords(line.text);
  return starts.map((start, index) => {
    const end = starts[index + 1];
    const times = line.times.slice(start, end);
    return {
      ...line,
      // Only the last part may still change.
      ...(end !== undefined && { open: false, unfinished: undefined, trailsOff: undefined }),
      text: sliceWords(line.text, start, end ?? words.length, words).trim(),
      places: line.places.slice(start, end),
      times,
      beganAt: start === 0 ? line.beganAt : Math.min(...times),
      changedAt: Math.max(...times),
    };
  });
}

/** The lines, or parts of lines, that have begun after a place. */
export const listPartsAfter = ({ lines }: Text, place: number, lang = ''): Line[] =>
  lines
    .filter((line) => findLastPlace([line]) > place)
    .flatMap((line) => splitIntoParts(line, lang))
    .filter((part) => getFirstPlace(part) > place);
