// Marks in the settings where the live text came back, for what a page cannot tell by itself: without the server,
// what was said before it opened, and in any set-up, that a translation of it is still to come.
import { observe, type Stop } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { Output } from '../../shared/lines/gaps';
import type { Cleared, Settings } from '../../shared/settings/schema';
import type { Followed, LivePicture } from '../../shared/show/picture/picture';
import { clearedLanguages, markClear, newClear } from '../../shared/show/take-back/clear';
import type { TextSource } from '../../shared/sources/source';

interface Options {
  picture: LivePicture;
  source: TextSource;
  page: PageId;
  save(resumed: Cleared): void;
}

const isServed = ({ progress }: Followed) => progress?.text.served !== undefined;

/** Without the server, a hide is the specification's, and adds nothing to the settings. */
function findCoverStart(followed: Followed) {
  const output: Output = isServed(followed) ? 'record' : 'picture';
  return followed.progress?.covers[output].since?.written;
}

function hasCoveredSpeech(followed: Followed): boolean {
  const lastPlace = followed.progress?.text.lastPlace ?? 0;
  return lastPlace > (findCoverStart(followed) ?? lastPlace);
}

export function markResumptions({ picture, source, page, save }: Options): Stop {
  let isDue = false;

  async function mark(settings: Settings, isKnownToServer: boolean) {
    const {
      id,
      time,
      marks,
      awaited = {},
    } = await markClear(newClear(), clearedLanguages(settings), { source, page, settings });
    const inUse = Object.entries(awaited).filter(([lang]) => marks[lang]?.last);
    if (isKnownToServer && inUse.length === 0) return;
    save({ id, time, marks: isKnownToServer ? {} : marks, awaited: Object.fromEntries(inUse) });
  }

  return observe(picture.languages, (languages) => {
    const settings = picture.get()?.settings;
    isDue ||= languages.some(hasCoveredSpeech);
    const isBack = languages.every((each) => each.progress && findCoverStart(each) === undefined);
    if (!isDue || !isBack || !settings) return;
    isDue = false;
    void mark(settings, languages.every(isServed));
  });
}
