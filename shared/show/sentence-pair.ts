import { sameJson } from '../json';
import { LIMITS } from '../limits';
import { createValue, type Observable, observe } from '../observable';
import { splitSentences } from '../text/sentences';
import type { Block, Picture } from './picture';

/** Two sentences may be spread over many short lines. */
export const LINES_FOR_SENTENCES = 60;

/** The last two sentences. With fewer, the pair on screen stays, unless it was wiped. */
function nextPair(block: Block, before: Block | undefined): Block {
  const sentences = splitSentences(block.lines.join(' ').slice(-3 * LIMITS.lineLength), block.lang);
  if (sentences.length < 2) return before?.wipe === block.wipe ? before : { ...block, lines: [] };
  return { ...block, lines: sentences.slice(-2).map((sentence) => sentence.slice(-LIMITS.lineLength)) };
}

/** The test overlay's picture: each block's lines become its last two sentences. */
export function withSentencePair(lines: Observable<Picture | null>): Observable<Picture | null> {
  const value = createValue<Picture | null>(null, (set) =>
    observe(lines, (picture) => {
      if (!picture) return;
      const before = value.get();
      const blocks = picture.blocks.map((block, index) => nextPair(block, before?.blocks[index]));
      if (before?.settings !== picture.settings || !sameJson(before.blocks, blocks))
        set({ ...picture, blocks });
    }),
  );
  return value;
}
