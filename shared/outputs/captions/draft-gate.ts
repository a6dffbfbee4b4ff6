// A caption cannot be taken back, so the drafts of a writer that makes final lines wait for them.
import { endsItsLines } from '../../lines/text';
import { isDraft } from '../../show/drafts/drafts';
import type { Passage } from '../../show/picture/language-track';
import type { Waiting } from './next-caption';

/** The final line may never come: the first draft goes once it has stood this long, or has this many words waiting. */
const PATIENCE = { ms: 4000, words: 30 };
const NEVER = Number.POSITIVE_INFINITY;

/** Gives a function that says what may go out, and when more will. */
export function createDraftGate() {
  let first: { id: number; text: string; since: number; isOpen: boolean } | undefined;

  return (
    waiting: Waiting[],
    { lines, written }: Passage,
    now: number,
  ): { lines: Waiting[]; opensAt: number } => {
    const index = waiting.findIndex(({ line }) => isDraft(line));
    const draft = waiting[index];
    if (!draft || !written || !endsItsLines(written)) return { lines: waiting, opensAt: NEVER };
    if (draft.line !== lines.find(isDraft)) return { lines: waiting.slice(0, index), opensAt: NEVER };
    const { id, places } = draft.line;
    // Its steady words may stay the same while the recogniser rewrites the rest.
    const text = `${draft.line.text}\n${written.lines.find((line) => line.id === id)?.text}`;
    const isLong = places.length - draft.start > PATIENCE.words;
    if (first?.id !== id || first.text !== text) first = { id, text, since: now, isOpen: false };
    first.isOpen ||= isLong || now >= first.since + PATIENCE.ms;
    return first.isOpen
      ? { lines: waiting.slice(0, index + 1), opensAt: NEVER }
      : { lines: waiting.slice(0, index), opensAt: first.since + PATIENCE.ms };
  };
}
