// whisper.cpp's `stream -f` appends its sentence again each time that it has heard more of it.
import { startsWith } from './compare';
import type { Line } from './line';
import { keysOf } from './words';

/** `Oui.` and `Oui, je vote pour.` are two lines. */
const SHORTEST = 3;

function isExtension(before: Line, line: Line): boolean {
  const count = before.places.length;
  return (
    count >= SHORTEST && line.places.length > count && startsWith(keysOf(line.text), keysOf(before.text))
  );
}

/** Flags the history's lines that extend the one before. The lines of `former` have been looked at. */
export function flagExtensions(history: Line[], former: Line[]): Line[] {
  const known = new Set(former);
  return history.map((line, index) => {
    // A history capped at one line has already lost the one before.
    const before = index > 0 ? history[index - 1] : former.length === 1 ? former[0] : undefined;
    if (known.has(line) || !before || before.id === line.id) return line;
    const extended = isExtension(before, line) ? before.id : undefined;
    return extended === line.extends ? line : { ...line, extends: extended };
  });
}
