// Places each « Effacer » in one language's text, as it comes or as a page finds it.
import type { Text } from '../../lines/text';
import type { Cleared } from '../../settings/schema';
import type { Feed } from '../../sources/source';
import type { Notes } from '../picture/notes';
import { isWhole, placeOfClear } from './clear';

const KEPT_CLEARS = 4;

/** `found` is the id of the clear that was in the settings when the page began to follow this text. */
export function createClearPlacer(feed: Feed, lang: string, found: string | undefined, onChange: () => void) {
  /** A clear that has just come: the files are read once more before it is placed. */
  let reading: { id: string; done: boolean } | undefined;

  /** The notes with the clear in them. Its id is only noted once the files have been read. */
  function withClear(notes: Notes, text: Text, recent: Text[], cleared: Cleared | undefined): Notes {
    const noted = (place: number, id?: string): Notes => ({
      ...notes,
      clears: id === undefined ? notes.clears : [...notes.clears, id].slice(-KEPT_CLEARS),
      clearedUpTo: Math.max(notes.clearedUpTo, place),
    });
    if (text.clear && (text.clear.place > notes.clearedUpTo || !notes.clears.includes(text.clear.id)))
      return withClear(noted(text.clear.place, text.clear.id), text, recent, cleared);
    if (!cleared || notes.clears.includes(cleared.id)) return notes;

    const running = cleared.id !== found;
    if (running && reading?.id !== cleared.id) {
      const started = { id: cleared.id, done: false };
      reading = started;
      void feed.refresh().then(() => {
        started.done = true;
        onChange();
      });
    }
    const place = placeOfClear(cleared, text, {
      lang,
      source: feed.source,
      running,
      recent,
      seen: notes.seen,
    });
    return noted(place, (running ? reading?.done : isWhole(text)) ? cleared.id : undefined);
  }

  return { withClear, isReading: () => reading?.done === false };
}
