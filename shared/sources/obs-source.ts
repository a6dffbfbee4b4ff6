import * as v from 'valibot';
import { createOutageLog } from '../failure';
import { NOT_FOUND, type ObsLink, obsCode } from '../obs/link';
import { memoize } from '../observable';
import type { PageId } from '../pages';
import { createSlot } from '../store/slot';
import { createReader, excerptOf } from '../text/read';
import { noText, type Reading } from '../text/reading';
import { createFeed } from './feed';
import type { FileSource } from './file-source';
import { followText } from './follow';
import type { TextSource } from './source';

/** Before obs-websocket 5.4, no event says that a source's text has changed. */
const POLL_MS = 100;
const RETRY_MS = 1000;
/** An OBS that is quitting removes its sources while it still answers. */
const QUITTING_MS = 8000;

/** Reads the pages that name an OBS text source from that source, and the others from `files`. */
export function withObsSources(
  files: FileSource,
  link: ObsLink,
  names: Record<PageId, string | undefined>,
): TextSource {
  const feed = memoize((page: PageId, inputName: string) => {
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

    return createFeed(page, `obs:${inputName}`, (publish, memory) => {
      const pace = ({ state }: Reading) => (state === 'found' ? POLL_MS : RETRY_MS);
      const files = { current: { read, pace }, history: null };
      const follower = followText({ files, cheapReads: true, memory, publish });
      const stops = [
        follower.stop,
        link.state.subscribe(() => follower.poke('current')),
        link.onInputChanged((name) => name === inputName && follower.poke('current')),
      ];
      return {
        ...follower,
        stop() {
          for (const stop of stops) stop();
        },
      };
    });
  });

  return {
    feed: (page, lang) => (names[page] ? feed(page, names[page]) : files.feed(page, lang)),
    formerSilence: (page, lang) =>
      createSlot(`silence:${page}:${lang}:${files.id}${JSON.stringify(names)}`, v.unknown()).peek(),
    origins: (page, lang) =>
      names[page]
        ? [{ kind: 'current', label: `Source OBS « ${names[page]} »`, url: null }]
        : files.origins(page, lang),
  };
}
