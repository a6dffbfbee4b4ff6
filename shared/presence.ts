// Docks call the roll, and overlays of the same origin answer. Overlays keep no timer for it, since
// OBS throttles those of a hidden source.
import { isRecord } from './json';
import { createValue, memoize, type Observable, type Stop } from './observable';
import type { PageId } from './pages';

const CHANNEL = 'surtitre:presence';
const ROLL_CALL_MS = 1000;
/** Counted in calls, not in time: a hidden dock makes them a minute apart. */
const UNANSWERED_CALLS = 2;

export function answerRollCall(page: PageId, storeId: string): Stop {
  const channel = new BroadcastChannel(CHANNEL);
  const answer = () => channel.postMessage({ page, storeId });
  channel.onmessage = ({ data }) => {
    if (data === 'roll-call') answer();
  };
  answer();
  return () => channel.close();
}

/** Whether an overlay of this page answers, from the same store. `null` until that is known. */
export const overlayAnswers = memoize(
  (page: PageId, storeId: string): Observable<boolean | null> =>
    createValue<boolean | null>(null, (set) => {
      const channel = new BroadcastChannel(CHANNEL);
      let unanswered = 0;
      channel.onmessage = ({ data }) => {
        if (!isRecord(data) || data.page !== page || data.storeId !== storeId) return;
        unanswered = 0;
        set(true);
      };
      function call() {
        if (unanswered++ >= UNANSWERED_CALLS) set(false);
        channel.postMessage('roll-call');
      }
      const timer = setInterval(call, ROLL_CALL_MS);
      call();
      return () => {
        clearInterval(timer);
        channel.close();
        set(null);
      };
    }),
);
