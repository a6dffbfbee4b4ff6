// OBS only tells a source when it leaves the programme, so one that has loaded while hidden believes
// that it is on air. The link to OBS knows better.
import { sameJson } from '../../shared/base/json';
import { createValue, observe } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { ObsLink } from '../../shared/link/obs/link';
import { overlayAddress } from '../base/addresses';
import { findOverlaySources } from '../base/overlay-source';

const ASK_EVERY_MS = 1500;
const NONE = { 1: 0, 2: 0 };

async function countIdle(obs: ObsLink, page: PageId, server: string | null): Promise<number> {
  const sources = await findOverlaySources(obs, { ...overlayAddress(page), page, server });
  for (const { name } of sources)
    if ((await obs.call('GetSourceActive', { sourceName: name })).videoActive) return 0;
  return sources.length;
}

/** For each page, how many sources OBS has of it, if none is in the programme; else 0. */
export function countIdleSources(obs: ObsLink | null, server: string | null) {
  const counts = createValue<Record<PageId, number>>(NONE, (set) => {
    if (!obs) return () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    let turn = 0;

    async function ask(link: ObsLink) {
      const mine = ++turn;
      clearTimeout(timer);
      if (link.state.get() !== 'connected') return set(NONE);
      // A failure here is the link's, and its state says so.
      const count = (page: PageId) => countIdle(link, page, server).catch(() => 0);
      const next = { 1: await count(1), 2: await count(2) };
      if (mine !== turn) return;
      if (!sameJson(next, counts.get())) set(next);
      timer = setTimeout(ask, ASK_EVERY_MS, link);
    }

    const stop = observe(obs.state, () => void ask(obs));
    return () => {
      turn++;
      clearTimeout(timer);
      stop();
    };
  });
  return counts;
}
