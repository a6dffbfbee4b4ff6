// Where a page looks for the line of an edit: in all that it may still show, and in what that has just been.

import { knownLines, type Text } from '../../lines/text';
import type { LineEdit } from '../../settings/schema';
import { afterGone, type KeptLine, withKept } from '../drafts/kept';
import type { Delay } from '../timing/delay';
import { type Placement, placeEdits } from './placing';

interface Circumstances {
  text: Text;
  recent: Text[];
  delay: Delay;
  /** The lines that a pace has kept since they left the files. */
  kept?: KeptLine[];
  lang: string;
  lookForMs: number;
}

export function withLineEdits(before: Placement[] = [], edits: LineEdit[], circumstances: Circumstances) {
  if (edits.length === 0 && before.length === 0) return undefined;
  const { text, recent, delay, kept = [], lang, lookForMs } = circumstances;
  const now = performance.now() - text.offset;
  const firsts = [kept[0], delay.text.gone[0], delay.text.lines[0]].flatMap((line) => line?.places[0] ?? []);

  function views() {
    const texts = [delay.text, ...delay.waiting.map((each) => each.text), text];
    const held = texts.reduce((all, each) => withKept(all, each.lines, each, now), kept);
    return [afterGone(held, text), ...recent.map(knownLines)];
  }

  return placeEdits(before, edits, {
    text,
    lang,
    now,
    lookForMs,
    views,
    oldest: firsts.length > 0 ? Math.min(...firsts) : 0,
  });
}
