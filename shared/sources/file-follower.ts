// Reads one file again and again, and only believes that it has lost text once a later read confirms it.
import type { FileKind } from '../base/pages';
import { createEmptyReading, hasFailed, type Reading, sameReading } from '../text/files/reading';

/** Writers empty a file and fill it up to 150 ms later, so a loss of text is read again after this long. */
const CONFIRM_MS = 200;
/** A timer may fire this much too early. */
const TIMER_SLACK_MS = 10;
/**
 * Where reads are cheap, an empty file must be found empty by several reads in a row. A writer that empties
 * its file ten times a second may well be caught again 200 ms later.
 */
const RECHECK = { everyMs: 35, reads: 5 };

export interface FileAccess {
  /** This never rejects: a failure is one of a reading's states. */
  read(): Promise<Reading>;
  /** Milliseconds between two reads, given the last one and whether the text has changed lately. */
  pace(last: Reading, changedLately: boolean): number;
  /** Set where reading a missing file is slow to fail. The read that confirms it gets only this long. */
  confirmMissingWithin?: number;
}

interface Options {
  /** When the beat of reads began. Both files share it, so that the page wakes up once for the two. */
  epoch: number;
  cheapReads: boolean;
  /** Called as the read that will confirm a loss of text begins. */
  onConfirming(): void;
  /** Whether a loss of text is the host's failure, not the file's content. */
  isOutage(): boolean;
  /** Called after each read, whatever it found, and when a missing file is confirmed without one. */
  onRead(): void;
  hasChangedLately(): boolean;
  /** The least time between two reads, whatever the file's own pace. */
  getMinPace(): number;
}

/** A loss of text that is not confirmed yet: the first reading that showed it, and how many have. */
interface Loss {
  reading: Reading;
  since: number;
  reads: number;
}

const hasRows = ({ rows }: Reading) => rows.length > 0;

export type FileFollower = ReturnType<typeof followFile>;

/** Reads never overlap, except those of a missing file, so older text never comes after newer. */
export function followFile(kind: FileKind, access: FileAccess | null, options: Options) {
  let readTimer: ReturnType<typeof setTimeout> | undefined;
  let missingDeadline: ReturnType<typeof setTimeout> | undefined;
  let isReadQueued = false;
  let isStopped = false;
  /** This grows when the read in flight is no longer wanted. */
  let generation = 0;
  let loss: Loss | null = null;

  const file = {
    reading: createEmptyReading(access ? 'pending' : 'unused'),
    /** When `reading` was first found. */
    since: 0,
    /** When the last read that found `reading` began. */
    confirmedAt: Number.NEGATIVE_INFINITY,
    /** When the last finished read began, whatever it found. */
    readAt: access ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY,
    /** When the read in flight began. */
    busySince: null as number | null,
    /** How long the last read took. */
    lastReadMs: 0,
    /** When the second read of a missing file began. */
    retrySince: null as number | null,
    /** When the file turned into a web page. */
    webPageSince: null as number | null,
    read,
    retryMissing,
    /** Takes a reading as certain, over any read in flight. */
    set(reading: Reading) {
      generation++;
      accept(reading, performance.now());
    },
    stop() {
      isStopped = true;
      clearTimeout(readTimer);
      clearTimeout(missingDeadline);
    },
  };

  function accept(reading: Reading, beganAt: number, since = performance.now()) {
    const next = hasFailed(reading.state)
      ? { ...file.reading, state: reading.state, detail: undefined }
      : reading;
    if (!sameReading(next, file.reading)) {
      file.reading = next;
      file.since = since;
    }
    file.confirmedAt = beganAt;
    loss = null;
    clearTimeout(missingDeadline);
    missingDeadline = undefined;
  }

  function losesText(reading: Reading): boolean {
    if (hasFailed(reading.state) || !hasRows(file.reading)) return false;
    return !hasRows(reading) || (kind === 'history' && reading.size < file.reading.size);
  }

  function handleReading(reading: Reading, beganAt: number) {
    file.webPageSince = reading.state === 'webpage' ? (file.webPageSince ?? beganAt) : null;
    if (!losesText(reading)) return accept(reading, beganAt);
    if (options.isOutage()) return accept(createEmptyReading('junk'), beganAt);
    // An empty file and a shorter history are two different losses, and each needs its own confirmation.
    if (!loss || hasRows(loss.reading) !== hasRows(reading))
      loss = { reading, since: performance.now(), reads: 0 };
    loss.reads++;
    const hasLasted = beganAt - loss.since >= CONFIRM_MS - TIMER_SLACK_MS;
    if (hasLasted && !needsRecheck(loss)) accept(reading, beganAt, loss.since);
  }

  /** Only an empty file is rechecked. A shorter history may be long, so it is read again just once. */
  function needsRecheck({ reading, reads }: Loss): boolean {
    return options.cheapReads && reading.state === 'found' && !hasRows(reading) && reads < RECHECK.reads;
  }

  function confirmLoss() {
    const { reading, since } = loss ?? {};
    if (reading?.state === 'missing' && access?.confirmMissingWithin) {
      missingDeadline ??= setTimeout(() => {
        accept(reading, performance.now(), since);
        options.onRead();
      }, access.confirmMissingWithin);
    }
    void read();
    options.onConfirming();
  }

  function scheduleRead(pace: number) {
    const now = performance.now();
    if (loss) {
      readTimer = needsRecheck(loss)
        ? setTimeout(read, RECHECK.everyMs)
        : setTimeout(confirmLoss, loss.since + CONFIRM_MS - now);
      return;
    }
    // Reads fall on a fixed beat, so that both files are read together and a slow answer shifts nothing.
    const untilBeat = pace - ((now - options.epoch) % pace);
    // A beat that is this close is the one just read, by a timer that fired early.
    readTimer = setTimeout(read, untilBeat < 5 ? untilBeat + pace : Math.ceil(untilBeat));
  }

  async function read() {
    if (!access || isStopped) return;
    if (file.busySince !== null) {
      isReadQueued = true;
      return;
    }
    clearTimeout(readTimer);
    const beganAt = performance.now();
    const readGeneration = generation;
    file.busySince = beganAt;
    const reading = await access.read();
    file.busySince = null;
    file.readAt = beganAt;
    file.lastReadMs = performance.now() - beganAt;
    if (isStopped) return;
    if (readGeneration === generation) handleReading(reading, beganAt);
    if (isReadQueued) {
      isReadQueued = false;
      void read();
    } else scheduleRead(Math.max(options.getMinPace(), access.pace(reading, options.hasChangedLately())));
    options.onRead();
  }

  /**
   * In OBS, the read of a missing file may take seconds to fail. This starts one more, in case the file is
   * there now.
   */
  async function retryMissing() {
    const isAbsent = () => ['missing', 'pending'].includes(file.reading.state);
    if (!access?.confirmMissingWithin || !isAbsent()) return;
    const hasOneReadInFlight = file.busySince !== null && file.retrySince === null;
    if (!hasOneReadInFlight) return;
    file.retrySince = performance.now();
    const reading = await access.read();
    file.retrySince = null;
    if (isStopped) return;
    if (reading.state === 'found' && isAbsent()) file.set(reading);
    options.onRead();
  }

  return file;
}
