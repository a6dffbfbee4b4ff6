import { createValue, mapValue, type Observable, observe, switchValue } from '../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../shared/base/pages';
import { type CaptionState, isSending } from '../../shared/link/reports/report';
import { createCaptions } from '../../shared/outputs/captions/captions';
import { ALWAYS, createSender } from '../../shared/outputs/captions/sender';
import type { Obs } from '../obs/obs';
import type { ServerFeeds } from '../texts/feeds';

const NO_LINK = createValue<CaptionState | undefined>('noLink');

/** A stream has one track of captions: that of the lower page that asks for it. */
export function sendCaptions(feeds: ServerFeeds, obs: Obs) {
  const asking = createValue<PageId | undefined>(undefined);
  let clear = async () => {};

  function start(page: PageId): Observable<CaptionState | undefined> {
    const sender = createSender(obs.link, createCaptions(feeds.settings(page), feeds, page), ALWAYS);
    clear = sender.clear;
    return sender.state;
  }

  const hasLogin = mapValue(obs.login, (login) => login !== null);
  const senderOf = (page: PageId) => switchValue(mapValue(hasLogin, (has) => (has ? start(page) : NO_LINK)));
  const state = switchValue(mapValue(asking, (page) => page && senderOf(page)));
  for (const each of PAGE_IDS)
    observe(feeds.settings(each), () =>
      asking.set(PAGE_IDS.find((page) => feeds.settings(page).get().show.captions)),
    );
  state.subscribe(() => {});

  return { state, stop: async () => (isSending(state.get()) ? clear() : undefined) };
}
