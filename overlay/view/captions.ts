// Closed captions without the server.

import type { Services } from '../../shared/app/services';
import { createValue, mapValue, type Observable, observe, switchValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { ObsLink } from '../../shared/link/obs/link';
import type { CaptionState } from '../../shared/link/reports/report';
import { createCaptions } from '../../shared/outputs/captions/captions';
import { createSender } from '../../shared/outputs/captions/sender';
import type { Settings } from '../../shared/settings/schema';
import type { Feeds } from '../../shared/sources/source';
import { createTurn } from './caption-turn';

/** A hosted API also serves overlays in other programs. Only those beside the dock have its OBS link. */
export const maySendCaptions = ({ connection: { api, server, obsWanted } }: Services) =>
  api === null || (api !== server && obsWanted);

interface Parts {
  settings: Observable<Settings | null>;
  source: Feeds;
  obs: ObsLink;
  storeId: string;
  page: PageId;
}

/** Sends the page's captions while its settings ask for them, and while this has a subscriber. */
export function overlayCaptions({ settings, source, obs, storeId, page }: Parts) {
  const start = () =>
    createValue<CaptionState | undefined>(undefined, (set) => {
      const { turn, relay, isAlone } = createTurn(storeId, page);
      const { state, clear } = createSender(obs, createCaptions(settings, source, page), turn, relay);
      const onLeave = () => isAlone() && clear();
      addEventListener('pagehide', onLeave);
      const stop = observe(state, set);
      return () => {
        removeEventListener('pagehide', onLeave);
        stop();
      };
    });
  const isAsked = mapValue(settings, (each) => each?.show.captions !== undefined);
  return switchValue(mapValue(isAsked, (asked) => (asked ? start() : undefined)));
}
