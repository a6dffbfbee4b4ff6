// The picture is all that a page has on air: its live text in each language, its message and its cue.
import { sameJson } from '../../base/json';
import { createValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Output } from '../../lines/gaps';
import type { LineEdit, Settings, Show } from '../../settings/schema';
import type { Feeds } from '../../sources/source';
import { type Corrector, createCorrectorCache } from '../glossary/glossary';
import type { Ruler } from '../pace/ruler';
import { findPageColumns, listColumnCues, listCueLines } from '../script/cues';
import { listShownLanguages } from '../take-back/make-clear';
import { listEditsTo } from '../take-back/place-edits';
import { createLanguageTrack, type LanguageTrack, type Progress } from './language-track';
import { createPacedSelection, type PacedSelection } from './paced-selection';
import { listMessageLines, type Selection, type ShownLine, selectLastLines } from './selection';

/** The longest delay that `setTimeout` can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** One language's lines on screen. */
interface Block {
  lang: string;
  lines: ShownLine[];
  /** By how many seconds the pace is holding its newest text back. */
  backlog: number;
}

export interface Picture {
  settings: Settings;
  /** The live text, one block per language. */
  blocks: Block[];
  /** The operator's lines, shown instead of the live text if there are any. */
  message: ShownLine[];
  /** The prepared text, shown instead of the live text, even when it is a blank. A message beats it. */
  cue: Block[] | null;
}

/** Whether no message and no cue stands in for the live text. */
export const showsLiveText = ({ message, cue }: Picture) => message.length === 0 && !cue;

/** One language that a page shows. `progress` is `null` until its text has been read. */
export interface FollowedLanguage {
  lang: string;
  progress: Progress | null;
}

export interface LivePicture extends Observable<Picture | null> {
  /** Changes with the text too, whether or not that shows. It only runs while the picture does. */
  languages: Observable<FollowedLanguage[]>;
}

interface LanguageStages {
  lang: string;
  track: LanguageTrack;
  selection: Selection;
  /** The edits to its text. */
  edits: LineEdit[];
  pacedSelection?: PacedSelection;
}

interface Options {
  /** Whether the page has just been loaded. It is false when a running page is given another source. */
  firstLoad?: boolean;
  select?(lang: string): Selection;
  /** What takes the selection's place under a pace. */
  selectPaced?(lang: string): PacedSelection;
  /** Whether the picture's covers apply, or the aired record's. */
  output?: Output;
  /** The room that each block has. There is no pace without it. */
  rulers?: Observable<Ruler[]>;
}

function listCueBlocks(settings: Settings, corrector: Corrector): Block[] | null {
  const { cue } = settings.show;
  if (!cue) return null;
  const languages = listShownLanguages(settings);
  return findPageColumns(cue.languages, languages).map((column, index) => {
    const cueLang = cue.languages[column] || undefined;
    const lines = listColumnCues(cue, column).flatMap((each) => listCueLines(each, corrector, cueLang));
    return { lang: cueLang ?? languages[index] ?? '', lines, backlog: 0 };
  });
}

function findPace({ hideSubtitles, show, extras }: Settings, message: ShownLine[]): number {
  // A cover drops the pacer, so that the live text starts from the present when it comes back.
  const isCovered = hideSubtitles || message.length > 0 || Boolean(show.cue);
  return isCovered ? 0 : (extras.pace ?? 0);
}

/** Runs one language's stages. Without a ruler, there is no pace. */
function advanceBlock(
  stages: LanguageStages,
  settings: Settings,
  corrector: Corrector,
  pace: number,
  ruler: Ruler | undefined,
) {
  const { lang, track, edits, selection, pacedSelection } = stages;
  const released = track.advance(settings, edits, corrector, pacedSelection?.shownAt());
  const paced = ruler && pacedSelection?.select(released, corrector, ruler, pace);
  const lines = paced?.lines ?? selection(released, corrector, settings);
  const block: Block = {
    lang,
    lines: lines.map((line) => ({ ...line, id: `${track.feed.source}:${line.id}` })),
    backlog: Math.round((paced?.lateMs ?? 0) / 1000),
  };
  return {
    block,
    stableForMs: Math.min(released.stableForMs, paced?.stableForMs ?? Number.POSITIVE_INFINITY),
  };
}

/** Joins settings and text into a picture. It only changes when what it shows does. */
export function createPicture(
  settingsValue: Observable<Settings | null>,
  source: Feeds,
  page: PageId,
  {
    firstLoad = false,
    select = selectLastLines,
    selectPaced = createPacedSelection,
    output = 'picture',
    rulers,
  }: Options = {},
): LivePicture {
  const followedLanguages = createValue<FollowedLanguage[]>([]);
  const picture = createValue<Picture | null>(null, () => {
    const getCorrector = createCorrectorCache();
    let languages: LanguageStages[] = [];
    let corrector: Corrector | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    /** An OBS source is the same in every language: it makes one block, which a language switch leaves alone. */
    function followLanguages(langs: string[], show: Show = {}) {
      const getFeed = (lang: string) => source.feed(page, lang, show.source);
      const feeds = langs.map(getFeed);
      const previous = languages;
      languages = langs.flatMap((lang, index) => {
        const feed = getFeed(lang);
        if (feeds.indexOf(feed) < index) return [];
        const running = previous.find(({ track }) => track.feed === feed);
        const track =
          running?.track ??
          createLanguageTrack({
            feed,
            lang,
            firstLoad: firstLoad && previous.length === 0,
            output,
            onChange: update,
          });
        const edits = listEditsTo(show.edits, (each) => getFeed(each) === feed);
        return running?.lang === lang
          ? { ...running, edits }
          : { lang, track, edits, selection: select(lang) };
      });
      for (const { track } of previous) if (!feeds.includes(track.feed)) track.stop();
    }

    function update() {
      const settings = settingsValue.get();
      if (!settings || !corrector || languages.length === 0) return;
      const message = listMessageLines(settings);
      const pace = findPace(settings, message);
      const blocks: Block[] = [];
      let stableForMs = Number.POSITIVE_INFINITY;
      for (const [index, stages] of languages.entries()) {
        const ruler = pace > 0 ? rulers?.get()[index] : undefined;
        stages.pacedSelection = ruler && (stages.pacedSelection ?? selectPaced(stages.lang));
        const result = advanceBlock(stages, settings, corrector, pace, ruler);
        blocks.push(result.block);
        stableForMs = Math.min(stableForMs, result.stableForMs);
      }
      clearTimeout(timer);
      if (stableForMs < MAX_TIMER_MS) timer = setTimeout(update, Math.max(1, Math.ceil(stableForMs)));

      const previous = picture.get();
      if (previous?.settings !== settings || !sameJson(previous.blocks, blocks))
        picture.set({ settings, blocks, message, cue: listCueBlocks(settings, corrector) });
      followedLanguages.set(languages.map(({ lang, track }) => ({ lang, progress: track.progress() })));
    }

    const stop = observe(settingsValue, (settings) => {
      if (!settings) return;
      corrector = getCorrector(settings.show);
      followLanguages(listShownLanguages(settings), settings.show);
      update();
    });
    const stopRulers = rulers?.subscribe(update);
    return () => {
      stop();
      stopRulers?.();
      followLanguages([]);
      clearTimeout(timer);
    };
  });
  return { get: picture.get, subscribe: picture.subscribe, languages: followedLanguages };
}
