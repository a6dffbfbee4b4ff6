// whisper.cpp's `stream -f` appends its sentence again each time that it has heard more of it.
import { startsWith, TELLING_WORDS } from './compare';
import { findLastPlace, type Line } from './line';
import { listWordKeys } from './words';

/** Whether a line repeats the previous one and goes on. That takes a few words: `Oui, je vote.` does not extend `Oui.` */
function isExtension(previous: Line, line: Line): boolean {
  const count = previous.places.length;
  if (previous.id === line.id || count < TELLING_WORDS || line.places.length <= count) return false;
  return startsWith(listWordKeys(line.text), listWordKeys(previous.text));
}

/** An extension takes the previous line's places and the next ones, so that a clear of that line covers it too. */
function markExtension(previous: Line, line: Line): Line {
  const getPlace = (index: number) =>
    previous.places[index] ?? findLastPlace([previous]) + 1 + index - previous.places.length;
  return {
    ...line,
    extends: previous.id,
    places: line.wasDraft ? line.places : line.places.map((_, index) => getPlace(index)),
  };
}

/** Marks each of the history's lines that extends the previous one. `above` is the line before the first. */
export function markExtensions(lines: Line[], above?: Line): Line[] {
  let previous = above;
  return lines.map((line) => {
    previous = previous && isExtension(previous, line) ? markExtension(previous, line) : line;
    return previous;
  });
}
