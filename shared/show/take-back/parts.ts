// Some writers never end their line. It is then cut into parts that stay the same as it goes on.

import { lastOf } from '../../base/lists';
import { firstPlaceOf, type Line, lastPlaceOf } from '../../lines/line';
import type { Text } from '../../lines/text';
import { wordsBetween, wordsOf, wordsToSentenceEnds } from '../../lines/words';

/** A sentence with no end is cut at multiples of this place, which do not move as a window slides. */
const CHUNK_PLACES = 24;
const LONG_SENTENCE_WORDS = 50;
/** In characters. */
const LONG_LINE = 400;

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

/** Whether a line is a window, or a history with no line end. */
export const isEndless = ({ slides, unfinished, open }: Line) => slides || (unfinished && !open);

/** An endless or a long line, as its parts. Each keeps the line's id. */
export function splitIntoParts<T extends Line>(line: T, lang: string): T[] {
  if (!isEndless(line) && line.text.length <= LONG_LINE) return [line];
  const isStart = startsPart(line, lang);
  // Words that were reworded together share a place, and a place names a part.
  const starts = line.places.flatMap((place, at) => (isStart(at) && place !== line.places[at - 1] ? at : []));
  const words = wordsOf(line.text);
  return starts.map((start, index) => {
    const end = starts[index + 1];
    const times = line.times.slice(start, end);
    return {
      ...line,
      ...(end !== undefined && { open: false, unfinished: undefined, trailsOff: undefined }),
      text: wordsBetween(line.text, start, end ?? words.length, words).trim(),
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
    .filter((line) => lastPlaceOf([line]) > place)
    .flatMap((line) => splitIntoParts(line, lang))
    .filter((part) => firstPlaceOf(part) > place);
