import { type Line, type Said, saidWhole } from './line';
import { wordsOf } from './words';

/**
 * The first `count` words of these lines, which have slid out of a window. A window of characters may have
 * cut the next word in two: `firstKey` is what is left of it.
 */
export function findSlidOut(lines: Line[], count: number, firstKey = ''): Said[] {
  if (count === 0) return [];
  let remaining = count;
  return lines.flatMap((line) => {
    if (remaining < 0) return [];
    const words = wordsOf(line.text);
    const first = words[remaining];
    remaining -= words.length;
    if (!first) return [saidWhole(line)];
    const cutInside = first.key.endsWith(firstKey) ? first.key.length - firstKey.length : 0;
    // An opening quote or bracket stays with its word.
    const end =
      cutInside > 0
        ? first.start + cutInside
        : line.text.slice(0, first.start).replace(/[«“„¿¡(["]\s?$/, '').length;
    return end > 0 ? [{ line, start: 0, end }] : [];
  });
}
