// Without the server, an overlay sends the closed captions to OBS itself.

import type { Services } from '../../shared/app/services';
import { createValue, mapValue, type Observable, observe, switchValue } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { ObsLink } from '../../shared/link/obs/link';
import type { CaptionState } from '../../shared/link/reports/report';
import { createCaptions } from '../../shared/outputs/captions/captions';
import { createSender } from '../../shared/outputs/captions/sender';
import type { Settings } from '../../shared/settings/schema';
import type { Feeds } from '../../shared/sources/source';
import { createCaptionTurn } from './caption-turn';

/** With a hosted API, an overlay may run in another program: it only sends if its browser has a saved link to OBS. */
export const maySendCaptions = ({ connection: { api, server, obsWanted } }: Services) =>
  api === null || (api !== server && obsWanted);

interface Parts {
  settings: Observable<Settings | null>;
  source: Feeds;
  obs: ObsLink;
  storeId: string;
  page: PageId;
}

/** Sends the page's captions while its settings ask for them, and while the returned state has a subscriber. */
export function sendOverlayCaptions({ settings, source, obs, storeId, page }: Parts) {
  const startSending = () =>
    createValue<CaptionState | undefined>(undefined, (set) => {
      const { turn, relay, isAlone } = createCaptionTurn(storeId, page);
      const { state, clear } = createSender(obs, createCaptions(settings, source, page), turn, relay);
      function onLeave() {
        // Another overlay would take the captions over. With none, the last one must not stay on screen.
        if (isAlone()) clear();
      }
      addEventListener('pagehide', onLeave);
      const stop = observe(state, set);
      return () => {
        removeEventListener('pagehide', onLeave);
        stop();
      };
    });
  const areCaptionsOn = mapValue(settings, (each) => each?.show.captions !== undefined);
  return switchValue(mapValue(areCaptionsOn, (areOn) => (areOn ? startSending() : undefined)));
}
