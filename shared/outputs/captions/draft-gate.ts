// A caption cannot be taken back, so a draft waits for its final, if its writer makes finals.
import { endsItsLines } from '../../lines/text';
import { isDraft } from '../../show/drafts/drafts';
import type { ReleasedText } from '../../show/picture/language-track';
import type { WaitingLine } from './next-caption';

/** The final line may never come: the first draft goes once it has stood this long, or has this many words waiting. */
const PATIENCE = { ms: 4000, words: 30 };
const NEVER = Number.POSITIVE_INFINITY;

/** Returns a function that says which of the waiting lines may go out, and when one more will. */
export function createDraftGate() {
  let firstDraft: { id: number; text: string; since: number; mayGo: boolean } | undefined;

  return (
    waiting: WaitingLine[],
    { lines, written }: ReleasedText,
    now: number,
  ): { lines: WaitingLine[]; opensAt: number } => {
    const index = waiting.findIndex(({ line }) => isDraft(line));
    const draft = waiting[index];
    if (!draft || !written || !endsItsLines(written)) return { lines: waiting, opensAt: NEVER };
    if (draft.line !== lines.find(isDraft)) return { lines: waiting.slice(0, index), opensAt: NEVER };
    const { id, places } = draft.line;
    // The written text counts too: a draft's steady words may stay the same while the recogniser rewrites the rest.
    const text = `${draft.line.text}\n${written.lines.find((line) => line.id === id)?.text}`;
    const isLong = places.length - draft.start > PATIENCE.words;
    if (firstDraft?.id !== id || firstDraft.text !== text)
      firstDraft = { id, text, since: now, mayGo: false };
    firstDraft.mayGo ||= isLong || now >= firstDraft.since + PATIENCE.ms;
    return firstDraft.mayGo
      ? { lines: waiting.slice(0, index + 1), opensAt: NEVER }
      : { lines: waiting.slice(0, index), opensAt: firstDraft.since + PATIENCE.ms };
  };
}
