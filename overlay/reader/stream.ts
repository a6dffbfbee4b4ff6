import type { Observable, Stop } from '../../shared/base/observable';
import type { ShownLine } from '../../shared/show/picture/selection';

/** One language of a page, as a phone has it. */
export interface Received {
  /** What may be chosen; absent until that is known. */
  languages?: string[];
  lines: ShownLine[];
  cutOff: boolean;
}

export type Streams = (lang: string) => Observable<Received>;

export const NOTHING_YET: Received = { lines: [], cutOff: false };

/** Calls `listener` when the screen is unlocked, and when the network comes or goes. */
export function onWake(listener: () => void): Stop {
  const events = ['visibilitychange', 'online', 'offline'];
  const onEvent = () => document.hidden || listener();
  for (const name of events) addEventListener(name, onEvent, true);
  return () => {
    for (const name of events) removeEventListener(name, onEvent, true);
  };
}
