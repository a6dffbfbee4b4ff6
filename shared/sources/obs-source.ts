import { createOutageLog } from '../failure';
import { NOT_FOUND, type ObsLink, obsCode } from '../obs/link';
import { createValue, memoize } from '../observable';
import type { PageId } from '../pages';
import { firstFeed, noText, PENDING_FEED, type Reading, type TextSource } from '../text/feed';
import { createReader, excerptOf } from '../text/read';
import { followText } from './follow';

/** Before obs-websocket 5.4, no event says that a source's text has changed. */
const POLL_MS = 100;
const RETRY_MS = 1000;
/** An OBS that is quitting removes its sources while it still answers. */
const QUITTING_MS = 8000;

/** Reads the pages that name an OBS text source from that source, and the others from `files`. */
export function withObsSources(
  files: TextSource,
  link: ObsLink,
  names: Record<PageId, string | undefined>,
): TextSource {
  const feed = memoize((inputName: string) => {
    const log = createOutageLog('Erreur chargement sous-titres');
    const parse = createReader();
    let foundAt = Number.NEGATIVE_INFINITY;

    async function read(): Promise<Reading> {
      try {
        const { text } = (await link.call('GetInputSettings', { inputName })).inputSettings;
        foundAt = performance.now();
        log.recover('sous-titres');
        return parse(excerptOf(new TextEncoder().encode(typeof text === 'string' ? text : '')));
      } catch (error) {
        // The link logs its own failures.
        if (obsCode(error) !== NOT_FOUND || performance.now() - foundAt < QUITTING_MS)
          return noText('unreachable');
        log.fail(`la source « ${inputName} » n’existe pas dans OBS`);
        return noText('missing');
      }
    }

    return createValue(PENDING_FEED, (publish) => {
      const pace = ({ state }: Reading) => (state === 'found' ? POLL_MS : RETRY_MS);
      const follower = followText({
        files: { current: { read, pace }, history: null },
        eager: false,
        publish,
      });
      const stops = [
        follower.stop,
        link.state.subscribe(() => follower.poke('current')),
        link.onInputChanged((name) => name === inputName && follower.poke('current')),
      ];
      return () => {
        for (const stop of stops) stop();
        publish(PENDING_FEED);
      };
    });
  });

  return {
    id: files.id + JSON.stringify(names),
    feed: (page, lang) => (names[page] ? feed(names[page]) : files.feed(page, lang)),
    read: (page, lang) => (names[page] ? firstFeed(feed(names[page]), 1000) : files.read(page, lang)),
    origins: (page, lang) =>
      names[page]
        ? [{ kind: 'current', label: `Source OBS « ${names[page]} »`, url: null }]
        : files.origins(page, lang),
  };
}
