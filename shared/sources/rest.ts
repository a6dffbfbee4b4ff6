// Each read of the disk costs OBS's whole browser, so a page whose files are all still reads them seldom.
import type { Stop } from '../base/observable';

const REST_AFTER_MS = 30_000;
/** Between two reads, of whichever file: a little under five a second. */
const RESTING_BEAT_MS = 210;

export interface RestingFile {
  /** Its part of the reads, against the other files'. */
  share(): number;
  read(): void;
}

export type Rest = ReturnType<typeof createRest>;

/** One for all the files that a page reads from the disk: a word in any of them wakes them all. */
export function createRest() {
  const files = new Set<RestingFile>();
  let changedAt = 0;
  const isResting = () => performance.now() - changedAt >= REST_AFTER_MS;

  function wake() {
    const wasResting = isResting();
    changedAt = performance.now();
    if (wasResting) for (const file of files) file.read();
  }

  return {
    wake,

    join(file: RestingFile): Stop {
      wake();
      files.add(file);
      return () => files.delete(file);
    },

    /** The least time between two reads of a file. */
    paceOf(file: RestingFile): number {
      if (!isResting()) return 0;
      const shares = [...files].reduce((sum, each) => sum + each.share(), 0);
      return Math.ceil((RESTING_BEAT_MS * shares) / file.share());
    },
  };
}
