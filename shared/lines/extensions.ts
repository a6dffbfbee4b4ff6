// whisper.cpp's `stream -f` appends its sentence again each time that it has heard more of it.
import { startsWith, TELLING_WORDS } from './compare';
import { type Line, lastPlaceOf } from './line';
import { keysOf } from './words';

/** `Oui.` and `Oui, je vote pour.` are two lines. */
function isExtension(before: Line, line: Line): boolean {
  const count = before.places.length;
  return (
    count >= TELLING_WORDS && line.places.length > count && startsWith(keysOf(line.text), keysOf(before.text))
  );
}

/**
 * Flags the history's lines that extend the one before; `above` is before them all. Such a line takes that
 * one's places and the next ones, so what took that one off the air takes it off too.
 */
export function flagExtensions(lines: Line[], above?: Line): Line[] {
  let before = above;
  return lines.map((line) => {
    before = before && before.id !== line.id && isExtension(before, line) ? extend(before, line) : line;
    return before;
  });
}

function extend(before: Line, line: Line): Line {
  const placeAt = (index: number) =>
    before.places[index] ?? lastPlaceOf([before]) + 1 + index - before.places.length;
  return {
    ...line,
    extends: before.id,
    places: line.wasDraft ? line.places : line.places.map((_, index) => placeAt(index)),
  };
}
