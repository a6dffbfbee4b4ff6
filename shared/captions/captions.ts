// A page's closed captions, as they should be at each moment.
import { createValue, mapValue, type Observable, observe } from '../observable';
import type { PageId } from '../pages';
import type { Settings } from '../settings/schema';
import { createPicture, type Picture } from '../show/picture';
import type { Feed, Feeds } from '../sources/source';
import { canCaption } from './charset';
import { CAPTION, captionsOf, readingMs } from './pages';
import { createCaptionSelection } from './selection';

const USUAL_PACE = 20;
/** A message that takes several captions goes round, more slowly than speech. */
const MESSAGE_PACE = 12;

/** An empty text clears. */
export interface Caption {
  text: string;
  /** When it came, as `performance.now()`. */
  at: number;
}

/** One language, always paced, and never a word that may change the next instant. */
function forCaptions({ extras, ...settings }: Settings): Settings {
  const drafts = extras.drafts === 'none' ? 'none' : 'steady';
  return { ...settings, extras: { clearAfter: extras.clearAfter, pace: extras.pace || USUAL_PACE, drafts } };
}

/** The notes that a page keeps are those of its picture. */
function withoutNotes(source: Feeds): Feeds {
  const feeds = new WeakMap<Feed, Feed>();
  return {
    feed(...which) {
      const feed = source.feed(...which);
      const own = feeds.get(feed) ?? { ...feed, remember() {} };
      feeds.set(feed, own);
      return own;
    },
  };
}

/** The captions to show in turn. `name` tells the second of two like ones from the first. */
function contentOf(picture: Picture | null): { name?: string; texts: string[] } {
  if (!picture || picture.settings.hideSubtitles || !canCaption(picture.settings.currentLang))
    return { texts: [] };
  if (picture.message.length > 0) return { texts: captionsOf(picture.message.map(({ text }) => text)) };
  const [line] = picture.blocks[0]?.lines ?? [];
  return { name: line?.id, texts: line ? [line.text] : [] };
}

export function createCaptions(settings: Observable<Settings | null>, source: Feeds, page: PageId) {
  const picture = createPicture(
    mapValue(settings, (all) => all && forCaptions(all)),
    withoutNotes(source),
    page,
    { selectPaced: createCaptionSelection, rulers: createValue([CAPTION]) },
  );
  const content = mapValue(picture, (shown) => JSON.stringify(contentOf(shown)));

  return createValue<Caption>({ text: '', at: 0 }, (set) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function show(texts: string[], index: number) {
      const text = texts[index] ?? '';
      clearTimeout(timer);
      if (texts.length > 1)
        timer = setTimeout(show, readingMs(text, MESSAGE_PACE), texts, (index + 1) % texts.length);
      set({ text, at: performance.now() });
    }
    const stop = observe(content, () => show(contentOf(picture.get()).texts, 0));
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
}
