// Reads a pair of files and runs a tracker on them, in a page or in the server.
import { sameJson } from '../base/json';
import { sameItems } from '../base/lists';
import { FILE_KINDS, type FileKind } from '../base/pages';
import { uniqueName } from '../base/unique-name';
import type { TrackerMemory } from '../lines/memory';
import { DEPARTED, JOIN_MS } from '../lines/state';
import type { Text } from '../lines/text';
import {
  endDrafts,
  findAwaited,
  linesOf,
  NEW_TRACKER,
  type Snapshot,
  type Step,
  track,
} from '../lines/tracker';
import type { Reading } from '../text/files/reading';
import { type FileAccess, type FileFollower, followFile } from './file-follower';
import { createHistoryWait } from './history-wait';
import type { Rest, RestingFile } from './rest';

const SAME_OUTAGE_MS = 1500;
/** After a change, more are expected for this long. */
const CHANGED_LATELY_MS = 2000;
/** How often a step that waits for a read is tried again. */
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
  let firstAnswerAt: number | undefined;
  /** Set while a step waits for the history. */
  let retry: ReturnType<typeof setTimeout> | undefined;
  /** For a draft that waits on screen for its final: a last read of the history, then its leaving. */
  let departures: ReturnType<typeof setTimeout>[] = [];
  const refreshes = new Set<() => void>();

  const current = start('current', () => history);
  const history = start('history', () => current);
  const followers = { current, history };
  const historyWait = createHistoryWait(current, history, cheapReads);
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

  function nextStep(isDeclared = false) {
    const snapshot: Snapshot = { current: current.reading, history: history.reading, isDeclared };
    // What is found at the start was written no later than the files say.
    const age = text ? 0 : Math.max(0, Date.now() - (writtenAt?.() ?? Date.now()));
    return { snapshot, step: track(tracker, snapshot, clock() - Math.round(age)) };
  }

  /** At the start, the slower file is waited for, briefly. */
  function isStarting(): boolean {
    firstAnswerAt ??= performance.now();
    const isPending = FILE_KINDS.some((kind) => followers[kind].reading.state === 'pending');
    return !text && isPending && performance.now() - firstAnswerAt < JOIN_MS;
  }

  /** Makes a step, unless it has to wait for a read. */
  function advance() {
    clearTimeout(retry);
    retry = undefined;
    if (writing > 0) return;
    const next = nextStep();
    if (isStarting() || historyWait.mustWait(tracker, next.step.tracker))
      retry = setTimeout(advance, WAITING_MS);
    else commit(next);
  }

  function settled() {
    if (!sameItems(tracked, [current.reading, history.reading])) advance();
    for (const check of refreshes) check();
  }

  function scheduleDeparture() {
    for (const timer of departures) clearTimeout(timer);
    const awaited = findAwaited(tracker);
    const first = tracker.departed.find(({ isShown, line }) => isShown || line === awaited);
    const ms = first ? first.since + DEPARTED.shownMs - clock() : 0;
    departures = first
      ? [setTimeout(history.read, Math.max(0, ms - JOIN_MS)), setTimeout(advance, ms + 1)]
      : [];
  }

  function commit({ snapshot, step }: ReturnType<typeof nextStep>) {
    clearTimeout(retry);
    retry = undefined;
    historyWait.end();
    tracker = step.tracker;
    if (text && !sameItems(tracked, [current.reading, history.reading])) {
      changedAt = performance.now();
      expected = tracked[0] === current.reading ? (expected ?? 'history') : 'current';
      rest?.wake();
    }
    tracked = [current.reading, history.reading];
    onStep?.(step, history.reading);
    scheduleDeparture();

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
      awaited: findAwaited(tracker),
      lastPlace: tracker.lastPlace,
      keepsHistory: tracker.keepsHistory,
      files: { current: stateOf(current), history: stateOf(history) },
      offset,
      foundAt: memory ? undefined : (before?.foundAt ?? tracker.time),
    };
    if (
      before &&
      sameItems(before.lines, next.lines) &&
      sameJson(before.files, next.files) &&
      before.awaited === next.awaited &&
      before.lastPlace === next.lastPlace
    )
      return;
    text = next;
    publish(next);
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
        // An emptying, or a history that has got shorter, only counts once it is confirmed.
        const readAt = (kind: FileKind) => (files[kind] ? followers[kind].confirmedAt : asked);
        const isRead = (kind: FileKind) =>
          readAt(kind) >= asked || performance.now() - asked >= patienceFor(kind);
        const timer = setInterval(check, WAITING_MS);
        function check() {
          const isWhole = text && retry === undefined;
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
        if (writing === 0) commit(nextStep(true));
      }
    },

    /** « Nouvelle séance »: ends the drafts that had begun by this place. */
    endDrafts(place: number) {
      tracker = endDrafts(tracker, place, clock());
      if (text) advance();
    },

    stop() {
      for (const timer of [retry, ...departures]) clearTimeout(timer);
      current.stop();
      history.stop();
      for (const leave of leaveRest) leave();
    },
  };
}
