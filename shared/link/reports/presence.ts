// Without a server, overlays give their reports to the docks of the same browser.
import * as v from 'valibot';
import { createValue, memoize, type Observable, observe, type Stop } from '../../base/observable';
import { type Report, reportSchema, swapTimeAndAge } from './report';
import { joinRollCall, ROLL_CALL_MS, UNANSWERED_CALLS } from './roll-call';

export function answerRollCall(storeId: string, ownReport: Observable<Report | null>): Stop {
  const { announce, leave } = joinRollCall(`presence:${storeId}`, {
    describeSelf() {
      const report = ownReport.get();
      return report && swapTimeAndAge(report);
    },
  });
  const stop = observe(ownReport, announce);
  return () => {
    stop();
    leave();
  };
}

const parseReport = (sent: unknown) => (v.is(reportSchema, sent) ? swapTimeAndAge(sent) : null);

/** The reports of this browser's overlays that use the same store. `null` until that is known. */
export const localReports = memoize(
  (storeId: string): Observable<Report[] | null> =>
    createValue<Report[] | null>(null, (set) => {
      const { listOthers, leave } = joinRollCall(`presence:${storeId}`, {
        watch: { read: parseReport, onChange: (reports) => set(reports) },
      });
      const deadline = setTimeout(() => set(listOthers()), UNANSWERED_CALLS * ROLL_CALL_MS);
      return () => {
        clearTimeout(deadline);
        leave();
        set(null);
      };
    }),
);
