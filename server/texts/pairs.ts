// The pairs that are being followed. Each is read once, and closed some time after its last use.

import { Refusal } from '../../shared/base/failure';
import type { Stop } from '../../shared/base/observable';
import type { Reads } from '../../shared/link/connection/reads';
import type { Pair } from './pair';

/** How long a pair stays followed after its last page has gone: it may be reloading, or polling. */
const LINGER_MS = { withText: 600_000, empty: 3000 };

/** Anyone who reaches the port can ask for a pair. Those that the pages read are followed whatever their number. */
const MAX_PAIRS = 100;

export const keyOf = ({ current, history, obsSource }: Reads) =>
  JSON.stringify(obsSource ?? [current, history]);

interface Options {
  follow(names: Reads, onUse: () => Stop): Pair;
  /** Whether a pair is wanted even while no page follows it. */
  isKept(names: Reads): boolean;
}

export function createPairs({ follow, isKept }: Options) {
  const open = new Map<string, { pair: Pair; linger(): void }>();

  function start(names: Reads): Pair {
    let users = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function linger() {
      clearTimeout(timer);
      timer = setTimeout(close, pair.hasText() ? LINGER_MS.withText : LINGER_MS.empty);
    }

    function close() {
      if (users > 0 || isKept(names)) return;
      pair.stop();
      open.delete(keyOf(names));
    }

    const pair = follow(names, () => {
      users++;
      return () => {
        users--;
        linger();
      };
    });
    linger();
    open.set(keyOf(names), { pair, linger });
    return pair;
  }

  const find = (names: Reads) => open.get(keyOf(names))?.pair;

  return {
    find,
    /** Refuses one pair more than the limit. */
    checkRoom(names: Reads) {
      if (open.size >= MAX_PAIRS && !find(names) && !isKept(names))
        throw new Refusal(429, `Le serveur suit déjà ${MAX_PAIRS} paires de fichiers.`);
    },
    open: (names: Reads) => find(names) ?? start(names),
    all: () => [...open.values()].map(({ pair }) => pair),
    /** To call when some may no longer be kept. */
    review() {
      for (const { linger } of open.values()) linger();
    },
  };
}
