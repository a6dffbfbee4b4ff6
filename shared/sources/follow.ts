// Reads a pair of files and runs a tracker on them, in a page or in the server.
import { sameJson } from '../base/json';
import { sameItems } from '../base/lists';
import { stopAll } from '../base/observable';
import { FILE_KINDS, type FileKind } from '../base/pages';
import { createUniqueName } from '../base/unique-name';
import type { TrackerMemory } from '../lines/memory';
import { DEPARTED, JOIN_MS } from '../lines/state';
import type { Text } from '../lines/text';
import {
  endDrafts,
  findAwaitedDraft,
  listTrackedLines,
  NEW_TRACKER,
  type Snapshot,
  type Step,
  track,
} from '../lines/tracker';
import type { Reading } from '../text/files/reading';
import { type FileAccess, type FileFollower, followFile } from './file-follower';
import { createHistoryWait } from './history-wait';
import type { Rest, RestingFile } from './rest';

/** Two files that turn into web pages within this time of each other are one outage. */
const SAME_OUTAGE_MS = 1500;
/** After a change, more are expected for this long. */
const CHANGED_LATELY_MS = 2000;
/** How often a step that waits for a read is tried again. */
const RETRY_MS = 25;
/**
 * How long `refresh` waits for a file. The operator is waiting too, so it waits less where the read of a
 * missing file is slow to fail, as in OBS, and least if the file is known to be missing.
 */
const PATIENCE_MS = { usual: 2500, mayBeMissing: 500, missing: 100 };
/**
 * A crash may have lost the last ids and places given. The count resumes this far on, so that none is given
 * twice.
 */
const CRASH_MARGIN = 1_000_000;
/** How many of the lines that have left the files a text carries. */
const GONE_LINES_KEPT = 8;
/** At rest, most reads go to the file where the next word is expected. */
const SHARES = { expected: 4, unknown: 2, other: 1 };

export interface FollowOptions {
  files: Record<FileKind, FileAccess | null>;
  /** Whether reads cost so little that extra ones may be made, to confirm a change. */
  cheapReads: boolean;
  /** Slows the reads down during a long silence. */
  rest?: Rest;
  memory?: TrackerMemory | null;
  /** When the files were last written, as `Date.now()`, where that can be known. */
  writtenAt?(): number | undefined;
  /** Called at each step, with the history's reading, before the text is published. */
  onStep?(step: Step, history: Reading): void;
  publish(text: Text): void;
}

const summarizeFile = ({ reading }: FileFollower) => ({
  state: reading.state,
  empty: reading.rows.length === 0,
  detail: reading.detail,
});

const isSameText = (a: Text, b: Text) =>
  sameItems(a.lines, b.lines) &&
  sameJson(a.files, b.files) &&
  a.awaited === b.awaited &&
  a.lastPlace === b.lastPlace;

export type TextFollower = ReturnType<typeof followText>;

