// What `served.ts` and `hosted.ts` both give the page.
import type { Observable, Stop } from '../../shared/base/observable';
import type { ShownLine } from '../../shared/show/picture/selection';

/** One language of a page, as a phone has it. */
export interface StreamState {
  /** The languages that may be chosen. They are absent until they are known. */
  languages?: string[];
  lines: ShownLine[];
  /** Whether the phone has lost its connection. */
  cutOff: boolean;
}

export type Streams = (lang: string) => Observable<StreamState>;

export const NOTHING_YET: StreamState = { lines: [], cutOff: false };

/** Calls `listener` when the screen is unlocked, and when the network comes or goes. */
export function onWake(listener: () => void): Stop {
  const events = ['visibilitychange', 'online', 'offline'];
  const onEvent = () => {
    if (!document.hidden) listener();
  };
  for (const name of events) addEventListener(name, onEvent, true);
  return () => {
    for (const name of events) removeEventListener(name, onEvent, true);
  };
}
