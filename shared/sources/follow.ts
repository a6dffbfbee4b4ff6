// Makes one text of two files that are written one after the other, so that a line on its way from
// the current file to the history neither vanishes nor doubles.
import { FILE_KINDS, type FileKind } from '../pages';
import { type Feed, lastOf, PENDING_FEED, type Reading, sameReading } from '../text/feed';
import { growsFrom } from '../text/words';
import { type FileAccess, type FileFollower, followFile } from './file-follower';

/** The longest that one file's text waits for the other's read. */
const WAIT_MS = 250;
/** How long a current line that has joined the history stays hidden while its file still holds it. */
const JOINED_MS = 400;
const SAME_OUTAGE_MS = 1500;
/** After a change, more are expected for this long. */
const LIVELY_MS = 2000;

export interface FollowOptions {
  files: Record<FileKind, FileAccess | null>;
  /** Whether reads are cheap enough to add one when the current line is replaced. */
  eager: boolean;
  /** The text already on screen, which a failing read must keep. */
  initial?: Feed;
  publish(feed: Feed): void;
}

export type TextFollower = ReturnType<typeof followText>;

export function followText({ files, eager, initial = PENDING_FEED, publish }: FollowOptions) {
  const epoch = performance.now();
  let published = initial;
  let seen = initial;
  let joined: { reading: Reading; until: number } | null = null;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  let writing = 0;
  let changedAt = Number.NEGATIVE_INFINITY;

  const current = start('current', () => history);
  const history = start('history', () => current);

  function start(kind: FileKind, other: () => FileFollower): FileFollower {
    const file: FileFollower = followFile(kind, files[kind], initial[kind], {
      epoch,
      settled,
      isLively: () => performance.now() - changedAt < LIVELY_MS,
      confirming() {
        if (kind === 'current' && history.busySince === null) void history.read();
      },
      // One web page is a site's way to say "no such file". Two at once are a portal or a failing host.
      isOutage() {
        const [mine, theirs] = [file.webPageSince, other().webPageSince];
        return mine !== null && theirs !== null && Math.abs(mine - theirs) < SAME_OUTAGE_MS;
      },
    });
    return file;
  }

  function currentWasReplaced(): boolean {
    const [before] = seen.current.rows;
    const [after] = current.reading.rows;
    return before !== undefined && !(after && growsFrom(before.text, after.text));
  }

  function currentHasJoined(): boolean {
    const line = lastOf(current.reading.rows);
    if (!line || current.reading !== seen.current || seen.history.state === 'pending') return false;
    return history.reading.rows.some(({ text, at }) => at >= seen.history.size && growsFrom(line.text, text));
  }

  /** Whether the other half of the text is being read, and should come soon. */
  function expectsMore(): boolean {
    if (published === PENDING_FEED) return FILE_KINDS.some((kind) => seen[kind].state === 'pending');
    const { busySince, lastReadMs, asideSince } = history;
    if (asideSince !== null && performance.now() - asideSince < WAIT_MS) return true;
    return busySince !== null && Math.abs(busySince + lastReadMs - performance.now()) < WAIT_MS;
  }

  function settled() {
    const replaced = current.reading !== seen.current && currentWasReplaced();
    if (history.reading !== seen.history && currentHasJoined()) {
      joined = { reading: current.reading, until: performance.now() + JOINED_MS };
    }
    seen = { current: current.reading, history: history.reading };
    if (replaced && eager) {
      if (current.reading.rows.length === 0) void history.readAside();
      void history.read();
    }

    const mayWait = replaced || waiting !== undefined || published === PENDING_FEED;
    if (mayWait && expectsMore()) waiting ??= setTimeout(flush, WAIT_MS);
    else flush();
  }

  function flush() {
    clearTimeout(waiting);
    waiting = undefined;
    if (writing > 0) return;
    const hidden = joined?.reading === current.reading && (current.doubt || performance.now() < joined.until);
    const feed = {
      current: hidden ? { ...current.reading, rows: [] } : current.reading,
      history: history.reading,
    };
    if (FILE_KINDS.every((kind) => sameReading(feed[kind], published[kind]))) return;
    if (published !== initial) changedAt = performance.now();
    published = feed;
    publish(feed);
  }

  void current.read();
  void history.read();
  if (!files.current && !files.history) queueMicrotask(flush);

  return {
    /** Reads a file now: something says that it has changed. */
    poke: (kind: FileKind) => void (kind === 'current' ? current : history).read(),

    /** Runs a write of our own. Its result is whole once it ends, so it needs no second read. */
    async rewrite(write: () => Promise<void>) {
      writing++;
      try {
        await write();
        const [now, before] = await Promise.all([files.current?.read(), files.history?.read()]);
        if (now) current.impose(now);
        if (before) history.impose(before);
        seen = { current: current.reading, history: history.reading };
        joined = null;
      } finally {
        writing--;
        flush();
      }
    },

    stop() {
      clearTimeout(waiting);
      current.stop();
      history.stop();
    },
  };
}
