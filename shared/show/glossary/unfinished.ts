// Keeps the start of a masked word or phrase off the screen while the rest is still to come.

import { findLastIndex, lastOf } from '../../base/lists';
import { type Line, lastPlaceOf, onlyFirst } from '../../lines/line';
import { wordsOf } from '../../lines/words';
import { asterisks, type Corrector } from './glossary';

const WAIT_MS = 1000;
const SHORTEST_START = 3;
/** More than any entry takes. */
const REACH = 200;

/** What follows a line's last word in a later text. */
function continuation(last: Line, later: Line[]): string {
  const word = lastOf(wordsOf(last.text));
  const place = lastPlaceOf([last]);
  const same = later.find(({ id }) => id === last.id);
  const words = same ? wordsOf(same.text) : [];
  const isLast = ({ key }: { key: string }, index: number) =>
    key.startsWith(word?.key ?? '') && (same?.places[index] ?? 0) <= place;
  const found = words[findLastIndex(words, isLast)];
  const rest = same && found && word ? same.text.slice(found.start + last.text.length - word.start) : '';
  const next = later.filter((line) => line !== same && lastPlaceOf([line]) > place);
  return [rest, ...next.slice(0, 3).map(({ text }) => text)].join('\n').slice(0, REACH);
}

/** The lines, with `change` made to all of their text from `start`, counted back from their end. */
function changeEnd(lines: Line[], length: number, change: (text: string) => string): Line[] {
  const last = lastOf(lines);
  if (!last || length <= 0) return lines;
  const start = Math.max(0, last.text.length - length);
  const text = (last.text.slice(0, start) + change(last.text.slice(start))).trimEnd();
  const earlier = changeEnd(lines.slice(0, -1), length - last.text.length - 1, change);
  return text ? [...earlier, { ...last, text }] : earlier;
}

export interface Finished {
  lines: Line[];
  /** When a word that waits is let through; infinite if none does. */
  until: number;
}

/** `later` holds the lines of the texts that the delay, or the wait for a draft, is keeping back. */
export function withoutStarts(lines: Line[], later: Line[][], corrector: Corrector, now: number): Finished {
  const last = lastOf(lines);
  const until = Number.POSITIVE_INFINITY;
  if (!last || corrector.isEmpty) return { lines, until };
  const end = lines
    .slice(-4)
    .map(({ text }) => text)
    .join('\n')
    .slice(-REACH);

  for (const more of new Set(later.map((each) => continuation(last, each)))) {
    const mask = corrector.maskStart(end, more);
    if (mask >= 0) return { lines: changeEnd(lines, end.length - mask, asterisks), until };
    const correction = corrector.correctionStart(end, more);
    if (correction >= 0) return { lines: changeEnd(lines, end.length - correction, () => ''), until };
  }

  const due = (lastOf(last.times) ?? 0) + WAIT_MS;
  const letters = /[\p{L}\p{M}\p{Cf}]*$/u.exec(end.slice(-40))?.[0] ?? '';
  const waits = (last.open || last.unfinished) && now < due && letters.length >= SHORTEST_START;
  if (!waits || !corrector.stopsInsideMask(end)) return { lines, until };
  return { lines: [...lines.slice(0, -1), ...onlyFirst(last, last.places.length - 1)], until: due };
}