export function followText({ files, cheapReads, rest, memory, writtenAt, onStep, publish }: FollowOptions) {
  const epoch = performance.now();
  const name = memory?.name ?? createUniqueName();
  const downtimeMs = memory ? Math.max(0, Date.now() - memory.savedAt) : 0;
  // The tracker's clock goes on from where its memory left it, plus the time that has passed since.
  const offset = epoch - ((memory?.time ?? 0) + downtimeMs);
  const readClock = (time = performance.now()) => Math.ceil(time - offset);
  let tracker = memory ? { ...memory.tracker, count: memory.tracker.count + CRASH_MARGIN } : NEW_TRACKER;
  let text: Text | undefined;
  /** The readings of the current file and of the history that the last step was made from. */
  let trackedReadings: Reading[] = [];
  let changedAt = Number.NEGATIVE_INFINITY;
  /** The file where the next word is expected: the current file, if this writer has ever changed it. */
  let expectedKind: FileKind | undefined;
  let writesInFlight = 0;
  let firstAnswerAt: number | undefined;
  /** Set while a step waits for the history. */
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  /**
   * For a draft that has left its file and awaits its final: a last read of the history, then the step that
   * drops it.
   */
  let departureTimers: ReturnType<typeof setTimeout>[] = [];
  const refreshChecks = new Set<() => void>();

  const current = startFollower('current', () => history);
  const history = startFollower('history', () => current);
  const followers = { current, history };
  const historyWait = createHistoryWait(current, history, cheapReads);
  const restingFiles = { current: createRestingFile('current'), history: createRestingFile('history') };
  const restStops = FILE_KINDS.filter((kind) => files[kind]).map((kind) => rest?.join(restingFiles[kind]));

  function createRestingFile(kind: FileKind): RestingFile {
    return {
      read: () => void followers[kind].read(),
      getShare() {
        if (followers[kind].reading.state !== 'found') return SHARES.other;
        if (!expectedKind) return SHARES.unknown;
        return expectedKind === kind ? SHARES.expected : SHARES.other;
      },
    };
  }

  function startFollower(kind: FileKind, getOther: () => FileFollower): FileFollower {
    const file: FileFollower = followFile(kind, files[kind], {
      epoch,
      cheapReads,
      onRead,
      hasChangedLately: () => performance.now() - changedAt < CHANGED_LATELY_MS,
      getMinPace: () => rest?.getMinPace(restingFiles[kind]) ?? 0,
      onConfirming() {
        if (kind === 'current' && history.busySince === null) void history.read();
      },
      // One web page is a site's way to say "no such file". Two at once are a portal or a failing host.
      isOutage() {
        const since = file.webPageSince;
        const otherSince = getOther().webPageSince;
        return since !== null && otherSince !== null && Math.abs(since - otherSince) < SAME_OUTAGE_MS;
      },
    });
    return file;
  }

  /** Works out the tracker's next step without making it. */
  function computeStep(isDeclared = false) {
    const snapshot: Snapshot = { current: current.reading, history: history.reading, isDeclared };
    // What is found at the start was written no later than the files say.
    const age = text ? 0 : Math.max(0, Date.now() - (writtenAt?.() ?? Date.now()));
    return { snapshot, step: track(tracker, snapshot, readClock() - Math.round(age)) };
  }

  /** Whether the first step is still waiting for the slower file, which it only does briefly. */
  function isStarting(): boolean {
    firstAnswerAt ??= performance.now();
    const isPending = FILE_KINDS.some((kind) => followers[kind].reading.state === 'pending');
    return !text && isPending && performance.now() - firstAnswerAt < JOIN_MS;
  }

  function cancelRetry() {
    clearTimeout(retryTimer);
    retryTimer = undefined;
  }

  /** Makes a step, unless it has to wait for a read. */
  function advance() {
    cancelRetry();
    if (writesInFlight > 0) return;
    const next = computeStep();
    if (isStarting() || historyWait.mustWait(tracker, next.step.tracker))
      retryTimer = setTimeout(advance, RETRY_MS);
    else commit(next);
  }

  function hasNewReading(): boolean {
    return !sameItems(trackedReadings, [current.reading, history.reading]);
  }

  function onRead() {
    if (hasNewReading()) advance();
    for (const check of refreshChecks) check();
  }

  function scheduleDeparture() {
    for (const timer of departureTimers) clearTimeout(timer);
    const awaited = findAwaitedDraft(tracker);
    const departure = tracker.departed.find(({ isShown, line }) => isShown || line === awaited);
    departureTimers = [];
    if (!departure) return;
    const remainingMs = departure.since + DEPARTED.shownMs - readClock();
    departureTimers = [
      setTimeout(history.read, Math.max(0, remainingMs - JOIN_MS)),
      setTimeout(advance, remainingMs + 1),
    ];
  }

  function noteFileChange() {
    changedAt = performance.now();
    const hasCurrentChanged = trackedReadings[0] !== current.reading;
    if (hasCurrentChanged) expectedKind = 'current';
    else expectedKind ??= 'history';
    rest?.wake();
  }

  function buildText(snapshot: Snapshot): Text {
    return {
      tracker: name,
      lines: listTrackedLines(tracker, snapshot),
      gone: tracker.gone.slice(-GONE_LINES_KEPT),
      awaited: findAwaitedDraft(tracker),
      lastPlace: tracker.lastPlace,
      keepsHistory: tracker.keepsHistory,
      files: { current: summarizeFile(current), history: summarizeFile(history) },
      offset,
      foundAt: memory ? undefined : (text?.foundAt ?? tracker.time),
    };
  }

  /** Makes the step, and publishes the text if it has changed. */
  function commit({ snapshot, step }: ReturnType<typeof computeStep>) {
    cancelRetry();
    historyWait.end();
    tracker = step.tracker;
    if (text && hasNewReading()) noteFileChange();
    trackedReadings = [current.reading, history.reading];
    onStep?.(step, history.reading);
    scheduleDeparture();

    const next = buildText(snapshot);
    if (text && isSameText(text, next)) return;
    text = next;
    publish(next);
  }

  function getPatienceMs(kind: FileKind): number {
    if (!files[kind]?.confirmMissingWithin) return PATIENCE_MS.usual;
    return followers[kind].reading.state === 'missing' ? PATIENCE_MS.missing : PATIENCE_MS.mayBeMissing;
  }

  /** Whether a read that began at `askedAt` or later has confirmed a file's reading, or it is too late to wait. */
  function isFileDone(kind: FileKind, askedAt: number): boolean {
    // An emptying, or a history that has got shorter, only counts once it is confirmed.
    if (!files[kind] || followers[kind].confirmedAt >= askedAt) return true;
    return performance.now() - askedAt >= getPatienceMs(kind);
  }

  function isRefreshDone(askedAt: number): boolean {
    if (performance.now() - askedAt >= PATIENCE_MS.usual) return true;
    const isStepPending = !text || retryTimer !== undefined;
    return !isStepPending && FILE_KINDS.every((kind) => isFileDone(kind, askedAt));
  }

  /** Resolves once the text holds all that was written before the call, or the files are too slow. */
  function refresh(): Promise<void> {
    return new Promise((resolve) => {
      const askedAt = performance.now();
      const timer = setInterval(check, RETRY_MS);
      function check() {
        if (!isRefreshDone(askedAt)) return;
        refreshChecks.delete(check);
        clearInterval(timer);
        resolve();
      }
      refreshChecks.add(check);
      for (const kind of FILE_KINDS) void followers[kind].read();
    });
  }

  void current.read();
  void history.read();
  if (!files.current && !files.history) queueMicrotask(onRead);

  return {
    /** Reads a file now, because something says that it has changed. */
    poke: (kind: FileKind) => void followers[kind].read(),

    memory: (): TrackerMemory => ({ name, tracker, time: readClock(), savedAt: Date.now() }),

    refresh,

    /** Runs a write of our own. The files are complete once it ends, so a loss of text needs no confirmation. */
    async rewrite(write: () => Promise<void>) {
      writesInFlight++;
      try {
        await write();
        const [currentReading, historyReading] = await Promise.all([
          files.current?.read(),
          files.history?.read(),
        ]);
        if (currentReading) current.set(currentReading);
        if (historyReading) history.set(historyReading);
      } finally {
        writesInFlight--;
        if (writesInFlight === 0) commit(computeStep(true));
      }
    },

    /** « Nouvelle séance »: ends the drafts that had begun by this place. */
    endDrafts(place: number) {
      tracker = endDrafts(tracker, place, readClock());
      if (text) advance();
    },

    stop() {
      for (const timer of [retryTimer, ...departureTimers]) clearTimeout(timer);
      current.stop();
      history.stop();
      stopAll(restStops);
    },
  };
}
