// Holds captions back by OBS's Stream Delay. OBS attaches them after that, so they would come early by that much.
import { findLastIndex } from '../../base/lists';
import { type Observable, observe, type Stop } from '../../base/observable';
import type { Caption } from './captions';

/** At one a second, this is half an hour of captions, which is OBS's longest delay. */
const KEPT_CAPTIONS = 1800;

/** `onDue` is called when another caption may be due. */
export function createDelayLine(captions: Observable<Caption>, delayMs: () => number, onDue: () => void) {
  let recentCaptions: Caption[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  return {
    start(): Stop {
      const stop = observe(captions, (caption) => {
        recentCaptions = [...recentCaptions.slice(-KEPT_CAPTIONS), caption];
        onDue();
      });
      return () => {
        stop();
        clearTimeout(timer);
      };
    },

    /** The caption that goes with the picture which is leaving OBS now. */
    findDue(): Caption | undefined {
      const time = performance.now() - delayMs();
      const index = findLastIndex(recentCaptions, ({ at }) => at <= time);
      const next = recentCaptions[index + 1];
      clearTimeout(timer);
      if (next) timer = setTimeout(onDue, Math.ceil(next.at - time));
      return recentCaptions[index];
    },
  };
}
