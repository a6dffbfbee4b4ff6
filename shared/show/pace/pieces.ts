// Where a line may be broken into rows.
import { CHINESE_AND_JAPANESE, SOUTHEAST_ASIAN } from '../../text/language/unspaced';

const UNSPACED = `[${CHINESE_AND_JAPANESE}。、，！？：；」』）]`;
const CLOSES = String.raw`[\s\p{M}\p{Pe}\p{Pf}\p{Po}…ー々]`;
const OPENS = String.raw`[\s\p{Ps}\p{Pi}]`;
const BREAK = new RegExp(
  [
    // After a space, but not a no-break one, nor one that French punctuation holds on to.
    String.raw`(?<=[^\S\u00a0\u202f])(?=\S)(?<!«\s+)(?![?!:;»%]+(?![\p{L}\p{N}]))`,
    // After a hyphen with three letters on each side: `Top-Shelf`, but not `est-ce`.
    String.raw`(?<=\p{L}{3}-)(?=\p{L}{3})`,
    // Beside a Chinese or Japanese sign, but not after an opening mark or before a closing one.
    `(?:(?<=${UNSPACED})|(?=${UNSPACED}))(?<!${OPENS})(?!${CLOSES})`,
  ].join('|'),
  'u',
);
/** These scripts have words but no spaces: it takes a dictionary to find them. */
const NEEDS_DICTIONARY = new RegExp(`[${SOUTHEAST_ASIAN}]`, 'u');

type Segmenter = new (
  lang: undefined,
  options: { granularity: string },
) => { segment(text: string): Iterable<{ segment: string }> };

/** Spaces and punctuation stay with the segment before them. */
function splitSegments(text: string, granularity: 'word' | 'grapheme'): string[] {
  // vMix 24 has no `Intl.Segmenter`.
  const { Segmenter } = Intl as { Segmenter?: Segmenter };
  const parts = Segmenter
    ? Array.from(new Segmenter(undefined, { granularity }).segment(text), ({ segment }) => segment)
    : (text.match(/\P{M}\p{M}*/gu) ?? [text]);
  const joined: string[] = [];
  for (const part of parts) joined.push(/^[\s\p{Po}]/u.test(part) ? (joined.pop() ?? '') + part : part);
  return joined;
}

/** The parts of a line that a row never breaks, each with the space that follows it. */
export const splitPieces = (text: string): string[] =>
  text.split(BREAK).flatMap((piece) => (NEEDS_DICTIONARY.test(piece) ? splitSegments(piece, 'word') : piece));

/** A piece that is wider than a whole row may be broken between any two letters. */
export const splitLetters = (piece: string) => splitSegments(piece, 'grapheme');
