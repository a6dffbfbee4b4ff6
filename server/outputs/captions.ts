// Sends a page's text to OBS, as the stream's closed captions.
import { createValue, mapValue, type Observable, observe, switchValue } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import type { CaptionState } from '../../shared/link/reports/report';
import { createCaptions } from '../../shared/outputs/captions/captions';
import { createSender, PERMANENT_TURN } from '../../shared/outputs/captions/sender';
import type { Obs } from '../obs/obs';
import type { ServerFeeds } from '../texts/feeds';

const NO_LINK = createValue<CaptionState | undefined>('noLink');

/** A stream has one track of captions: page 1's if it asks for it, else page 2's. */
export function sendCaptions(feeds: ServerFeeds, obs: Obs) {
  const captionPage = createValue<PageId | undefined>(undefined);
  let clear = async () => {};

  function startSender(page: PageId): Observable<CaptionState | undefined> {
    const sender = createSender(obs.link, createCaptions(feeds.settings(page), feeds, page), PERMANENT_TURN);
    clear = sender.clear;
    return sender.state;
  }

  const hasLogin = mapValue(obs.login, (login) => login !== null);
  const followSender = (page: PageId) =>
    switchValue(mapValue(hasLogin, (canSend) => (canSend ? startSender(page) : NO_LINK)));
  const state = switchValue(mapValue(captionPage, (page) => page && followSender(page)));
  const asksForCaptions = (page: PageId) => feeds.settings(page).get().show.captions;
  for (const page of PAGE_IDS)
    observe(feeds.settings(page), () => captionPage.set(PAGE_IDS.find(asksForCaptions)));
  // A sender only runs while its state has a subscriber.
  state.subscribe(() => {});

  // The state cannot say whether there is a caption to clear: it only changes once OBS has answered.
  return { state, stop: async () => captionPage.get() && clear() };
}
