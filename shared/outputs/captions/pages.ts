import type { Ruler } from '../../show/pace/ruler';
import { wrap } from '../../text/language/wrap';
import { toCaptionText } from './charset';

export const CAPTION: Ruler = {
  width: 32,
  rows: 2,
  centred: false,
  measure: (texts) => texts.map(({ length }) => length),
};

/** OBS cuts a caption at 128 bytes. */
const MAX_BYTES = 127;
const SHORTEST_MS = 1000;

/** Lines as so many captions. Each line starts a row. */
export function captionsOf(lines: string[]): string[] {
  const pages: string[] = [];
  for (const row of lines.flatMap((line) => wrap(toCaptionText(line), CAPTION.width))) {
    const joined = `${pages[pages.length - 1]}\n${row}`;
    const fits =
      joined.split('\n').length <= CAPTION.rows && new TextEncoder().encode(joined).length <= MAX_BYTES;
    if (pages.length > 0 && fits) pages[pages.length - 1] = joined;
    else pages.push(row);
  }
  return pages;
}

/** `pace` is in characters a second. */
export const readingMs = (caption: string, pace: number) =>
  Math.max(SHORTEST_MS, (caption.length * 1000) / pace);
