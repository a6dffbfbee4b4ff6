import type { FileKind } from '../base/pages';
import { hasFailed, noText, type Reading, sameReading } from '../text/files/reading';

/** Writers empty a file and fill it up to 150 ms later, so a loss of text is read again after this long. */
const CONFIRM_MS = 200;
/**
 * Where reads are cheap, a loss must be found by each of several. A writer that empties its file ten
 * times a second is just as empty 200 ms later.
 */
const RECHECK = { everyMs: 35, reads: 5 };

export interface FileAccess {
  /** Never rejects: a failure is a state. */
  read(): Promise<Reading>;
  /** Milliseconds between two reads, given the last one and whether the text has changed lately. */
  pace(last: Reading, changedLately: boolean): number;
  /** Where a missing file is slow to say so, the second read is given only this long. */
  confirmMissingWithin?: number;
}

interface Options {
  /** When the beat began. It is the same for both files, so that the page wakes up once for the two. */
  epoch: number;
  cheapReads: boolean;
  /** A loss of text is about to be read for the last time. */
  confirming(): void;
  /** Whether a loss of text is the host's failure, not the file's content. */
  isOutage(): boolean;
  /** A read has been dealt with. */
  settled(): void;
  changedLately(): boolean;
  /** The least time between two reads, whatever the file's own pace. */
  leastPace(): number;
}

export type FileFollower = ReturnType<typeof followFile>;

/** Reads one file again and again. Only a missing file has two reads at once, so text never goes back. */
export function followFile(kind: FileKind, access: FileAccess | null, options: Options) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let readAgain = false;
  let stopped = false;
  /** Moves when a read in flight is no longer wanted. */
  let generation = 0;
  /** A loss of text that is not confirmed yet. */
  let loss: { reading: Reading; since: number; reads: number } | null = null;

  const file = {
    reading: noText(access ? 'pending' : 'unused'),
    /** When `reading` was first found. */
    since: 0,
    /** When the last read that found `reading` began. */
    confirmedAt: Number.NEGATIVE_INFINITY,
    /** When the last finished read began, whatever it found. */
    readAt: access ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY,
    /** When the read in flight began. */
    busySince: null as number | null,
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
      stopped = true;
      clearTimeout(timer);
      clearTimeout(deadline);
    },
  };

  function accept(reading: Reading, began: number, since = performance.now()) {
    const next = hasFailed(reading.state)
      ? { ...file.reading, state: reading.state, detail: undefined }
      : reading;
    if (!sameReading(next, file.reading)) Object.assign(file, { reading: next, since });
    file.confirmedAt = began;
    loss = null;
    clearTimeout(deadline);
    deadline = undefined;
  }

  function losesText(reading: Reading): boolean {
    if (hasFailed(reading.state) || file.reading.rows.length === 0) return false;
    return reading.rows.length === 0 || (kind === 'history' && reading.size < file.reading.size);
  }

  function take(reading: Reading, began: number) {
    file.webPageSince = reading.state === 'webpage' ? (file.webPageSince ?? began) : null;
    if (!losesText(reading)) return accept(reading, began);
    if (options.isOutage()) return accept(noText('junk'), began);
    // A shorter history that has text is read again only once: it may be long.
    const isOther = loss && loss.reading.rows.length > 0 !== reading.rows.length > 0;
    if (!loss || isOther) loss = { reading, since: performance.now(), reads: 0 };
    loss.reads++;
    // Timers may fire a little early.
    if (began - loss.since >= CONFIRM_MS - 10 && !rechecks(loss)) accept(reading, began, loss.since);
  }

  function rechecks({ reading, reads }: { reading: Reading; reads: number }): boolean {
    return (
      options.cheapReads && reading.state === 'found' && reading.rows.length === 0 && reads < RECHECK.reads
    );
  }

  function confirm() {
    const { reading, since } = loss ?? {};
    if (reading?.state === 'missing' && access?.confirmMissingWithin) {
      deadline ??= setTimeout(() => {
        accept(reading, performance.now(), since);
        options.settled();
      }, access.confirmMissingWithin);
    }
    void read();
    options.confirming();
  }

  function schedule(pace: number) {
    const now = performance.now();
    if (loss) {
      timer = rechecks(loss)
        ? setTimeout(read, RECHECK.everyMs)
        : setTimeout(confirm, loss.since + CONFIRM_MS - now);
      return;
    }
    // On a fixed beat, so that both files are read together and a slow answer shifts nothing.
    const untilBeat = pace - ((now - options.epoch) % pace);
    timer = setTimeout(read, untilBeat < 5 ? untilBeat + pace : Math.ceil(untilBeat));
  }

  async function read() {
    if (!access || stopped) return;
    if (file.busySince !== null) {
      readAgain = true;
      return;
    }
    clearTimeout(timer);
    const began = performance.now();
    const wanted = generation;
    file.busySince = began;
    const reading = await access.read();
    Object.assign(file, { busySince: null, readAt: began, lastReadMs: performance.now() - began });
    if (stopped) return;
    if (wanted === generation) take(reading, began);
    if (readAgain) {
      readAgain = false;
      void read();
    } else schedule(Math.max(options.leastPace(), access.pace(reading, options.changedLately())));
    options.settled();
  }

  /** In OBS a missing file may take seconds to say so. One read may pass that one, in case it is there now. */
  async function retryMissing() {
    const isAway = () => ['missing', 'pending'].includes(file.reading.state);
    if (!access?.confirmMissingWithin || file.busySince === null || file.retrySince !== null || !isAway())
      return;
    file.retrySince = performance.now();
    const reading = await access.read();
    file.retrySince = null;
    if (stopped) return;
    if (reading.state === 'found' && isAway()) file.set(reading);
    options.settled();
  }

  return file;
}
