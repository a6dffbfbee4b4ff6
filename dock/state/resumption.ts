// Without the server, only the pages that were open under a message or a cue know what was said meanwhile.
// For the others, the dock marks in the settings where the live text came back.
import { observe, type Stop } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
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

const isCovered = ({ progress }: Followed) => progress?.covers.picture.since !== undefined;

function hasCoveredSpeech({ progress }: Followed): boolean {
  if (!progress || progress.text.served) return false;
  return progress.text.lastPlace > (progress.covers.picture.since?.written ?? progress.text.lastPlace);
}

export function markResumptions({ picture, source, page, save }: Options): Stop {
  let isDue = false;

  async function mark(settings: Settings) {
    const { id, time, marks } = await markClear(newClear(), clearedLanguages(settings), {
      source,
      page,
      settings,
    });
    save({ id, time, marks });
  }

  return observe(picture.languages, (languages) => {
    const settings = picture.get()?.settings;
    isDue ||= languages.some(hasCoveredSpeech);
    const isBack = languages.every((each) => each.progress && !isCovered(each));
    if (!isDue || !isBack || !settings) return;
    isDue = false;
    void mark(settings);
  });
}
