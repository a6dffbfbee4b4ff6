import { sameJson } from '../../base/json';
import { createValue, type Observable, observe } from '../../base/observable';
import type { PageId } from '../../base/pages';
import type { Output } from '../../lines/gaps';
import type { LineEdit, Settings, Show } from '../../settings/schema';
import type { Feeds } from '../../sources/source';
import { type Corrector, createCorrector } from '../glossary/glossary';
import type { Ruler } from '../pace/ruler';
import { columnsOf, cueLines, cuesIn } from '../script/cues';
import { shownLanguages } from '../take-back/clear';
import { listEditsTo } from '../take-back/edits';
import { createLanguageTrack, type LanguageTrack, type Progress } from './language-track';
import { createPacedSelection, type PacedSelection } from './paced';
import { lastLines, listMessageLines, type Selection, type ShownLine } from './selection';

/** The longest delay that `setTimeout` can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;

interface Block {
  lang: string;
  lines: ShownLine[];
  /** By how many seconds the pace is holding its newest text back. */
  backlog: number;
}

/** What is on air. */
export interface Picture {
  settings: Settings;
  /** The live text, one block per language. */
  blocks: Block[];
  /** The operator's lines, shown instead of the live text if there are any. */
  message: ShownLine[];
  /** The prepared text, shown instead of the live text, even when it is a blank. A message beats it. */
  cue: Block[] | null;
}

/** One language that a page shows. `progress` is `null` until its text has been read. */
export interface Followed {
  lang: string;
  progress: Progress | null;
}

export interface LivePicture extends Observable<Picture | null> {
  /** Changes with the text too, whether or not that shows. It only runs while the picture does. */
  languages: Observable<Followed[]>;
}

interface Language {
  lang: string;
  track: LanguageTrack;
  selection: Selection;
  /** The edits to its text. */
  edits: LineEdit[];
  paced?: PacedSelection;
}

interface Options {
  /** Whether the page has just been loaded, as against given another source. */
  firstLoad?: boolean;
  select?(lang: string): Selection;
  /** What takes the selection's place under a pace. */
  selectPaced?(lang: string): PacedSelection;
  /** Whose covers it goes by. */
  output?: Output;
  /** The room that each block has. There is no pace without it. */
  rulers?: Observable<Ruler[]>;
}

function cueBlocks(settings: Settings, corrector: Corrector): Block[] | null {
  const { cue } = settings.show;
  if (!cue) return null;
  const shown = shownLanguages(settings);
  return columnsOf(cue.languages, shown).map((column, index) => {
    const own = cue.languages[column] || undefined;
    const lines = cuesIn(cue, column).flatMap((each) => cueLines(each, corrector, own));
    return { lang: own ?? shown[index] ?? '', lines, backlog: 0 };
  });
}

/** Joins settings and text into a picture. It only changes when what it shows does. */
export function createPicture(
  settingsValue: Observable<Settings | null>,
  source: Feeds,
  page: PageId,
  {
    firstLoad = false,
    select = lastLines,
    selectPaced = createPacedSelection,
    output = 'picture',
    rulers,
  }: Options = {},
): LivePicture {
  const followed = createValue<Followed[]>([]);
  const picture = createValue<Picture | null>(null, () => {
    let tracks: Language[] = [];
    let rules: { lists: unknown; corrector: Corrector } | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    /** An OBS source is the same in every language: it makes one block, which a switch leaves alone. */
    function follow(languages: string[], { source: chosen, edits: all }: Show = {}) {
      const feeds = languages.map((lang) => source.feed(page, lang, chosen));
      const before = tracks;
      tracks = languages.flatMap((lang, index) => {
        const feed = source.feed(page, lang, chosen);
        if (feeds.indexOf(feed) < index) return [];
        const kept = before.find(({ track }) => track.feed === feed);
        const track =
          kept?.track ??
          createLanguageTrack({
            feed,
            lang,
            firstLoad: firstLoad && before.length === 0,
            output,
            onChange: update,
          });
        const edits = listEditsTo(all, (each) => source.feed(page, each, chosen) === feed);
        return kept?.lang === lang ? { ...kept, edits } : { lang, track, edits, selection: select(lang) };
      });
      for (const { track } of before) if (!feeds.includes(track.feed)) track.stop();
    }

    function update() {
      const settings = settingsValue.get();
      if (!settings || !rules || tracks.length === 0) return;
      const { corrector } = rules;
      const message = listMessageLines(settings);
      // When the live text comes back on screen, it starts from the present.
      const isCovered = settings.hideSubtitles || message.length > 0 || settings.show.cue;
      const pace = isCovered ? 0 : (settings.extras.pace ?? 0);
      let stableForMs = Number.POSITIVE_INFINITY;
      const blocks = tracks.map((language, index) => {
        const { lang, track, selection } = language;
        const ruler = pace > 0 ? rulers?.get()[index] : undefined;
        language.paced = ruler && (language.paced ?? selectPaced(lang));
        const passage = track.passage(settings, language.edits, corrector, language.paced?.shownAt());
        const paced = ruler && language.paced?.select(passage, corrector, ruler, pace);
        stableForMs = Math.min(stableForMs, passage.stableForMs, paced?.stableForMs ?? stableForMs);
        const lines = paced?.lines ?? selection(passage, corrector, settings);
        return {
          lang,
          lines: lines.map((line) => ({ ...line, id: `${track.feed.source}:${line.id}` })),
          backlog: Math.round((paced?.lateMs ?? 0) / 1000),
        };
      });
      clearTimeout(timer);
      if (stableForMs < MAX_TIMER_MS) timer = setTimeout(update, Math.max(1, Math.ceil(stableForMs)));

      const before = picture.get();
      if (before?.settings !== settings || !sameJson(before.blocks, blocks))
        picture.set({
          settings,
          blocks,
          message,
          cue: cueBlocks(settings, corrector),
        });
      followed.set(tracks.map(({ lang, track }) => ({ lang, progress: track.progress() })));
    }

    const stop = observe(settingsValue, (settings) => {
      if (!settings) return;
      const lists = [settings.show.glossary, settings.show.masked];
      if (!rules || !sameJson(rules.lists, lists))
        rules = { lists, corrector: createCorrector(settings.show) };
      follow(shownLanguages(settings), settings.show);
      update();
    });
    const stopRulers = rulers?.subscribe(update);
    return () => {
      stop();
      stopRulers?.();
      follow([]);
      clearTimeout(timer);
    };
  });
  return { get: picture.get, subscribe: picture.subscribe, languages: followed };
}
