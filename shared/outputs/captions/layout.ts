// How much text a closed caption holds, and how long it takes to read.
import type { Ruler } from '../../show/pace/ruler';
import { wrap } from '../../text/language/wrap';
import { toCaptionText } from './charset';

export const CAPTION_RULER: Ruler = {
  width: 32,
  rows: 2,
  centred: false,
  measure: (texts) => texts.map(({ length }) => length),
};

/** OBS cuts a caption at 128 bytes. */
const MAX_BYTES = 127;
const SHORTEST_MS = 1000;

/** Wraps lines into rows, and groups those into captions. Each line starts a row. */
export function splitCaptions(lines: string[]): string[] {
  const captions: string[] = [];
  for (const row of lines.flatMap((line) => wrap(toCaptionText(line), CAPTION_RULER.width))) {
    const joined = `${captions[captions.length - 1]}\n${row}`;
    const fits =
      joined.split('\n').length <= CAPTION_RULER.rows && new TextEncoder().encode(joined).length <= MAX_BYTES;
    if (captions.length > 0 && fits) captions[captions.length - 1] = joined;
    else captions.push(row);
  }
  return captions;
}

/** `pace` is in characters a second. */
export const readingMs = (caption: string, pace: number) =>
  Math.max(SHORTEST_MS, (caption.length * 1000) / pace);
