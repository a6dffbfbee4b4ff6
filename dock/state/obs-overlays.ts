// OBS only tells a source when it leaves the programme, so one that has loaded while hidden believes
// that it is on air. This asks OBS itself which sources are in the programme.
import { sameJson } from '../../shared/base/json';
import { createValue, observe, type Stop, stopAll } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { pollEvery } from '../../shared/base/poll';
import type { Variant } from '../../shared/link/connection/variant';
import type { ObsLink } from '../../shared/link/obs/link';
import { buildOverlayAddress } from '../base/addresses';
import { findOverlaySources } from '../base/overlay-source';

const ASK_EVERY_MS = 1500;

/** A browser source that shows one of the pages. */
export interface ObsOverlay {
  page: PageId;
  variant?: Variant;
  isInProgramme: boolean;
}

async function listOverlays(obs: ObsLink, server: string | null): Promise<ObsOverlay[]> {
  const overlays: ObsOverlay[] = [];
  for (const page of PAGE_IDS) {
    const sources = await findOverlaySources(obs, { page, url: buildOverlayAddress(page).url, server });
    for (const { name, variant } of sources) {
      const { videoActive } = await obs.call('GetSourceActive', { sourceName: name });
      overlays.push({ page, variant, isInProgramme: videoActive });
    }
  }
  return overlays;
}

export function followObsOverlays(obs: ObsLink | null, server: string | null) {
  const overlays = createValue<ObsOverlay[]>([], (set) => {
    if (!obs) return () => {};
    let stopPolling: Stop | undefined;
    // A failure here is the link's, whose own state reports it.
    const ask = () => listOverlays(obs, server).catch(() => []);
    function receive(next: ObsOverlay[]) {
      if (!sameJson(next, overlays.get())) set(next);
    }

    const stopObserving = observe(obs.state, (state) => {
      stopPolling?.();
      if (state === 'connected') stopPolling = pollEvery(ASK_EVERY_MS, ask, receive);
      else set([]);
    });
    return () => stopAll([stopPolling, stopObserving]);
  });
  return overlays;
}
