// Reads a pair of files and runs a tracker on them, in a page or in the server.
import { sameJson } from '../base/json';
import { sameItems } from '../base/lists';
import { FILE_KINDS, type FileKind } from '../base/pages';
import { type TrackerMemory, uniqueName } from '../lines/memory';
import type { Text } from '../lines/text';
import {
  awaitedReads,
  JOIN_MS,
  linesOf,
  NEW_TRACKER,
  type Snapshot,
  type Step,
  track,
} from '../lines/tracker';
import type { Reading } from '../text/files/reading';
import { type FileAccess, type FileFollower, followFile } from './file-follower';
import type { Rest, RestingFile } from './rest';

const SAME_OUTAGE_MS = 1500;
/** After a change, more are expected for this long. */
const CHANGED_LATELY_MS = 2000;
/** How often a tracker that waits for a read is asked again. */
const WAITING_MS = 25;
/** How long `refresh` waits. The operator is waiting too, and in OBS a missing file is slow to say so. */
const PATIENCE_MS = { usual: 2500, mayBeSlow: 500, slow: 100 };
/** A crash may have lost the last ids and places given. Starting past them, none is given twice. */
const LOST_COUNT = 1_000_000;
const GONE_SENT = 8;
/** At rest, most reads go to the file where the next word is expected. */
const SHARES = { expected: 4, unknown: 2, other: 1 };

export interface FollowOptions {
  files: Record<FileKind, FileAccess | null>;
  /** Whether reads cost little enough to add some. */
  cheapReads: boolean;
  /** Slows the reads down during a long silence. */
  rest?: Rest;
  memory?: TrackerMemory | null;
  /** When the files were last written, on the calendar's clock, where that can be known. */
  writtenAt?(): number | undefined;
  /** Called at each step, with the history's reading, before the text is published. */
  onStep?(step: Step, history: Reading): void;
  publish(text: Text): void;
}

export type TextFollower = ReturnType<typeof followText>;

