import type { FileKind } from '../pages';
import { hasFailed, noText, type Reading, sameReading } from '../text/feed';

/** Writers empty a file and fill it up to 150 ms later, so a loss of text is read twice. */
const CONFIRM_MS = 200;

export interface FileAccess {
  /** Never rejects: a failure is a state. */
  read(): Promise<Reading>;
  /** Milliseconds between two reads, given the last one and whether the text has changed lately. */
  pace(last: Reading, lively: boolean): number;
  /** Where a missing file is slow to say so, the second read is given only this long. */
  confirmMissingWithin?: number;
}

interface Hooks {
  /** When the beat began. It is the same for both files, so that the page wakes up once for the two. */
  epoch: number;
  /** A loss of text is about to be read again. */
  confirming(): void;
  /** Whether a loss of text is the host's failure, not the file's content. */
  isOutage(reading: Reading): boolean;
  /** A read has been dealt with. */
  settled(): void;
  isLively(): boolean;
}

export type FileFollower = ReturnType<typeof followFile>;

/** Reads one file again and again, one read at a time, so that older text never follows newer. */
export function followFile(kind: FileKind, access: FileAccess | null, initial: Reading, hooks: Hooks) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let readAgain = false;
  let stopped = false;
  /** Moves when a read in flight is no longer wanted. */
  let generation = 0;

  const file = {
    reading: access ? initial : noText('unused'),
    /** A loss of text that waits for its second read. */
    doubt: null as { reading: Reading; since: number } | null,
    /** When the read in flight began. */
    busySince: null as number | null,
    lastReadMs: 0,
    /** When the read beside it began. */
    asideSince: null as number | null,
    /** When the file turned into a web page. */
    webPageSince: null as number | null,
    read,
    readAside,
    /** Takes a reading as certain, over any read in flight. */
    impose(reading: Reading) {
      generation++;
      accept(reading);
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      clearTimeout(deadline);
    },
  };

  function accept(reading: Reading) {
    const next = hasFailed(reading) ? { ...file.reading, state: reading.state } : reading;
    if (!sameReading(next, file.reading)) file.reading = next;
    file.doubt = null;
    clearTimeout(deadline);
  }

  function losesText(reading: Reading): boolean {
    if (hasFailed(reading) || file.reading.rows.length === 0) return false;
    return reading.rows.length === 0 || (kind === 'history' && reading.size < file.reading.size);
  }

  function take(reading: Reading, began: number) {
    file.webPageSince = reading.state === 'webpage' ? (file.webPageSince ?? began) : null;
    if (!losesText(reading)) accept(reading);
    else if (hooks.isOutage(reading)) accept(noText('junk'));
    else if (!file.doubt) file.doubt = { reading, since: performance.now() };
    // Timers may fire a little early.
    else if (began - file.doubt.since >= CONFIRM_MS - 10) accept(reading);
  }

  function confirm() {
    const { doubt } = file;
    if (doubt?.reading.state === 'missing' && access?.confirmMissingWithin) {
      deadline = setTimeout(() => {
        accept(doubt.reading);
        hooks.settled();
      }, access.confirmMissingWithin);
    }
    void read();
    hooks.confirming();
  }

  function schedule(pace: number) {
    const now = performance.now();
    if (file.doubt) {
      timer = setTimeout(confirm, file.doubt.since + CONFIRM_MS - now);
      return;
    }
    // On a fixed beat, so that both files are read together and a slow answer shifts nothing.
    const untilBeat = pace - ((now - hooks.epoch) % pace);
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
    file.busySince = null;
    file.lastReadMs = performance.now() - began;
    if (stopped) return;
    if (wanted === generation) take(reading, began);
    if (readAgain) {
      readAgain = false;
      void read();
    } else schedule(access.pace(reading, hooks.isLively()));
    hooks.settled();
  }

  /** In OBS a missing file may take seconds to say so. One read may pass that one, in case it is there now. */
  async function readAside() {
    if (!access || file.busySince === null || file.asideSince !== null) return;
    const isAway = () => ['missing', 'pending'].includes(file.reading.state);
    if (!isAway()) return;
    file.asideSince = performance.now();
    const reading = await access.read();
    file.asideSince = null;
    if (stopped) return;
    if (reading.state === 'found' && isAway()) file.impose(reading);
    hooks.settled();
  }

  return file;
}
