// When a cover ends, this saves in `show.resumed` where the live text came back. A page cannot work out two
// things by itself: that a translation of the covered text is still to come, and, without the server, what
// was covered before the page opened.
import { observe, type Stop } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import type { Output } from '../../shared/lines/gaps';
import type { Cleared, Settings } from '../../shared/settings/schema';
import type { FollowedLanguage, LivePicture } from '../../shared/show/picture/picture';
import { anchorClear, createClear, listClearedLanguages } from '../../shared/show/take-back/make-clear';
import type { TextSource } from '../../shared/sources/source';

interface Options {
  picture: LivePicture;
  source: TextSource;
  page: PageId;
  save(resumed: Cleared): void;
}

const isServed = ({ progress }: FollowedLanguage) => progress?.text.served !== undefined;

/**
 * The last place written before the present cover began; `undefined` if there is no cover. Without the server
 * a hide does not count, since the specification's hide adds nothing to the settings.
 */
function findCoverStart(followed: FollowedLanguage) {
  const output: Output = isServed(followed) ? 'record' : 'picture';
  return followed.progress?.covers[output].since?.written;
}

function hasCoveredSpeech(followed: FollowedLanguage): boolean {
  const lastPlace = followed.progress?.text.lastPlace ?? 0;
  return lastPlace > (findCoverStart(followed) ?? lastPlace);
}

export function saveResumptions({ picture, source, page, save }: Options): Stop {
  let wasSpeechCovered = false;

  async function saveResumption(settings: Settings, isKnownToServer: boolean) {
    const textEnds = await anchorClear(createClear(), listClearedLanguages(settings), {
      source,
      page,
      settings,
    });
    const { id, time, marks } = textEnds;
    // Only a language that has some text can be waiting for a translation.
    const awaited = Object.entries(textEnds.awaited ?? {}).filter(([lang]) => marks[lang]?.last);
    if (isKnownToServer && awaited.length === 0) return;
    save({ id, time, marks: isKnownToServer ? {} : marks, awaited: Object.fromEntries(awaited) });
  }

  return observe(picture.languages, (languages) => {
    const settings = picture.get()?.settings;
    wasSpeechCovered ||= languages.some(hasCoveredSpeech);
    const isLive = languages.every((each) => each.progress && findCoverStart(each) === undefined);
    if (!wasSpeechCovered || !isLive || !settings) return;
    wasSpeechCovered = false;
    void saveResumption(settings, languages.every(isServed));
  });
}