export function followText({ files, cheapReads, rest, memory, writtenAt, onStep, publish }: FollowOptions) {
  const epoch = performance.now();
  const name = memory?.name ?? uniqueName();
  const unseenMs = memory ? Math.max(0, Date.now() - memory.savedAt) : 0;
  const offset = epoch - ((memory?.time ?? 0) + unseenMs);
  const clock = (time = performance.now()) => Math.ceil(time - offset);
  let tracker = memory ? { ...memory.tracker, count: memory.tracker.count + LOST_COUNT } : NEW_TRACKER;
  let text: Text | undefined;
  let tracked: Reading[] = [];
  let changedAt = Number.NEGATIVE_INFINITY;
  /** Where this writer's lines start: in the current file, if it has ever written there. */
  let expected: FileKind | undefined;
  let writing = 0;
  /** The end of a wait for the other file's read in flight. */
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  const refreshes = new Set<() => void>();

  const current = start('current', () => history);
  const history = start('history', () => current);
  const followers = { current, history };
  const resting = { current: atRest('current'), history: atRest('history') };
  const leaveRest = FILE_KINDS.flatMap((kind) => (files[kind] && rest?.join(resting[kind])) ?? []);

  function atRest(kind: FileKind): RestingFile {
    return {
      read: () => void followers[kind].read(),
      share() {
        if (followers[kind].reading.state !== 'found') return SHARES.other;
        if (!expected) return SHARES.unknown;
        return expected === kind ? SHARES.expected : SHARES.other;
      },
    };
  }

  function start(kind: FileKind, other: () => FileFollower): FileFollower {
    const file: FileFollower = followFile(kind, files[kind], {
      epoch,
      cheapReads,
      settled,
      changedLately: () => performance.now() - changedAt < CHANGED_LATELY_MS,
      leastPace: () => rest?.paceOf(resting[kind]) ?? 0,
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

  function nextStep(whole: boolean) {
    const of = ({ reading, since, confirmedAt }: FileFollower) => ({
      reading,
      since: clock(since),
      readAt: clock(confirmedAt),
    });
    const resumes = memory && !text;
    const snapshot: Snapshot = {
      current: of(current),
      history: of(history),
      whole,
      ...(resumes && { unseenMs }),
    };
    // What is found at the start was written no later than the files say.
    const age = text ? 0 : Math.max(0, Date.now() - (writtenAt?.() ?? Date.now()));
    return { snapshot, step: track(tracker, snapshot, clock() - Math.round(age)) };
  }

  /** Whether the history is being read, and should answer soon. */
  function expectsHistory(): boolean {
    const { busySince, lastReadMs, retrySince } = history;
    if (retrySince !== null && performance.now() - retrySince < JOIN_MS) return true;
    return busySince !== null && Math.abs(busySince + lastReadMs - performance.now()) < JOIN_MS;
  }

  function settled() {
    const unchanged = sameItems(tracked, [current.reading, history.reading]);
    if (writing === 0 && (!unchanged || awaitedReads(tracker).length > 0)) {
      const next = nextStep(false);
      // A writer that has kept no history yet may be starting one with the line that it has just ended.
      const ended = !next.step.tracker.keepsHistory && !sameItems(next.step.tracker.gone, tracker.gone);
      if (ended && cheapReads && deadline === undefined) {
        if (current.reading.rows.length === 0) void history.retryMissing();
        void history.read();
      }
      // Words that have left a draft may be in the history's answer, which is on its way.
      const reworded = next.step.tracker.leaving.some(
        (each) => !each.shown && !tracker.leaving.some(({ place }) => place === each.place),
      );
      const starting = !text && FILE_KINDS.some((kind) => followers[kind].reading.state === 'pending');
      if (starting || ((ended || reworded) && expectsHistory()))
        deadline ??= setTimeout(() => commit(nextStep(false)), JOIN_MS);
      else commit(next);
    }
    for (const check of refreshes) check();
  }

  function commit({ snapshot, step }: ReturnType<typeof nextStep>) {
    clearTimeout(deadline);
    deadline = undefined;
    if (writing > 0) return;
    tracker = step.tracker;
    if (text && !sameItems(tracked, [current.reading, history.reading])) {
      changedAt = performance.now();
      expected = tracked[0] === current.reading ? (expected ?? 'history') : 'current';
      rest?.wake();
    }
    tracked = [current.reading, history.reading];
    onStep?.(step, history.reading);
    clearTimeout(waiting);
    if (awaitedReads(tracker).length > 0) waiting = setTimeout(readAwaited, WAITING_MS);

    const stateOf = ({ reading }: FileFollower) => ({
      state: reading.state,
      empty: reading.rows.length === 0,
      detail: reading.detail,
    });
    const before = text;
    const next: Text = {
      tracker: name,
      lines: linesOf(tracker, snapshot),
      gone: tracker.gone.slice(-GONE_SENT),
      lastPlace: tracker.count,
      keepsHistory: tracker.keepsHistory,
      files: { current: stateOf(current), history: stateOf(history) },
      offset,
      foundAt: memory ? undefined : (before?.foundAt ?? tracker.time),
    };
    if (
      before &&
      sameItems(before.lines, next.lines) &&
      sameJson(before.files, next.files) &&
      before.lastPlace === next.lastPlace
    )
      return;
    text = next;
    publish(next);
  }

  function readAwaited() {
    waiting = setTimeout(readAwaited, WAITING_MS);
    for (const [kind, from] of awaitedReads(tracker)) {
      const file = followers[kind];
      if (clock() < from || clock(file.busySince ?? file.readAt) >= from) continue;
      void file.retryMissing();
      void file.read();
    }
    settled();
  }

  function patienceFor(kind: FileKind): number {
    if (!files[kind]?.confirmMissingWithin) return PATIENCE_MS.usual;
    return followers[kind].reading.state === 'missing' ? PATIENCE_MS.slow : PATIENCE_MS.mayBeSlow;
  }

  void current.read();
  void history.read();
  if (!files.current && !files.history) queueMicrotask(settled);

  return {
    /** Reads a file now: something says that it has changed. */
    poke: (kind: FileKind) => void followers[kind].read(),

    memory: (): TrackerMemory => ({ name, tracker, time: clock(), savedAt: Date.now() }),

    /** Resolves once the text holds all that was written before the call, or the files are too slow. */
    refresh: () =>
      new Promise<void>((resolve) => {
        const asked = performance.now();
        // A capped history that has got shorter has a new line, which only counts once it is confirmed.
        const readAt = (kind: FileKind) =>
          kind === 'history' && files.history ? history.confirmedAt : followers[kind].readAt;
        const isRead = (kind: FileKind) =>
          readAt(kind) >= asked || performance.now() - asked >= patienceFor(kind);
        const timer = setInterval(check, WAITING_MS);
        function check() {
          const isWhole = text && deadline === undefined && tracker.heldSince === null;
          if (!(isWhole && FILE_KINDS.every(isRead)) && performance.now() - asked < PATIENCE_MS.usual) return;
          refreshes.delete(check);
          clearInterval(timer);
          resolve();
        }
        refreshes.add(check);
        for (const kind of FILE_KINDS) void followers[kind].read();
      }),

    /** Runs a write of our own. Its result is whole once it ends, so it needs no second read. */
    async rewrite(write: () => Promise<void>) {
      writing++;
      try {
        await write();
        const [now, before] = await Promise.all([files.current?.read(), files.history?.read()]);
        if (now) current.set(now);
        if (before) history.set(before);
      } finally {
        writing--;
        commit(nextStep(true));
      }
    },

    stop() {
      clearTimeout(deadline);
      clearTimeout(waiting);
      current.stop();
      history.stop();
      for (const leave of leaveRest) leave();
    },
  };
}
