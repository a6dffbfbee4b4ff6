import * as v from 'valibot';
import { LIMITS } from '../limits';
import type { Observable } from '../observable';
import { FILE_KINDS, type FileKind, type PageId } from '../pages';
import { FILE_STATES } from './reading';

const lineSchema = v.object({
  text: v.string(),
  /** Where the line starts in its file, in bytes. It tells one `Merci.` from the next. */
  at: v.number(),
});

const readingSchema = v.object({
  state: v.picklist(FILE_STATES),
  from: v.number(),
  /** The file's last lines. After `junk` or `unreachable`, those of the last good read. */
  rows: v.array(lineSchema),
  size: v.number(),
});

export const feedSchema = v.object({
  current: readingSchema,
  history: readingSchema,
  /** When the files were last written, where the source can tell. */
  writtenAt: v.optional(v.number()),
});

/** An `open` line is in the current file, so it may still be corrected or dropped. */
export type Line = v.InferOutput<typeof lineSchema> & { open?: boolean };
export type Reading = v.InferOutput<typeof readingSchema>;
export type FileState = Reading['state'];
export type Feed = v.InferOutput<typeof feedSchema>;

/** Where text comes from. */
export interface TextSource {
  /** Names what is read, for whatever a page remembers about it. */
  id: string;
  feed(page: PageId, lang: string): Observable<Feed>;
  /** The text as it stands now, which a polled feed may be behind. */
  read(page: PageId, lang: string): Promise<Feed>;
  /** What it reads, for the operator to see. `url` is `null` for what has no address. */
  origins(page: PageId, lang: string): { kind: FileKind; label: string; url: string | null }[];
}

export const noText = (state: FileState): Reading => ({ state, rows: [], from: 0, size: 0 });
export const PENDING_FEED: Feed = { current: noText('pending'), history: noText('pending') };

/** A failed read says nothing about the file, so the text on screen stays. */
export const hasFailed = ({ state }: Reading) => state === 'junk' || state === 'unreachable';

/** Whether anything is known of the text yet, be it only that there is none. */
export function isKnown({ current, history }: Feed): boolean {
  return [current, history].some(
    (file) => file.rows.length > 0 || !(hasFailed(file) || ['pending', 'unused'].includes(file.state)),
  );
}

export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

export function sameTexts(a: Line[], b: Line[]): boolean {
  return a === b || (a.length === b.length && a.every((line, index) => line.text === b[index]?.text));
}

export function sameReading(a: Reading, b: Reading): boolean {
  return a.state === b.state && a.size === b.size && sameTexts(a.rows, b.rows);
}

/** How many of the current file's first lines are already the history's last ones. */
function overlap(history: Line[], current: Line[]): number {
  for (let count = Math.min(history.length, current.length, LIMITS.keptLines); count > 0; count--) {
    const start = history.length - count;
    let same = 0;
    while (same < count && history[start + same]?.text === current[same]?.text) same++;
    if (same === count) return count;
  }
  return 0;
}

/** The history's lines, then the current ones, placed where they will be once they have joined it. */
export function feedLines({ history, current }: Feed): Line[] {
  const fresh = current.rows.slice(overlap(history.rows, current.rows));
  const placed = fresh.map(({ text, at }) => ({ text, at: history.size + at, open: true }));
  return [...history.rows, ...placed].slice(-LIMITS.keptLines);
}

/** A feed once both of its files have answered, or as it stands after `patienceMs`. */
export function firstFeed(feed: Observable<Feed>, patienceMs = 4000): Promise<Feed> {
  return new Promise((resolve) => {
    const stop = feed.subscribe(check);
    const timer = setTimeout(finish, patienceMs);
    function finish() {
      clearTimeout(timer);
      resolve(feed.get());
      stop();
    }
    function check() {
      if (FILE_KINDS.every((kind) => feed.get()[kind].state !== 'pending')) finish();
    }
    check();
  });
}
