// Each read of the disk is a load on OBS's whole browser, so a page rests once none of its files has changed
// for a while: it reads them less often.
import type { Stop } from '../base/observable';

const REST_AFTER_MS = 30_000;
/** The time between two reads at rest, all files together. It makes a little under five a second. */
const RESTING_BEAT_MS = 210;

export interface RestingFile {
  /** The file's weight: one with a share of 4 is read four times as often as one with a share of 1. */
  getShare(): number;
  read(): void;
}

export type Rest = ReturnType<typeof createRest>;

/** All the files that a page reads from the disk share one rest, so that a word in any of them wakes them all. */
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
    getMinPace(file: RestingFile): number {
      if (!isResting()) return 0;
      const totalShares = [...files].reduce((sum, each) => sum + each.getShare(), 0);
      return Math.ceil((RESTING_BEAT_MS * totalShares) / file.getShare());
    },
  };
}
