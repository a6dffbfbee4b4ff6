// The pairs that are being followed. Each has one follower, and is closed some time after its last use.

import { Refusal } from '../../shared/base/failure';
import type { Stop } from '../../shared/base/observable';
import type { TextInputs } from '../../shared/link/connection/text-inputs';
import type { Pair } from './pair';

/** How long a pair stays followed after its last page has gone: it may be reloading, or polling. */
const LINGER_MS = { withText: 600_000, empty: 3000 };

/** Anyone who reaches the port can ask for a pair. Those that the pages read are followed whatever their number. */
const MAX_PAIRS = 100;

export const toPairKey = ({ current, history, obsSource }: TextInputs) =>
  JSON.stringify(obsSource ?? [current, history]);

interface Options {
  follow(names: TextInputs, onUse: () => Stop): Pair;
  /** Whether a pair is wanted even while no page follows it. */
  isAlwaysFollowed(names: TextInputs): boolean;
}

export function createPairs({ follow, isAlwaysFollowed }: Options) {
  const entries = new Map<string, { pair: Pair; scheduleClose(): void }>();

  function start(names: TextInputs): Pair {
    let users = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function scheduleClose() {
      clearTimeout(timer);
      timer = setTimeout(close, pair.hasText() ? LINGER_MS.withText : LINGER_MS.empty);
    }

    function close() {
      if (users > 0 || isAlwaysFollowed(names)) return;
      pair.stop();
      entries.delete(toPairKey(names));
    }

    const pair = follow(names, () => {
      users++;
      return () => {
        users--;
        scheduleClose();
      };
    });
    scheduleClose();
    entries.set(toPairKey(names), { pair, scheduleClose });
    return pair;
  }

  const find = (names: TextInputs) => entries.get(toPairKey(names))?.pair;

  return {
    find,
    /** Refuses one pair more than the limit. */
    checkRoom(names: TextInputs) {
      if (entries.size >= MAX_PAIRS && !find(names) && !isAlwaysFollowed(names))
        throw new Refusal(429, `Le serveur suit déjà ${MAX_PAIRS} paires de fichiers.`);
    },
    open: (names: TextInputs) => find(names) ?? start(names),
    list: () => [...entries.values()].map(({ pair }) => pair),
    /** Restarts each pair's wait, after which it closes if nothing wants it any more. */
    scheduleCloses() {
      for (const { scheduleClose } of entries.values()) scheduleClose();
    },
  };
}
