// OBS only tells a source when it leaves the programme, so one that has loaded while hidden believes
// that it is on air. The link to OBS knows better.
import { sameJson } from '../../shared/base/json';
import { createValue, observe } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { Variant } from '../../shared/link/connection/variant';
import type { ObsLink } from '../../shared/link/obs/link';
import { overlayAddress } from '../base/addresses';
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
  for (const page of PAGE_IDS)
    for (const { name, variant } of await findOverlaySources(obs, {
      ...overlayAddress(page),
      page,
      server,
    })) {
      const { videoActive } = await obs.call('GetSourceActive', { sourceName: name });
      overlays.push({ page, variant, isInProgramme: videoActive });
    }
  return overlays;
}

export function followObsOverlays(obs: ObsLink | null, server: string | null) {
  const overlays = createValue<ObsOverlay[]>([], (set) => {
    if (!obs) return () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    let turn = 0;

    async function ask(link: ObsLink) {
      const mine = ++turn;
      clearTimeout(timer);
      if (link.state.get() !== 'connected') return set([]);
      // A failure here is the link's, and its state says so.
      const next = await listOverlays(link, server).catch(() => []);
      if (mine !== turn) return;
      if (!sameJson(next, overlays.get())) set(next);
      timer = setTimeout(ask, ASK_EVERY_MS, link);
    }

    const stop = observe(obs.state, () => void ask(obs));
    return () => {
      turn++;
      clearTimeout(timer);
      stop();
    };
  });
  return overlays;
}
