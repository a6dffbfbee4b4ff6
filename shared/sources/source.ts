import type { Observable } from '../base/observable';
import type { FileKind, PageId } from '../base/pages';
import type { Text } from '../lines/text';
import type { Source } from '../settings/schema';

/** One page's text in one language. It is `null` until the first read, and only read while subscribed to. */
export interface Feed extends Observable<Text | null> {
  /** A short name for what is read. */
  source: string;
  /** Resolves once the text holds all that was written before the call, or its host is too slow. */
  refresh(): Promise<void>;
  /** « Nouvelle séance »: ends the drafts that had begun by this place. A server does that by itself. */
  endDrafts?(place: number): void;
  /** Returns the notes that `remember` was last given, in this page or before a reload. */
  recall(): unknown;
  /** Keeps the show's notes with this text. They are saved soon, or at once with `now`. */
  remember(notes: unknown, options?: { now: boolean }): void;
}

/** One thing that is read, for the operator to see. `url` is `null` for what has no address. */
interface Origin {
  kind: FileKind;
  label: string;
  url: string | null;
}

/** Where text comes from. `chosen` is the page's `show.source`. */
export interface Feeds {
  /** Two languages that read the same thing get the same feed. */
  feed(page: PageId, lang: string, chosen?: Source): Feed;
}

export interface TextSource extends Feeds {
  origins(page: PageId, lang: string, chosen?: Source): Origin[];
}

/** A short hash (FNV-1a). It names a source in the settings, which must hold no address or path. */
export function hashText(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Makes a feed that keeps no notes, so whoever follows it starts afresh. `subject` names what is read. */
export function createPlainFeed(
  subject: string,
  text: Observable<Text | null>,
  refresh = async () => {},
): Feed {
  const { get, subscribe } = text;
  return { source: hashText(subject), get, subscribe, refresh, recall: () => undefined, remember() {} };
}

/** A feed's text as it stands now, whether or not anything is following it. */
export async function readFreshText(feed: Feed): Promise<Text | null> {
  const stop = feed.subscribe(() => {});
  await feed.refresh();
  const text = feed.get();
  stop();
  return text;
}
