// A page's closed captions, as they should be at each moment.
import { lastOf } from '../../base/lists';
import { createValue, mapValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Settings } from '../../settings/schema';
import { createPicture, type Picture } from '../../show/picture/picture';
import type { ShownLine } from '../../show/picture/selection';
import type { Feed, Feeds } from '../../sources/source';
import { canCaption } from './charset';
import { CAPTION_RULER, readingMs, splitCaptions } from './layout';
import { createCaptionSelection } from './selection';

/** In characters a second. */
const USUAL_PACE = 20;
/** A message that takes several captions goes round, more slowly than speech. */
const MESSAGE_PACE = 12;

export interface Caption {
  /** An empty text takes the last caption off. */
  text: string;
  /** When it came, as `performance.now()`. */
  at: number;
  /** Whether the operator has removed some of its words since. */
  isRemoved?(): boolean;
}

/** Captions have one language and always a pace, and hold back the words that may change the next instant. */
function toCaptionSettings({ extras, ...settings }: Settings): Settings {
  const drafts = extras.drafts === 'none' ? 'none' : 'steady';
  return { ...settings, extras: { clearAfter: extras.clearAfter, pace: extras.pace || USUAL_PACE, drafts } };
}

/** Captions store no notes, since those would overwrite the notes of the page's picture. */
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
  /** Tells two captions with the same text apart, so that the second is sent too. */
  id?: string;
  texts: string[];
  /** Set for a message, which starts again after its last caption. */
  loops?: boolean;
  /** How long a timed cue has for all of its captions. */
  totalMs?: number;
  places?: ShownLine['places'];
}

const toCaptions = (lines: ShownLine[]) => splitCaptions(lines.map(({ text }) => text));

function findContent(picture: Picture | null): Content {
  if (!picture || picture.settings.hideSubtitles || !canCaption(picture.settings.currentLang))
    return { texts: [] };
  if (picture.message.length > 0) return { texts: toCaptions(picture.message), loops: true };
  const [cue] = picture.cue ?? [];
  if (cue) {
    const aired = picture.settings.show.cue;
    const { start = 0, end = 0 } = lastOf(aired?.shown ?? []) ?? {};
    const texts = canCaption(cue.lang) ? toCaptions(cue.lines) : [];
    return { id: cue.lines[0]?.id, texts, totalMs: end - start || undefined };
  }
  const [line] = picture.blocks[0]?.lines ?? [];
  return { id: line?.id, texts: line ? [line.text] : [], places: line?.places };
}

function findDurationMs({ texts, loops, totalMs = Number.POSITIVE_INFINITY }: Content, text: string): number {
  return Math.min(
    readingMs(text, loops ? MESSAGE_PACE : USUAL_PACE),
    (totalMs * text.length) / texts.join('').length,
  );
}

export function createCaptions(settings: Observable<Settings | null>, source: Feeds, page: PageId) {
  const picture = createPicture(
    mapValue(settings, (all) => all && toCaptionSettings(all)),
    withoutNotes(source),
    page,
    { output: 'record', selectPaced: createCaptionSelection, rulers: createValue([CAPTION_RULER]) },
  );
  // As JSON, the content only counts as changed when what it says does.
  const contentJson = mapValue(picture, (shown) => JSON.stringify(findContent(shown)));

  function listRemovals({ places: [from, to] = [0, 0] }: Content): string[] {
    const edits = picture.languages.get()[0]?.progress?.edits ?? [];
    return edits.filter((edit) => edit.text === '' && edit.from <= to && edit.to >= from).map(({ id }) => id);
  }

  return createValue<Caption>({ text: '', at: 0 }, (set) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function show(content: Content, index: number) {
      const { texts, loops } = content;
      const text = texts[index] ?? '';
      clearTimeout(timer);
      const hasNext = loops ? texts.length > 1 : index + 1 < texts.length;
      if (hasNext)
        timer = setTimeout(show, findDurationMs(content, text), content, (index + 1) % texts.length);
      const earlierRemovals = listRemovals(content);
      const isRemoved = () => listRemovals(content).some((id) => !earlierRemovals.includes(id));
      set({ text, at: performance.now(), isRemoved });
    }
    const stop = observe(contentJson, () => show(findContent(picture.get()), 0));
    return () => {
      clearTimeout(timer);
      stop();
    };
  });
}
