// The line that is being typed, and what the server must be told as it changes.
import * as v from 'valibot';
import { uniqueName } from '../../../shared/base/unique-name';
import { type SentLine, sentLineSchema } from '../../../shared/link/api/line-sender';

/** The last draft that was sent of it. */
export const typedLineSchema = v.nullable(sentLineSchema);
type TypedLine = v.InferOutput<typeof typedLineSchema>;

export const NO_LINE: TypedLine = null;

/** The words that a space follows. */
export const findWholeWords = (text: string) =>
  text.slice(0, text.length - (text.split(/\s/).pop() ?? '').length).trim();

/** Whether the caret is at work on a word that has already aired. */
export function isInMidWord(text: string, caret: number | null): boolean {
  return caret !== null && /\S/.test(text[caret - 1] ?? '') && /\s/.test(text.slice(caret));
}

/** If the page's language has changed, the draft leaves the former one. */
export function listPosts(draft: TypedLine, wanted: Omit<SentLine, 'surtitreId'>) {
  const same = draft?.lang === wanted.lang ? draft : null;
  const posts: SentLine[] = draft && !same ? [{ ...draft, text: '' }] : [];
  const line = { ...wanted, surtitreId: same?.surtitreId ?? uniqueName() };
  if (wanted.text !== (same?.text ?? '') || (wanted.final && wanted.text)) posts.push(line);
  return { posts, next: wanted.final || !wanted.text ? NO_LINE : line };
}
