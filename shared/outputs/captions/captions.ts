// A page's closed captions, as they should be at each moment.
import { lastOf } from '../../base/lists';
import { createValue, mapValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Settings } from '../../settings/schema';
import { createPicture, type Picture } from '../../show/picture/picture';
import type { ShownLine } from '../../show/picture/selection';
import type { Feed, Feeds } from '../../sources/source';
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
  /** Whether the operator has removed some of its words since. */
  isRemoved?(): boolean;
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

/** The captions to show in turn. */
interface Content {
  /** Tells the second of two like ones from the first. */
  name?: string;
  texts: string[];
  /** Set for a message, which starts again after its last caption. */
  loops?: boolean;
  /** How long a timed cue has for all of them. */
  ms?: number;
  places?: ShownLine['places'];
}

const textsOf = (lines: ShownLine[]) => captionsOf(lines.map(({ text }) => text));

function contentOf(picture: Picture | null): Content {
  if (!picture || picture.settings.hideSubtitles || !canCaption(picture.settings.currentLang))
    return { texts: [] };
  if (picture.message.length > 0) return { texts: textsOf(picture.message), loops: true };
  const [cue] = picture.cue ?? [];
  if (cue) {
    const aired = picture.settings.show.cue;
    const { start = 0, end = 0 } = lastOf(aired?.shown ?? []) ?? {};
    const texts = canCaption(cue.lang) ? textsOf(cue.lines) : [];
    return { name: cue.lines[0]?.id, texts, ms: end - start || undefined };
  }
  const [line] = picture.blocks[0]?.lines ?? [];
  return { name: line?.id, texts: line ? [line.text] : [], places: line?.places };
}

function shownMs({ texts, loops, ms = Number.POSITIVE_INFINITY }: Content, text: string): number {
  return Math.min(
    readingMs(text, loops ? MESSAGE_PACE : USUAL_PACE),
    (ms * text.length) / texts.join('').length,
  );
}

export function createCaptions(settings: Observable<Settings | null>, source: Feeds, page: PageId) {
  const picture = createPicture(
    mapValue(settings, (all) => all && forCaptions(all)),
    withoutNotes(source),
    page,
    { output: 'record', selectPaced: createCaptionSelection, rulers: createValue([CAPTION]) },
  );
  const content = mapValue(picture, (shown) => JSON.stringify(contentOf(shown)));

  function listRemovals({ places: [from, to] = [0, 0] }: Content): string[] {
    const edits = picture.languages.get()[0]?.progress?.edits ?? [];
    return edits.filter((edit) => edit.text === '' && edit.from <= to && edit.to >= from).map(({ id }) => id);
  }

  return createValue<Caption>({ text: '', at: 0 }, (set) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function show(shown: Content, index: number) {
      const { texts, loops } = shown;
      const text = texts[index] ?? '';
      clearTimeout(timer);
      if (texts.length > (loops ? 1 : index + 1))
        timer = setTimeout(show, shownMs(shown, text), shown, (index + 1) % texts.length);
      const before = listRemovals(shown);
      const isRemoved = () => listRemovals(shown).some((id) => !before.includes(id));
      set({ text, at: performance.now(), isRemoved });
    }
    const stop = observe(content, () => show(contentOf(picture.get()), 0));
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
}
