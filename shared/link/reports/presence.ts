// Docks call the roll, and overlays of the same origin answer with their report. Overlays keep no timer
// for it, since OBS throttles those of a hidden source.
import * as v from 'valibot';
import { createValue, memoize, type Observable, observe, type Stop } from '../../base/observable';
import { uniqueName } from '../../base/unique-name';
import { acrossClocks, type Report, reportSchema } from './report';

const CHANNEL = 'surtitre:presence';
const ROLL_CALL_MS = 1000;
/** Counted in calls, not in time: a hidden dock makes them a minute apart. */
const UNANSWERED_CALLS = 2;

const answerSchema = v.object({ name: v.string(), storeId: v.string(), report: v.nullable(reportSchema) });

export function answerRollCall(storeId: string, value: Observable<Report | null>): Stop {
  const channel = new BroadcastChannel(CHANNEL);
  const name = uniqueName();
  function answer() {
    const report = value.get();
    if (report) channel.postMessage({ name, storeId, report: acrossClocks(report) });
  }
  channel.onmessage = ({ data }) => {
    if (data === 'roll-call') answer();
  };
  const leave = () => channel.postMessage({ name, storeId, report: null });
  addEventListener('pagehide', leave);
  const stop = observe(value, answer);
  return () => {
    stop();
    leave();
    removeEventListener('pagehide', leave);
    channel.close();
  };
}

/** The reports of this browser's overlays that use the same store. `null` until that is known. */
export const localReports = memoize(
  (storeId: string): Observable<Report[] | null> =>
    createValue<Report[] | null>(null, (set) => {
      const channel = new BroadcastChannel(CHANNEL);
      const overlays = new Map<string, { report: Report; call: number }>();
      const tell = () => set([...overlays.values()].map(({ report }) => report));
      let calls = 0;
      channel.onmessage = ({ data }) => {
        if (!v.is(answerSchema, data) || data.storeId !== storeId) return;
        if (data.report) overlays.set(data.name, { report: acrossClocks(data.report), call: calls });
        else overlays.delete(data.name);
        tell();
      };
      function call() {
        const silent = [...overlays].filter(([, { call }]) => calls - call >= UNANSWERED_CALLS);
        for (const [name] of silent) overlays.delete(name);
        if (calls++ === UNANSWERED_CALLS || silent.length > 0) tell();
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
